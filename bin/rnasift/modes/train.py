"""Training: labelled files in, a model folder out."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rnasift.core.disks import scratch_folder
from rnasift.core.errors import RnasiftError, require_extra
from rnasift.core.parameters import Parameter, Values, parameters_of
from rnasift.core.species import SPECIES
from rnasift.families import CHOICE, CLASSIFIERS, FAMILIES, chosen_families
from rnasift.families.family import Family
from rnasift.inputs.index import REFERENCES
from rnasift.models.model_set import RECIPES
from rnasift.modes import OUTDIR
from rnasift.modes.planning import task_of
from rnasift.reports.training import write_training_report
from rnasift.scoring.on_shards import extract
from rnasift.training.publishing import new_model_folder
from rnasift.training.stages import assemble, build_datasets, evaluation_file, fit_family, labels_of

RECIPE = Parameter("recipe", "How to train: for accuracy, or as the two papers did", RECIPES[0], choices=RECIPES)
_LABELS = {parameter.name: parameter for family in FAMILIES.values() for parameter in parameters_of(family.labels)}

PARAMETERS: Mapping[str, Sequence[Parameter]] = {
    "Input and output": [OUTDIR],
    "References": [*REFERENCES, SPECIES],
    "Training": [CHOICE, RECIPE, *_LABELS.values()],
}

log = logging.getLogger(__name__)


def run(values: Values, cores: int | None) -> None:
    """All the steps, on one machine. The libraries' threads have the cores already."""
    require_extra("train", "sklearn", "catboost")
    outdir = Path(values["outdir"])
    with new_model_folder(outdir) as trained, scratch_folder() as scratch:
        families = _families_to_train(values)
        for family in families:
            labels_of(family, values)  # which refuses a missing file before another family's hours of work
        for family in families:
            log.info("building the %s data sets", family.name)
            build_datasets(family, values, data := scratch / f"{family.name}-data")
            shards = sorted(data.glob("shard-*.zip"))
            tables = [shard.with_suffix(".features") for shard in shards]
            for number, (shard, table) in enumerate(zip(shards, tables, strict=True), start=1):
                log.info("computing %s features, shard %d of %d", family.name, number, len(shards))
                extract(family, shard, next(data.glob("*.npz")), _feature_request(family), table)
            fit_family(family, values, shards, tables, scratch / family.name)
        finish([scratch / family.name for family in families], values, trained.name, trained)
    log.info("the models are in %s: score with --models %s", outdir, outdir)


def finish(fitted: Sequence[Path], values: Values, name: str, outdir: Path) -> None:
    """Join the fitted families into a model folder, with its training report."""
    evaluations = assemble(fitted, name, values["recipe"], values["species"], outdir)
    title = f"{name}: {values['recipe']} recipe, {values['species']}"
    write_training_report(evaluations, title, outdir / "training_report.html")


def plan(values: Values, staged: Mapping[str, str]) -> dict[str, Any]:
    """No family is given another's labels, so changing one does not repeat the other."""
    families = {}
    for family in _families_to_train(values):
        read = [*REFERENCES, SPECIES, RECIPE, *parameters_of(family.labels)]
        task = task_of(values, read, classifiers=",".join(family.chosen(values["classifiers"].split(","))))
        families[family.name] = {"training": task, "features": _feature_request(family)}
    return {
        "families": families,
        "evaluations": list(map(evaluation_file, FAMILIES.values())),
        "assemble": task_of(values, [RECIPE, SPECIES])["request"],
    }


def _feature_request(family: Family[Any, Any]) -> Values:
    return {"classifiers": ",".join(classifier.name for classifier in family.classifiers)}


def _families_to_train(values: Values) -> Sequence[Family[Any, Any]]:
    """The families of the chosen classifiers. Each must have its labels."""
    families = chosen_families(values)
    for family in families:
        if missing := family.labels.missing(values.keys()):
            others = ",".join(name for name in CLASSIFIERS if not family.chosen([name]))
            raise RnasiftError(
                f"the {family.title} classifiers need {missing}: "
                f"give that, or train the others alone with --classifiers {others}"
            )
    return families
