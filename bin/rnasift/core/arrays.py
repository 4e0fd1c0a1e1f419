"""Rows that were worked on apart, back among the others."""

import polars as pl


def spread(table: pl.DataFrame, chosen: pl.Series) -> pl.DataFrame:
    """Put the rows computed for the chosen records back among all records, with nulls for the others."""
    rows = pl.select(pl.when(chosen).then(chosen.cast(pl.Int64).cum_sum() - 1)).to_series()
    return table.select(pl.all().gather(rows))
