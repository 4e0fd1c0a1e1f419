"""Repeats of an Alu element's size in introns. Size stands in for the name, which many tracks lack."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from rnasift.core.exons import HAS_EXONS, IS_CIRCLE, Exons
from rnasift.core.records import INTRON_ALUS
from rnasift.core.sequences import Array
from rnasift.families.batch import spread
from rnasift.inputs.references.contigs import LONGER_THAN_ANY_CONTIG, of_contig

_ALU_SIZES = (270, 325)
_WINDOWS = {"1kb": 1000, "3kb": 3000}


class AluSizedRepeats:
    """Running totals of covered bases, so that a window costs two look-ups however long its intron is."""

    def __init__(self) -> None:
        self._origins: dict[str, int] = {}
        self._starts = self._ends = self._covered_before = np.zeros(1, np.int64)

    def collect(self, blocks: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Pass on the blocks of a repeat track, and keep its rows of that size."""
        starts, ends = [np.zeros(1, np.int64)], [np.zeros(1, np.int64)]
        for block in blocks:
            for name in block["chrom"].unique(maintain_order=True):
                self._origins.setdefault(name, len(self._origins) * LONGER_THAN_ANY_CONTIG)
            rows = block.filter((pl.col("end") - pl.col("start")).is_between(*_ALU_SIZES))
            origins = rows.select(of_contig(self._origins)).to_series().to_numpy()
            starts.append(origins + rows["start"].to_numpy())
            ends.append(origins + rows["end"].to_numpy())
            yield block
        order = np.argsort(np.concatenate(starts), kind="stable")
        # Each row is trimmed to what the rows before it leave uncovered.
        self._ends = np.maximum.accumulate(np.concatenate(ends)[order])
        self._starts = np.maximum(np.concatenate(starts)[order], np.append(0, self._ends[:-1]))
        self._covered_before = np.cumulative_sum(self._ends - self._starts, include_initial=True)

    def of_introns(self, records: pl.DataFrame) -> pl.Series:
        """The column `intron_alus`: null without exons, and on a contig that the track lacks."""
        chains = records.select(
            "start",
            "end",
            *(
                pl.when(IS_CIRCLE).then(f"host_{name}").otherwise(name).alias(name)
                for name in ("exon_starts", "exon_ends")
            ),
            origin=of_contig(self._origins),
        )
        chosen = chains.select(HAS_EXONS & pl.col("origin").is_not_null()).to_series()
        exons = Exons(chains.filter(chosen))
        before = exons.before_introns()
        origin = exons.intervals["origin"].to_numpy()[exons.rows[before]]
        left, right = origin + exons.ends[before], origin + exons.starts[before + 1]

        to_left, to_right = self._covered_up_to(left), self._covered_up_to(right)
        bases = {"whole": to_right - to_left}
        for name, size in _WINDOWS.items():
            bases[f"left_{name}"] = self._covered_up_to(np.minimum(left + size, right)) - to_left
            bases[f"right_{name}"] = to_right - self._covered_up_to(np.maximum(right - size, left))
        introns = pl.DataFrame(bases).to_struct("intron_alus").cast(INTRON_ALUS).to_frame()
        lists = (
            introns.with_columns(row=exons.rows[before])
            .group_by("row", maintain_order=True)
            .agg("intron_alus")
            .drop("row")
        )
        lists = spread(lists, pl.Series(exons.counts > 1)).select(pl.all().fill_null([]))
        return spread(lists, chosen).to_series()

    def _covered_up_to(self, places: Array) -> Array:
        rows = np.searchsorted(self._starts, places, "right") - 1
        return np.asarray(self._covered_before[rows] + np.minimum(places, self._ends[rows]) - self._starts[rows])
