"""What a format of coordinates provides, and what the formats share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum

import polars as pl

from rnasift.inputs.table import Table
from rnasift.records import RECORD

INTERVAL = pl.Schema(
    {
        name: RECORD[name]
        for name in (
            *("id", "status", "chrom", "start", "end", "strand", "exon_starts", "exon_ends"),
            *("gene_id", "gene_name", "biotype", "reads", "tpm"),
        )
    }
)

POSITION = r"\d[\d,.]*([eE]\+\d+)?"
STRAND = r"[-+.?]"


class Match(IntEnum):
    NO = 0
    MAYBE = 1  # the columns fit
    SURE = 2  # the file bears the format's own mark


@dataclass(frozen=True)
class Format:
    name: str
    kind: str  # of its records, unless the user says otherwise
    recognise: Callable[[Table], Match]
    read: Callable[[Table], Iterable[pl.DataFrame]]  # any columns of INTERVAL, 0-based and half-open


def sure_if(marked: bool) -> Match:
    return Match.SURE if marked else Match.NO


def located(table: Table, rows: pl.DataFrame, first_base: int) -> pl.DataFrame:
    """Rows with a checked `start` and `end`, 0-based, from a format that numbers the first base 0 or 1."""
    rows = table.positions(rows, "start", "end").with_columns(pl.col("start") - first_base)
    table.refuse(rows, pl.col("chrom").is_null(), "the contig's name is missing; mend or remove the line")
    table.refuse(rows, pl.col("start") < 0, "start is 0 in a format that counts from 1; check `format`")
    table.refuse(rows, pl.col("start") > pl.col("end"), "start lies after end; put the lower position first")
    return rows


def quantity(text: pl.Expr) -> pl.Expr:
    """Reads or TPM, or null where a file gives none."""
    number = text.str.replace(r"^(\d+),(\d{3})$", "$1$2").cast(pl.Float64, strict=False)
    return pl.when(number.is_finite()).then(number)
