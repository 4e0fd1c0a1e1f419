"""The exons of many transcripts as flat arrays, from 5' to 3', and the runs of them that could be circles."""

from functools import cached_property

import numpy as np
import polars as pl

from rnasift.core.sequences import Array, Sequences, ranges

LONGEST_RUN = 20  # exons; it keeps the number of candidates linear in the number of exons


class Chains:
    """One chain for each row: a linear record's own exons, or those of a circle's host."""

    def __init__(self, records: pl.DataFrame) -> None:
        self.records = records
        starts, ends = (_of_host(records, name) for name in ("exon_starts", "exon_ends"))
        self.counts: Array = starts.list.len().to_numpy().astype(np.int64)
        self.firsts: Array = np.cumsum(self.counts) - self.counts
        self.lasts: Array = self.firsts + self.counts - 1
        self.owner, self.rank = ranges(np.zeros_like(self.counts), self.counts)
        self._minus = (records["strand"] == "-").to_numpy()[self.owner]
        self._genomic = np.where(self._minus, self.lasts[self.owner] - self.rank, self.firsts[self.owner] + self.rank)
        self.start: Array = starts.explode().drop_nulls().to_numpy()[self._genomic]
        self.end: Array = ends.explode().drop_nulls().to_numpy()[self._genomic]
        self.length: Array = self.end - self.start
        self.is_first: Array = self.rank == 0
        self.is_last: Array = self.rank == self.counts[self.owner] - 1
        self.is_inner: Array = ~self.is_first & ~self.is_last
        gaps = np.where(self._minus, self.start - np.roll(self.end, -1), np.roll(self.start, -1) - self.end)
        self.intron_after: Array = gaps * ~self.is_last
        self.intron_before: Array = np.roll(self.intron_after, 1)
        self.offset: Array = self.sum_before(self.length)

    def total(self, values: Array) -> Array:
        return np.asarray(np.add.reduceat(values, self.firsts, dtype=np.result_type(values, np.int64)))

    def most(self, values: Array) -> Array:
        return np.asarray(np.maximum.reduceat(values, self.firsts))

    def sum_before(self, whole_numbers: Array) -> Array:
        """For each exon, the sum over the earlier ones of its chain. Fractions would round by a chain's neighbours."""
        running = np.cumsum(whole_numbers) - whole_numbers
        return np.asarray(running - running[self.firsts][self.owner])

    def inner_runs(self) -> tuple[Array, Array]:
        """The first and last exon of every run that has an intron, and so a splice site, at both ends."""
        counts = np.minimum(self.counts[self.owner] - 1 - self.rank, LONGEST_RUN) * self.is_inner
        return ranges(np.arange(len(counts)), counts)

    def own_runs(self) -> tuple[Array, Array]:
        """The first and last exon of each row's own interval."""
        lowest = np.flatnonzero(self.start == self.records["start"].to_numpy()[self.owner])
        highest = np.flatnonzero(self.end == self.records["end"].to_numpy()[self.owner])
        return np.minimum(lowest, highest), np.maximum(lowest, highest)

    @cached_property
    def triplets(self) -> Array:
        """The triplet counts of each exon."""
        sequences = Sequences(_of_host(self.records, "sequence").to_list())
        firsts = sequences.starts[self.owner] + self.offset
        return sequences.triplets_within(firsts, firsts + self.length)

    @cached_property
    def alus(self) -> dict[str, Array]:
        """Alu-sized bases in each exon's introns: `before_1kb`, `after_3kb`, `before_whole` and so on."""
        introns = self.records["intron_alus"].explode().drop_nulls().struct.unnest()
        # An exon's upper genomic neighbour is the intron of its own number, less one for each earlier chain.
        upper, padded = self._genomic - self.owner, {name: np.append(introns[name], 0) for name in introns.columns}
        found = {}
        for reach, left, right in (("whole",) * 3, ("1kb", "left_1kb", "right_1kb"), ("3kb", "left_3kb", "right_3kb")):
            above, below = padded[left][upper], padded[right][upper - 1]
            found[f"before_{reach}"] = np.where(self._minus, above, below) * ~self.is_first
            found[f"after_{reach}"] = np.where(self._minus, below, above) * ~self.is_last
        return found


def _of_host(records: pl.DataFrame, name: str) -> pl.Series:
    return records.select(pl.coalesce(f"^host_{name}$", name)).to_series()
