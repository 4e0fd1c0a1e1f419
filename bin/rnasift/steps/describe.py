"""The record of a run: its parameters, versions, models and samples."""

import json
import logging
import platform
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

import rnasift
from rnasift.models.model import Model
from rnasift.models.model_set import ModelSet
from rnasift.parameters import settings_from
from rnasift.run_info import ModelInfo, ModelSetInfo, RunInfo, SampleInfo
from rnasift.settings import CIRCRNA_CLASSIFIERS, Settings

_LIBRARIES = ("numpy", "polars", "ViennaRNA", "pytrf", "pysam", "pybedtools", "pyBigWig")
_TRACK_GROUPS = {"phylop": {"conservation"}, "repeats": {"alu", "intron_alus", "flank_alus"}, "snps": {"snps"}}

log = logging.getLogger(__name__)


def describe_run(samples_json: Path, models_folder: Path, parameters: Mapping[str, Any]) -> RunInfo:
    return describe(json.loads(samples_json.read_bytes()), ModelSet(models_folder), parameters)


def describe(samples: list[SampleInfo], models: ModelSet, parameters: Mapping[str, Any]) -> RunInfo:
    settings = settings_from(parameters)
    used = [
        model
        for classifier in settings.classifiers
        for model in models.variants(classifier)
        if classifier != "ptrna" or model.card.variant == settings.strand
    ]
    notes = _notes(models, used, settings, parameters)
    for note in notes:
        log.warning(note)
    return RunInfo(
        parameters=json.loads(json.dumps(dict(parameters), default=str)),
        versions={"rnasift": rnasift.__version__, "python": platform.python_version(), **library_versions()},
        model_set=ModelSetInfo(
            name=models.name,
            recipe=models.recipe,
            species=models.species,
            digest=models.digest(),
            models=[_model_info(model, settings, models.species) for model in used],
        ),
        samples=samples,
        notes=notes,
    )


def library_versions() -> dict[str, str]:
    return {name: found.version for name in _LIBRARIES for found in metadata.distributions(name=name)}


def _model_info(model: Model, settings: Settings, species: str) -> ModelInfo:
    card = model.card
    sensitivity = None
    if card.classifier == "ptrna":
        sensitivity = model.sensitivity(settings.ptrna_fpr)
    elif card.classifier in ("cp_pcg", "cp_lncrna") and "linear" in card.kinds and species == settings.species:
        sensitivity = model.sensitivity(settings.circ_fpr)
    return ModelInfo(
        classifier=card.classifier,
        variant=card.variant,
        question=card.question,
        negatives=card.negatives,
        verdict=card.verdict,
        metrics=card.metrics,
        sensitivity=sensitivity,
    )


def _notes(models: ModelSet, used: list[Model], settings: Settings, parameters: Mapping[str, Any]) -> list[str]:
    groups = {group for model in used for group in model.card.groups}
    notes = [
        f"The {track} track changes no score: none of the chosen {models.name} models uses it. Training can use it."
        for track, needing in _TRACK_GROUPS.items()
        if parameters.get(track) and groups.isdisjoint(needing)
    ]
    if untrained := [name for name in settings.classifiers if not models.variants(name)]:
        notes.append(f"The {models.name} models do not include {', '.join(untrained)}, so those columns are NA.")
    if settings.species != models.species and set(settings.classifiers) & set(CIRCRNA_CLASSIFIERS):
        notes.append(
            f"The circRNA models were trained on {models.species}. For {settings.species} their scores only rank: "
            "their false-positive rates, circ_call and sp_circ are NA."
        )
    return notes
