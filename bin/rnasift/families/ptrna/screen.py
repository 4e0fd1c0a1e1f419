"""The cascade's first step: a long record is worth examining only if it shares words with a ptRNA family."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from rnasift.core.sequences import Array
from rnasift.families.batch import batches
from rnasift.families.ptrna.family_sketch import FamilySketch

_BASES = 200_000


@dataclass(frozen=True)
class Screen:
    sketch: FamilySketch
    shortest: int  # of the records that it sees
    longest: int
    threshold: float  # the likeness that they need


def passes_screens(records: pl.DataFrame, screens: Iterable[Screen]) -> Array:
    passed = np.ones(records.height, bool)
    for screen in screens:
        seen = records["length"].is_between(screen.shortest, screen.longest).to_numpy()
        passed[seen] = screen_likeness(screen.sketch, records.filter(seen)) >= screen.threshold
    return passed


def screen_likeness(sketch: FamilySketch, records: pl.DataFrame) -> Array:
    return np.concatenate([np.empty(0), *(sketch.best(batch.sequences) for batch in batches(records, _BASES))])
