"""How values are chosen and printed, wherever they appear."""

from collections.abc import Iterable
from typing import IO

import polars as pl

MISSING = "NA"

# Columns whose text comes from a user's files.
USER_TEXT = ("id", "gene_id", "gene_name", "biotype", "transcript_id", "chrom")

_IS_CIRCLE = pl.col("kind") == "circle"
_HOST_CLASSIFIERS = ("cp_pcg", "cp_lncrna")

# The classifier that fits the gene's biotype. A circle that none fits is still ranked, by the first that scored it.
RANKED_BY = pl.coalesce(
    "circ_classifier",
    *(pl.when(_IS_CIRCLE, pl.col(name).is_not_null()).then(pl.lit(name)) for name in _HOST_CLASSIFIERS),
)
CIRC_SCORE, CIRC_FPR = (
    pl.coalesce(pl.when(RANKED_BY.eq(name)).then(name + suffix) for name in _HOST_CLASSIFIERS).alias(
        f"circ_score{suffix}"
    )
    for suffix in ("", "_fpr")
)

# Higher is better. A score is a rank within its own model, so only rates can compare a lncRNA with a coding gene.
STANDING = (pl.coalesce(1 - CIRC_FPR, CIRC_SCORE) + CIRC_SCORE * 1e-6).alias("standing")

# Called hosts, then linear ptRNAs, then the rest by their standing, with ties going by ptRNA score.
MERIT = (
    pl.when("circ_call")
    .then(4 + STANDING)
    .when("ptrna_call", ~_IS_CIRCLE)
    .then(2 + pl.col("ptrna"))
    .otherwise(STANDING.fill_null(-0.5) + pl.col("ptrna").fill_null(-0.5) * 1e-11)
    .alias("merit")
)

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
