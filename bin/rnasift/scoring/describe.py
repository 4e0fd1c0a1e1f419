"""The record of a run: its parameters, versions, models and samples."""

import json
import logging
import platform
from collections.abc import Iterable, Mapping, Sequence
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

import rnasift
from rnasift.core.errors import RnasiftError
from rnasift.core.parameters import settings_from
from rnasift.core.records import OK
from rnasift.core.shards import read_shards
from rnasift.core.status import REMEDIES
from rnasift.models.model import Model
from rnasift.models.model_set import ModelSet
from rnasift.scoring.run_info import ModelInfo, ModelSetInfo, RunInfo, SampleInfo
from rnasift.scoring.table import MAY_HOLD_PTRNAS, SCORED
from rnasift.settings import CIRCRNA_CLASSIFIERS, Settings

_LIBRARIES = ("numpy", "polars", "ViennaRNA", "pytrf", "pysam", "pybedtools", "pyBigWig")
_TRACKS = ("phylop", "repeats", "snps")
_LOOK_INSIDE = (
    "Finding ptRNAs within a long sequence is the job of `rnasift scan`, which this version lacks: "
    "give each candidate's own sequence or coordinates."
)

log = logging.getLogger(__name__)


def describe_run(
    samples_json: Path, scored: Sequence[Path], models_folder: Path, parameters: Mapping[str, Any]
) -> RunInfo:
    return describe(json.loads(samples_json.read_bytes()), read_shards(scored), ModelSet(models_folder), parameters)


def describe(
    samples: list[SampleInfo], scored: Iterable[pl.DataFrame], models: ModelSet, parameters: Mapping[str, Any]
) -> RunInfo:
    settings = settings_from(parameters)
    used = [
        model
        for classifier in settings.classifiers
        for model in models.variants(classifier)
        if classifier != "ptrna" or model.card.variant == settings.strand
    ]
    seen = pl.concat(map(_seen, chain([SCORED.to_frame()], scored)))
    notes = _unused_tracks(seen, used, parameters) + _unexamined(seen, settings)
    notes += _limits(models, settings) + _rates_out_of_reach(used, settings, models.species)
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


def _seen(scored: pl.DataFrame) -> pl.DataFrame:
    return scored.group_by("status", "circ_model", "ptrna_note").len()


def _unexamined(seen: pl.DataFrame, settings: Settings) -> list[str]:
    """Say what the ptRNA classifier could not look into, and stop a run in which that leaves no answer at all."""
    causes = seen.select(pl.coalesce(pl.when(status=OK).then("ptrna_note"), "status"))[:, 0]
    if settings.circrna_species is None and len(causes) and OK not in causes:
        if seen["ptrna_note"].count():
            raise RnasiftError(f"no record was examined, as they are too long to be ptRNAs. {_LOOK_INSIDE}")
        remedies = "; ".join(f"{status}: {REMEDIES[status]}" for status in causes.unique().sort())
        raise RnasiftError(f"no record could be examined for ptRNAs ({remedies})")
    contigs = seen.filter(ptrna_note=MAY_HOLD_PTRNAS)["len"].sum()
    return [f"The ptRNA columns are NA for {contigs:,} very long records. {_LOOK_INSIDE}"] if contigs else []


def library_versions() -> dict[str, str]:
    return {name: found.version for name in _LIBRARIES for found in metadata.distributions(name=name)}


def _model_info(model: Model, settings: Settings, species: str) -> ModelInfo:
    card = model.card
    rate = _call_rate(model, settings, species)
    return ModelInfo(
        classifier=card.classifier,
        variant=card.variant,
        question=card.question,
        negatives=card.negatives,
        verdict=card.verdict,
        metrics=card.metrics,
        sensitivity=model.sensitivity(rate) if rate else None,
    )


def _call_rate(model: Model, settings: Settings, species: str) -> float | None:
    if model.card.classifier in ("cp_pcg", "cp_lncrna") and "linear" in model.card.kinds:
        return settings.circ_fpr if species == settings.species else None
    return settings.ptrna_fpr if model.card.classifier == "ptrna" else None


def _rates_out_of_reach(models: list[Model], settings: Settings, species: str) -> list[str]:
    return [
        f"{model.card.classifier} ({model.card.variant}) can make no call at a false-positive rate of {rate:g}: "
        f"the lowest that its held-out negatives can show is {model.lowest_fpr:g}."
        for model in models
        if (rate := _call_rate(model, settings, species)) and rate < model.lowest_fpr
    ]


def _unused_tracks(seen: pl.DataFrame, models: list[Model], parameters: Mapping[str, Any]) -> list[str]:
    """A variant's name ends in the tracks that it reads, as in `linear.exons+repeats`."""
    used = set(seen["circ_model"])
    notes = []
    for track in filter(parameters.get, _TRACKS):
        readers = sorted({model.card.variant for model in models if track in model.card.variant.split("+")})
        if not readers:
            notes.append(f"The {track} track changed no score: none of the chosen models reads it. Training can.")
        elif used.isdisjoint(readers):
            notes.append(f"The {track} track changed no score: no record has all that {' or '.join(readers)} needs.")
    return notes


def _limits(models: ModelSet, settings: Settings) -> list[str]:
    notes = []
    if models.recipe == "paper":
        notes.append(
            "These models follow the published recipes, and their false-positive rates hold only for the papers' own "
            "negatives. They cannot tell circRNA hosts from other genes, and call most short transcripts ptRNAs."
        )
    if untrained := [name for name in settings.classifiers if not models.variants(name)]:
        notes.append(f"The {models.name} models do not include {', '.join(untrained)}, so those columns are NA.")
    if settings.species != models.species and set(settings.classifiers) & set(CIRCRNA_CLASSIFIERS):
        notes.append(
            f"The circRNA models were trained on {models.species}. For {settings.species} their scores only rank: "
            "their false-positive rates, circ_call and sp_circ are NA."
        )
    return notes
