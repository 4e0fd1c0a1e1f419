"""The three stages of every chosen family, on one table of records."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl

from rnasift.core.parameters import Values
from rnasift.core.records import conform
from rnasift.families import FAMILIES, settings_of
from rnasift.families.family import Family, Learned, Own, Ready
from rnasift.models.model_set import ModelSet
from rnasift.scoring.table import SCORED

Families = Sequence[Ready[Any, Any]]


def ready_families(sets: Mapping[str, ModelSet], values: Values) -> Families:
    return [Ready(FAMILIES[name], models, settings_of(FAMILIES[name], values)) for name, models in sets.items()]


def feature_table(records: pl.DataFrame, family: Family[Learned, Own], learned: Learned, settings: Own) -> pl.DataFrame:
    """One row for each record, led by its family, sample and id."""
    lead = records.select(pl.lit(family.name).alias("family"), "sample", "id")
    return lead.hstack(family.features(records, learned, settings))


def score_table(records: pl.DataFrame, features: Sequence[pl.DataFrame], families: Families) -> pl.DataFrame:
    """`features` has a table for each family, in the same order."""
    if records.is_empty():
        return SCORED.to_frame()
    scored = records
    for ready, table in zip(families, features, strict=True):
        for stage in (ready.family.classify, ready.family.annotate):
            scored = scored.with_columns(*stage(scored, table, ready))
    is_needed = pl.any_horizontal(family.needs_sequence for family in FAMILIES.values())
    return conform(scored, SCORED).with_columns(sequence=pl.when(is_needed).then("sequence"))


@dataclass(frozen=True)
class Scorer:
    """Scores a piece of records. It is small enough to send with each piece, and a process reads its models once."""

    folders: tuple[tuple[str, Path], ...]  # of each family
    values: str  # as JSON
    digest: str  # so that a folder that was retrained is read again
    keep_features: bool = False

    @classmethod
    def of(cls, sets: Mapping[str, ModelSet], values: Values, keep_features: bool = False) -> "Scorer":
        folders = tuple((name, models.folder.resolve()) for name, models in sets.items())
        return cls(folders, json.dumps(values), "".join(models.digest for models in sets.values()), keep_features)

    @property
    def families(self) -> Families:
        return _ready(self)

    def __call__(self, records: pl.DataFrame) -> tuple[pl.DataFrame, list[pl.DataFrame]]:
        features = [feature_table(records, each.family, each.learned, each.settings) for each in self.families]
        return score_table(records, features, self.families), features if self.keep_features else []


@lru_cache(2)
def _ready(scorer: Scorer) -> Families:
    sets = {name: _opened(folder, scorer.digest) for name, folder in scorer.folders}
    return ready_families(sets, json.loads(scorer.values))


@lru_cache(4)
def _opened(folder: Path, digest: str) -> ModelSet:
    return ModelSet(folder)
