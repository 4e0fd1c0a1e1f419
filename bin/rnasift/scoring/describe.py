"""What a run can say of itself before it has read a record: its parameters, versions, models and their limits."""

import platform
from importlib import metadata
from typing import Any

import rnasift
from rnasift.core.parameters import Values, as_list
from rnasift.families import CLASSIFIERS
from rnasift.families.family import Ready
from rnasift.models.model import Model
from rnasift.models.model_set import ModelSet
from rnasift.scoring.run_info import ModelInfo, ModelSetInfo, RunInfo, SetInfo
from rnasift.scoring.scorer import Families

_LIBRARIES = ("numpy", "polars", "ViennaRNA", "pytrf", "pysam", "pyBigWig")


def describe(values: Values, named: ModelSet, families: Families) -> RunInfo:
    """`named` is the set that the user asked for."""
    used = [
        (model, _call_rate(model, ready))
        for ready in families
        for classifier in ready.settings.classifiers
        for model in ready.variants(classifier)
        if ready.family.uses(model.card, ready.settings)
    ]
    return RunInfo(
        parameters=dict(values),
        versions={"rnasift": rnasift.__version__, "python": platform.python_version(), **library_versions()},
        model_set=ModelSetInfo(
            **_set_info(named),
            families={ready.family.name: _set_info(ready.models) for ready in families},
            models=[_model_info(*each) for each in used],
        ),
        samples=[],
        notes=_limits(values, named, families) + _rates_out_of_reach(used),
    )


def library_versions() -> dict[str, str]:
    return {name: found.version for name in _LIBRARIES for found in metadata.distributions(name=name)}


def _set_info(models: ModelSet) -> SetInfo:
    return SetInfo(name=models.name, recipe=models.recipe, species=models.species, digest=models.digest)


def _model_info(model: Model, rate: float | None) -> ModelInfo:
    card = model.card
    return ModelInfo(
        classifier=card.classifier,
        variant=card.variant,
        question=card.question,
        negatives=card.negatives,
        verdict=card.verdict,
        metrics=card.metrics,
        sensitivity=model.sensitivity(rate) if rate else None,
    )


def _call_rate(model: Model, ready: Ready[Any, Any]) -> float | None:
    """None for a model that makes no call in this run. Circles are never called."""
    calls = CLASSIFIERS[model.card.classifier].calls
    makes_calls = calls and ready.is_calibrated and "linear" in model.card.kinds
    return getattr(ready.settings, calls.rate) if calls and makes_calls else None


def _rates_out_of_reach(used: list[tuple[Model, float | None]]) -> list[str]:
    return [
        f"{model.card.classifier} ({model.card.variant}) can make no call at a false-positive rate of {rate:g}: "
        f"the lowest that its held-out negatives can show is {model.lowest_fpr:g}."
        for model, rate in used
        if rate and rate < model.lowest_fpr
    ]


def _limits(values: Values, named: ModelSet, families: Families) -> list[str]:
    notes = [
        f"The {ready.family.title} models follow the published recipe, and their false-positive rates hold only for "
        f"the paper's own negatives. {ready.family.paper_weakness}".strip()
        for ready in families
        if ready.models.recipe == "paper"
    ]
    scored = {name for ready in families for name in ready.settings.classifiers if ready.models.has(name)}
    if untrained := [name for name in as_list(values["classifiers"]) if name not in scored]:
        notes.append(f"The {named.name} models do not include {', '.join(untrained)}, so those columns are NA.")
    notes += [
        f"The {named.name} models have no {ready.family.title} classifiers, so those of the shipped "
        f"{ready.models.name} set were used."
        for ready in families
        if not named.has_family(ready.family.name)
    ]
    return notes + [note for ready in families for note in ready.family.limits(ready)]
