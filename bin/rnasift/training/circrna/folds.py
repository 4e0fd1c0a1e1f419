"""Splits that keep a gene, and everything that overlaps it, on one side."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from rnasift.core.sequences import Array

FOLDS = 5
_ENOUGH_CHROMOSOMES = 2 * FOLDS


@dataclass(frozen=True)
class Round:
    """One fit: without a fold, if one is named, and without the test chromosomes until they have been scored."""

    fold: int | None
    with_test: bool

    def trains_on(self, rows: pl.DataFrame) -> Array:
        return np.asarray(self._allowed(rows) & (rows["fold"].to_numpy() != self.fold))

    def validates_on(self, rows: pl.DataFrame) -> Array:
        return np.asarray(self._allowed(rows) & (rows["fold"].to_numpy() == self.fold))

    def _allowed(self, rows: pl.DataFrame) -> Array:
        return np.asarray(self.with_test | ~rows["is_test"].to_numpy())


def with_folds(rows: pl.DataFrame, by_chromosome: bool) -> pl.DataFrame:
    """Add each row's `region` of overlapping rows, and its `fold`. Chromosomes also keep tandem copies together."""
    reach = pl.col("end").cum_max().shift().over("chrom")
    placed = rows.select("chrom", "start", "end", "is_test").with_row_index("row").sort("chrom", "start", "row")
    placed = placed.with_columns(region=(pl.col("start") >= reach).fill_null(True).cum_sum()).sort("row")
    enough = placed.filter(~pl.col("is_test"))["chrom"].n_unique() >= _ENOUGH_CHROMOSOMES
    unit = "chrom" if by_chromosome and enough else "region"
    sizes = placed.group_by(unit).agg(pl.col("is_test").first(), pl.len())
    loads, fold_of = np.zeros(FOLDS), {}
    for name, _, size in sizes.sort("is_test", "len", unit, descending=[False, True, False]).iter_rows():
        fold_of[name] = fold = int(loads.argmin())
        loads[fold] += size
    return rows.with_columns(placed["region"], fold=placed[unit].replace_strict(fold_of, return_dtype=pl.Int64))
