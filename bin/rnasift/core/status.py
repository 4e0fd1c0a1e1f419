"""Why a record cannot be scored, and the limits behind that."""

import polars as pl

from rnasift.core.records import OK

MIN_LENGTH = 30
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

REMEDIES = {
    EMPTY: "they have no bases",
    TOO_SHORT: f"they are under {MIN_LENGTH} nt",
    TOO_LONG: f"they are over {MAX_LENGTH:,} nt",
    MOSTLY_UNKNOWN: "over half of their bases are N",
    NOT_NUCLEOTIDE: "they hold characters that are not bases",
    NO_STRAND: "no reference shows their strands, so give those, or seek ptRNAs on either strand with --strand both",
    NO_SEQUENCE: "--transcript_fasta does not cover them, so give the genome with --fasta",
    UNKNOWN_CONTIG: "the references lack their contigs",
    PAST_CONTIG_END: "they reach past the end of their contigs",
    BAD_EXONS: "their exons overlap, or do not match their start, end or count",
}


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
