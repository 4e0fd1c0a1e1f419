"""The parameters of scoring, gathered from the code that reads them."""

from collections.abc import Mapping, Sequence

from rnasift.core.parameters import Parameter, Values, parameters_of
from rnasift.core.species import SPECIES
from rnasift.families import CHOICE, FAMILIES
from rnasift.inputs.index import REFERENCES
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.samples import KINDS
from rnasift.modes import OUTDIR
from rnasift.scoring.choice import MODELS
from rnasift.scoring.scorer import Families

INPUT = Parameter(
    "input",
    "One file (FASTA, BED, GTF, GFF3, a circRNA caller's output or a count matrix), "
    "or a CSV sample sheet: sample,file and optionally kind,format",
    kind="file",
)
SHARD_COST = Parameter(
    "shard_cost",
    "Estimated CPU seconds of work in each shard. By default it follows the size of the input",
    kind="number",
    hidden=True,
)
SETTINGS = [parameter for family in FAMILIES.values() for parameter in parameters_of(family.settings)]

PARAMETERS: Mapping[str, Sequence[Parameter]] = {
    "Input and output": [
        INPUT,
        OUTDIR,
        Parameter("kind", "What the records are. By default their format or their splice sites tell", choices=KINDS),
        Parameter("format", "The input's format, where its content leaves it in doubt: bed, count_matrix and so on"),
        Parameter("publish_features", "Also write the table of features of each sample", False, kind="flag"),
    ],
    "References": [*REFERENCES, SPECIES],
    "Scoring": [MODELS, CHOICE, *SETTINGS, SHARD_COST],
}


def reading_for(values: Values, families: Families) -> Reading:
    is_bound = not all(ready.family.is_for_any_species for ready in families)
    return Reading(values["species"] if is_bound else None, either_strand=values["strand"] == "both")


def costliest_recipe(families: Families) -> str:
    return "paper" if any(ready.models.recipe == "paper" for ready in families) else "default"
