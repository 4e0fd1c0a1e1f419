"""Tells apart, by position, the loci that share an id. Nothing here depends on the order of a file's lines."""

import polars as pl

from rnasift.core.exons import LONGER_THAN_ANY_CONTIG


def along_one_axis(position: str, *keys: str) -> pl.Expr:
    """In rows sorted by the keys, positions that are higher for each key than for those before it."""
    return pl.struct(keys).rle_id().cast(pl.Int64) * LONGER_THAN_ANY_CONTIG + pl.col(position)


def with_loci(rows: pl.DataFrame, key: str, join_abutting: bool = False) -> pl.DataFrame:
    """The rows in order of key and position, where those of one key that overlap have the same `locus`."""
    gap = along_one_axis("start", key) - along_one_axis("end", key).cum_max().shift(fill_value=-1)
    return rows.sort(key, "start", "end").with_columns(locus=(gap >= int(join_abutting)).cum_sum())


def locus_of(rows: pl.DataFrame, loci: pl.DataFrame, key: str) -> pl.Series:
    """For each row, the last locus of its key that starts before its end, or else the first, or else null."""
    firsts = loci.select(key, "locus", "start").filter(pl.col("locus").is_first_distinct())
    opens = pl.when(pl.col(key).is_first_distinct()).then(0).otherwise(pl.col("start") + 1)
    owners = firsts.select(key, "locus", end=opens).sort("end")
    ends = rows.select(key, "end").with_row_index().sort("end")
    found = ends.join_asof(owners, on="end", by=key, check_sortedness=False)
    return found["locus"].clear(rows.height).scatter(found["index"], found["locus"])
