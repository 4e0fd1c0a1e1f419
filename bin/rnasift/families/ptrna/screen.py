"""The cascade's first step: a long record is worth examining only if it shares words with a ptRNA family."""

import numpy as np
import polars as pl

from rnasift.core.sequences import Array
from rnasift.families.batch import batches
from rnasift.families.ptrna.family_sketch import FamilySketch
from rnasift.models.archive import Archive

_BASES = 200_000


def passes_screens(records: pl.DataFrame, learned: Archive) -> Array:
    passed = np.ones(records.height, bool)
    for screen in map(learned.part, learned.header.get("screens", [])):
        seen = records["length"].is_between(screen.header["shortest"], screen.header["longest"]).to_numpy()
        passed[seen] = screen_likeness(FamilySketch.of(screen), records.filter(seen)) >= screen.header["threshold"]
    return passed


def screen_likeness(sketch: FamilySketch, records: pl.DataFrame) -> Array:
    return np.concatenate([np.empty(0), *(sketch.best(batch.sequences) for batch in batches(records, _BASES))])
