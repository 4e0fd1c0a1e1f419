"""Per-base conservation, from a bigWig file."""

from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from rnasift.core.sequences import Array
from rnasift.inputs.references.contigs import Lengths
from rnasift.inputs.tracks.base import Track, over_exons

_BIGWIG_MARK = b"\x26\xfc\x8f\x88"
_DAMAGED = "the bigWig file is truncated or damaged; copy it again"


class Phylop(Track):
    name, description = "phylop", "Per-base conservation, as bigWig"
    group, features = "conservation", ("phylop_mean", "phylop_sd")
    is_own_index = True

    def lengths(self) -> Lengths:
        return dict(self._bigwig.chroms())

    def index(self) -> Lengths:
        return self.lengths()

    def measure(self, records: pl.DataFrame) -> pl.DataFrame:
        mean, square = (pl.col(name) / pl.col("scored") for name in ("total", "squares"))
        deviation = (square - mean * mean).fill_nan(None).clip(0).sqrt()
        return over_exons(records, self._sums, phylop_mean=mean, phylop_sd=deviation)

    @cached_property
    def _bigwig(self) -> Any:
        import pyBigWig

        with self.source.path.open("rb") as file:
            if file.read(4) != _BIGWIG_MARK:
                raise self.source.error("this is not a bigWig file; --phylop takes per-base scores as bigWig")
        try:
            return pyBigWig.open(str(self.source.path.resolve()))
        except RuntimeError:
            raise self.source.error(_DAMAGED) from None

    def _sums(self, exons: pl.DataFrame) -> dict[str, Array]:
        """Gaps count for nothing. Isoforms share exons, which are read once and in order."""
        distinct = exons.unique().sort(exons.columns)
        sums = np.zeros((distinct.height, 3))
        for row, place in enumerate(distinct.iter_rows()):
            scores = self._scores(*place)
            sums[row] = len(scores), scores.sum(), np.square(scores).sum()
        rows = exons.join(distinct.with_row_index(), on=exons.columns, maintain_order="left")["index"].to_numpy()
        return dict(zip(("scored", "total", "squares"), sums[rows].T, strict=True))

    def _scores(self, contig: str, start: int, end: int) -> Array:
        if end > (length := self._bigwig.chroms(contig)):
            raise self.source.error(
                f"a record ends at {contig}:{end:,}, past that contig's {length:,} bases here, "
                "so they seem to be of different assemblies; use files of one assembly"
            )
        try:
            scores = np.asarray(self._bigwig.values(contig, start, end, numpy=True), np.float64)
        except RuntimeError:
            raise self.source.error(_DAMAGED) from None
        return scores[np.isfinite(scores)]
