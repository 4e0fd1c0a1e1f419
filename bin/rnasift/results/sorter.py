"""Sorting a table that may not fit in memory."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import polars as pl

_PART_BYTES = 24 * 2**20
_BLOCKS = 64  # of a sorted run; a part reads only the blocks that overlap it


class Sorter:
    """Takes rows with a text `key`, and returns them in sorted parts. Rows with one key share a part and keep order."""

    def __init__(self, prefix: Path) -> None:
        self._prefix = prefix
        self._held: list[pl.DataFrame] = []
        self._bytes = 0.0
        self._runs: list[Path] = []
        self._block_keys: list[str] = []

    def add(self, rows: pl.DataFrame) -> None:
        if rows.is_empty():
            return
        self._held.append(rows)
        self._bytes += rows.estimated_size()
        if self._bytes > _PART_BYTES:
            self._spill()

    def parts(self) -> Iterator[pl.DataFrame]:
        if not self._runs:
            if self._held:
                yield self._take_sorted()
            return
        if self._held:
            self._spill()
        key = pl.col("key")
        for low, high in pairwise([*sorted(set(sorted(self._block_keys)[::_BLOCKS])), None]):
            within = (key >= low) if high is None else (key >= low) & (key < high)
            yield pl.scan_parquet(self._runs, glob=False).filter(within).sort("key", maintain_order=True).collect()

    def _take_sorted(self) -> pl.DataFrame:
        rows = pl.concat(self._held).sort("key", maintain_order=True)
        self._held, self._bytes = [], 0
        return rows

    def _spill(self) -> None:
        block_rows = max(1, int(sum(map(len, self._held)) * _PART_BYTES / self._bytes / _BLOCKS))
        rows = self._take_sorted()
        self._runs.append(self._prefix.with_suffix(f".{len(self._runs)}"))
        self._block_keys += rows["key"].gather_every(block_rows).to_list()
        rows.write_parquet(self._runs[-1], compression="lz4", row_group_size=block_rows)


def padded(number: pl.Expr, digits: int = 10) -> pl.Expr:
    """A whole number as text that sorts as the number does."""
    return number.cast(pl.String).str.zfill(digits)


def best_of_each_key(part: pl.DataFrame, **totals: pl.Expr) -> pl.DataFrame:
    """Each key's first row of the highest `merit`, with totals over all its rows."""
    best = pl.col("position").first() + pl.col("merit").arg_max()
    ranked = part.with_row_index("position").with_columns(pl.col("merit").rank("dense"))  # arg_max takes no struct
    keys = ranked.group_by(pl.col("key").rle_id(), maintain_order=True).agg(best, **totals)
    return part[keys["position"]].with_columns(keys.select(*totals))
