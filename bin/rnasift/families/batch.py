"""What a feature group is given, and what it returns."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import polars as pl

from rnasift.core.sequences import Array, Sequences
from rnasift.families.chains import Chains

# Small enough for the working arrays to stay in the processor's cache, and large enough to hide Python's overhead.
BATCH_BASES = 1_000_000
_BASES_PER_ROW = 200  # a row of features takes memory too, however short its sequence


class Batch:
    """Scorable records, with their sequences encoded once for all groups."""

    def __init__(self, records: pl.DataFrame) -> None:
        self.records = records
        self._parts: dict[bytes, Batch] = {}

    def __len__(self) -> int:
        return self.records.height

    @cached_property
    def sequences(self) -> Sequences:
        return Sequences(self.records["sequence"].to_list())

    @cached_property
    def chains(self) -> Chains:
        return Chains(self.records)

    def where(self, chosen: pl.Series) -> "Batch":
        """Some of the records. Groups that ask for the same ones share their encoding."""
        if chosen.all():
            return self
        key = chosen.to_numpy().tobytes()
        if key not in self._parts:
            self._parts[key] = Batch(self.records.filter(chosen))
        return self._parts[key]


Columns = dict[str, Array]


def batches(records: pl.DataFrame, bases: int = BATCH_BASES) -> Iterator[Batch]:
    """The records in order, in batches of bounded size."""
    sizes = records["length"].to_numpy() + _BASES_PER_ROW
    if "host_sequence" in records.columns:
        sizes = sizes + records["host_sequence"].str.len_bytes().fill_null(0).to_numpy()
    _, firsts, counts = np.unique((np.cumsum(sizes) - sizes) // bases, return_index=True, return_counts=True)
    for first, count in zip(firsts.tolist(), counts.tolist(), strict=True):
        yield Batch(records.slice(first, count))
