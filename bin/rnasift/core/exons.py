"""The exons of many intervals as flat arrays, so that work on them needs no Python loop."""

from functools import cached_property

import numpy as np
import polars as pl

from rnasift.core.sequences import Array

LONGER_THAN_ANY_CONTIG = 2**38  # lays contigs along one axis, so that a place is one number

HAS_EXONS = pl.col("exon_starts").is_not_null()
IS_CIRCLE = pl.col("kind") == "circle"


def spliced_length() -> pl.Expr:
    return pl.coalesce(
        pl.col("exon_ends").list.sum() - pl.col("exon_starts").list.sum(), pl.col("end") - pl.col("start")
    )


class Exons:
    """An interval without exons counts as one. Exons are in the order of their rows, and genomic order within."""

    def __init__(self, intervals: pl.DataFrame) -> None:
        own = intervals.select(
            starts=pl.coalesce("exon_starts", pl.concat_list("start")),
            ends=pl.coalesce("exon_ends", pl.concat_list("end")),
        )
        self.intervals = intervals
        self.counts: Array = own["starts"].list.len().to_numpy().astype(np.int64)
        self.firsts: Array = np.cumsum(self.counts) - self.counts
        self.lasts: Array = self.firsts + self.counts - 1
        self.rows: Array = np.repeat(np.arange(intervals.height), self.counts)
        self.starts: Array = own["starts"].explode().drop_nulls().to_numpy()
        self.ends: Array = own["ends"].explode().drop_nulls().to_numpy()

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(
            {"chrom": self.intervals["chrom"].gather(self.rows), "start": self.starts, "end": self.ends}
        )

    def before_introns(self) -> Array:
        """The indices of the exons that another of the same interval follows."""
        return np.flatnonzero(self.rows[1:] == self.rows[:-1])

    def total(self, values: Array) -> Array:
        """For each interval, the sum of a value of its exons."""
        return np.bincount(self.rows, values, len(self.counts))

    def length(self, firsts: Array, lasts: Array) -> Array:
        """The spliced lengths of runs of exons, both ends included."""
        return np.asarray(self._running_length[lasts + 1] - self._running_length[firsts])

    def fingerprint(self, firsts: Array, lasts: Array) -> Array:
        """A 64-bit hash of runs of exons, to compare chains without walking them."""
        return np.asarray(self._running_hash[lasts + 1] - self._running_hash[firsts])

    def sibling_starting(self, exons: Array, starts: Array) -> Array:
        """For each exon, the one of the same interval that has this start, or -1."""
        return _found(self._keyed_starts, self.rows[exons] * LONGER_THAN_ANY_CONTIG + starts)

    def sibling_ending(self, exons: Array, ends: Array) -> Array:
        """For each exon, the one of the same interval that has this end, or -1."""
        return _found(self._keyed_ends, self.rows[exons] * LONGER_THAN_ANY_CONTIG + ends)

    @cached_property
    def _keyed_starts(self) -> Array:
        return np.asarray(self.rows * LONGER_THAN_ANY_CONTIG + self.starts)

    @cached_property
    def _keyed_ends(self) -> Array:
        return np.asarray(self.rows * LONGER_THAN_ANY_CONTIG + self.ends)

    @cached_property
    def _running_length(self) -> Array:
        return np.cumulative_sum(self.ends - self.starts, include_initial=True)

    @cached_property
    def _running_hash(self) -> Array:
        hashes = pl.DataFrame({"start": self.starts, "end": self.ends}).hash_rows().to_numpy()
        return np.cumulative_sum(hashes, include_initial=True)


def _found(ascending: Array, keys: Array) -> Array:
    places = np.searchsorted(ascending, keys).clip(max=len(ascending) - 1)
    return np.where(ascending[places] == keys, places, -1)


def badly_chained(intervals: pl.DataFrame) -> pl.Series:
    """Whether an interval's exons are empty, overlap, or do not reach from its start to its end."""
    exons = Exons(intervals)
    faults, before = exons.ends <= exons.starts, exons.before_introns()
    faults[before] |= exons.starts[before + 1] < exons.ends[before]
    loose = (pl.col("exon_starts").list.first() != pl.col("start")) | (pl.col("exon_ends").list.last() != pl.col("end"))
    return intervals.select(HAS_EXONS & (loose | pl.Series(exons.total(faults) > 0))).to_series()
