"""Rows that were worked on apart, back among the others."""

import numpy as np
import polars as pl


def spread(table: pl.DataFrame, chosen: pl.Series) -> pl.DataFrame:
    """Put the rows computed for the chosen records back among all records, with nulls for the others."""
    rows = pl.select(pl.when(chosen).then(chosen.cast(pl.Int64).cum_sum() - 1)).to_series()
    return table.select(pl.all().gather(rows))


def first_for_each_row(ranked: pl.DataFrame, height: int) -> pl.DataFrame:
    """The first candidate of each `row`, with nulls for the rows that have none. The rows must be in order."""
    best = ranked.filter(pl.col("row").is_first_distinct())
    has_one = np.zeros(height, bool)
    has_one[best["row"].to_numpy()] = True
    return spread(best, pl.Series(has_one))
