"""Why a record cannot be scored, and the limits behind that."""

import polars as pl

from rnasift.records import OK

MIN_LENGTH = 20
MAX_LENGTH = 5_000_000  # twice the span of the longest human genes

EMPTY = "empty"
TOO_SHORT = "too_short"
TOO_LONG = "too_long"
MOSTLY_UNKNOWN = "mostly_unknown"
NOT_NUCLEOTIDE = "not_nucleotide"
NO_STRAND = "no_strand"
NO_SEQUENCE = "no_sequence"
UNKNOWN_CONTIG = "unknown_contig"
PAST_CONTIG_END = "past_contig_end"
BAD_EXONS = "bad_exons"


def flag(*faults: tuple[str, pl.Expr]) -> pl.Expr:
    """The `status` column, with the first fault that applies wherever it had none."""
    return pl.coalesce("status", *(pl.when(applies).then(pl.lit(status)) for status, applies in faults))


def final_status() -> pl.Expr:
    length, sequence = pl.col("length"), pl.col("sequence")
    return flag(
        (EMPTY, length == 0),
        (TOO_SHORT, length < MIN_LENGTH),
        (NO_SEQUENCE, sequence.is_null()),
        (MOSTLY_UNKNOWN, sequence.str.count_matches("N", literal=True) * 2 > length),
    ).fill_null(OK)
