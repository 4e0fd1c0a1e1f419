"""`<sample>.genes.tsv`: each gene's best record, and how many it has."""

import polars as pl

from rnasift.core.records import OK
from rnasift.results.columns import BEST_COLUMNS, BEST_NAMES, MERIT, for_spreadsheet
from rnasift.results.sorter import best_of_each_key, padded

COLUMNS = ("gene_id", "gene_name", "records", "scored", *BEST_NAMES)


def gene_rows(scored: pl.DataFrame) -> pl.DataFrame:
    """The records that have a gene, with a `key` for sample and gene."""
    key = pl.concat_str(padded(pl.col("sample_index"), 6), pl.coalesce("gene_id", "gene_name"))
    return scored.select(
        "sample_index", "gene_id", "gene_name", *BEST_COLUMNS, MERIT, scored=pl.col("status") == OK, key=key
    ).drop_nulls("key")


def genes(part: pl.DataFrame) -> pl.DataFrame:
    best = best_of_each_key(part, records=pl.len(), scored=pl.col("scored").sum())
    return for_spreadsheet(best.select("sample_index", *COLUMNS))
