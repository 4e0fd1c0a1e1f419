"""A model folder that was trained with a release opens, whole and with the same scores, in every later one.

Nothing under fixtures/format-* is ever regenerated. A new format adds a folder, and a migration for the old ones.
"""

from pathlib import Path

import pandas
import pytest

import rnasift
from rnasift.models.archive import FORMAT_VERSION
from rnasift.models.model_set import RECIPES

FIXTURES = Path(__file__).parent / "fixtures"
RUNS = {
    "sequence": {},
    "span": {"fasta": "genome.fa.gz"},
    "span and repeats": {"fasta": "genome.fa.gz", "repeats": "repeats.bed"},
    "exons": {"fasta": "genome.fa.gz", "gtf": "genes.bed"},
    "repeats": {"fasta": "genome.fa.gz", "gtf": "genes.bed", "repeats": "repeats.bed"},
}
COLUMNS = ["sample", "id", "circ_model", "biotype", "cp_pcg", "cp_pcg_fpr", "sp_circ", "sp_circ_fpr"]
COLUMNS += ["ptrna", "ptrna_fpr", "ptrna_class", "ptrna_class_prob"]


def scores(folder, recipe):
    """Between them, the runs use every variant. High rates let the stem-cell and class models speak."""
    inputs = folder / "inputs"
    options = {"models": folder / recipe, "circ_fpr": 0.6, "ptrna_fpr": 0.3, "skip_structures": True}
    tables = [
        rnasift.score(
            inputs / ("places.csv" if references else "sequences.csv"),
            **options,
            **{name: inputs / file for name, file in references.items()},
        )[COLUMNS]
        for references in RUNS.values()
    ]
    return pandas.concat(tables, ignore_index=True)


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_folder_gives_its_scores(version, recipe):
    folder = FIXTURES / f"format-{version}"
    found = scores(folder, recipe)
    expected = pandas.read_csv(folder / f"{recipe}.scores.tsv", sep="\t", dtype=found.dtypes.to_dict())
    pandas.testing.assert_frame_equal(found, expected)
    variants = {path.stem.removeprefix("cp_pcg.") for path in (folder / recipe).glob("cp_pcg.*")}
    assert set(found["circ_model"].dropna()) == variants
