"""How values are chosen and printed, wherever they appear."""

from collections.abc import Iterable
from typing import IO

import polars as pl

from rnasift.core.exons import IS_CIRCLE
from rnasift.families.circrna.columns import CIRC_FPR, CIRC_SCORE

MISSING = "NA"

# Columns whose text comes from a user's files.
USER_TEXT = ("id", "gene_id", "gene_name", "biotype", "transcript_id", "chrom")

# These two sort field by field, and higher is better. A missing value comes last.

# A score is a rank within its own model, so only rates can compare a lncRNA with a coding gene.
_BY_CIRCRNA = [(1 - CIRC_FPR).alias("specificity"), CIRC_SCORE]
STANDING = pl.struct(_BY_CIRCRNA).alias("standing")

# Called hosts by their standing; then linear ptRNAs by their score; then the rest, by both.
_IS_HOST = pl.col("circ_call").fill_null(False)
_IS_PTRNA = pl.col("ptrna_call").fill_null(False) & ~IS_CIRCLE & ~_IS_HOST
MERIT = pl.struct(
    _IS_HOST,
    _IS_PTRNA,
    *(pl.when(~_IS_PTRNA).then(key) for key in _BY_CIRCRNA),
    pl.when(~_IS_HOST).then("ptrna"),
).alias("merit")

# What a table across rows says of its best record.
BEST_NAMES = (
    *("id", "biotype", "circ_classifier", "circ_model", "circ_score", "circ_score_fpr", "circ_call"),
    *("sp_circ", "sp_circ_fpr", "ptrna", "ptrna_fpr", "ptrna_call", "ptrna_class"),
)
BEST_COLUMNS = [{"circ_score": CIRC_SCORE, "circ_score_fpr": CIRC_FPR}.get(name, pl.col(name)) for name in BEST_NAMES]


def printed(value: pl.Expr) -> pl.Expr:
    """A value as part of a longer text."""
    return value.cast(pl.String).str.strip_suffix(".0").fill_null(MISSING)


def as_text(text: pl.Expr) -> pl.Expr:
    """Text that a spreadsheet would run as a formula, behind the apostrophe that keeps it text."""
    return pl.when(text.str.head(1).is_in(list('=+-@"'))).then("'" + text).otherwise(text).name.keep()


def for_spreadsheet(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(as_text(pl.col(name)) for name in USER_TEXT if name in table.columns)


def header(names: Iterable[str]) -> bytes:
    return ("\t".join(names) + "\n").encode()


def write_rows(table: pl.DataFrame, file: IO[bytes]) -> None:
    """Tab-separated and unquoted. Numbers are never in scientific notation, and whole ones have no `.0`."""
    table.write_csv(
        file, include_header=False, separator="\t", quote_style="never", null_value=MISSING, float_scientific=False
    )
