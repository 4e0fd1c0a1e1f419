"""What a format of coordinates provides, and what the formats share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

import polars as pl

from rnasift.core.records import RECORD
from rnasift.inputs.text.table import Table

INTERVAL = pl.Schema(
    {
        name: RECORD[name]
        for name in (
            *("id", "status", "chrom", "start", "end", "strand", "exon_starts", "exon_ends"),
            *("gene_id", "gene_name", "biotype", "reads", "tpm"),
        )
    }
    | {"column": pl.UInt32()}  # which of a count matrix's samples has the record
)

POSITION = r"\d[\d,.]*([eE]\+\d+)?"
STRAND = r"[-+.?]"

_START_AFTER_END = (
    "start lies after end; give the caller's file as it was written, "
    "or BED, which has the lower position, less 1, before the higher"
)


class Match(IntEnum):
    NO = 0
    MAYBE = 1  # the columns fit
    LIKELY = 2  # they fit, and BED's do not
    HEADED = 3  # the header names them
    SURE = 4  # the file bears the format's own mark


@dataclass(frozen=True)
class Format:
    name: str
    kind: str  # linear or circle; or `either`, which is circle unless the references speak against it
    recognise: Callable[[Table], Match]
    read: Callable[[Table], Iterable[pl.DataFrame]]  # any columns of INTERVAL, 0-based and half-open
    numbering_varies: bool = False  # some programs count its starts from 0, and others from 1
    samples: Callable[[Table], list[str]] = lambda _: []  # the names of its columns of reads, in a count matrix


def sure_if(marked: bool) -> Match:
    return Match.SURE if marked else Match.NO


def located(table: Table, rows: pl.DataFrame, first_base: int) -> pl.DataFrame:
    """Rows with a checked `start` and `end`, 0-based, from a format that numbers the first base 0 or 1."""
    return in_order(table, table.positions(rows, "start", "end").with_columns(pl.col("start") - first_base))


def in_order(table: Table, rows: pl.DataFrame) -> pl.DataFrame:
    """The same rows, each of which must have a contig, and a 0-based start that is not past its end."""
    table.refuse(rows, pl.col("chrom").is_null(), "the contig's name is missing; mend or remove the line")
    table.refuse(rows, pl.col("start") < 0, "start is 0 in a format that counts from 1; check --format")
    table.refuse(rows, pl.col("start") > pl.col("end"), _START_AFTER_END)
    return rows


def only_circles(table: Table, blocks: Iterable[pl.DataFrame], others: str) -> Iterator[pl.DataFrame]:
    """The rows whose `is_circle` is true. A note counts the others, which the caller lists in the same file."""
    left_out = 0
    for rows in blocks:
        circles = rows.filter("is_circle")
        left_out += rows.height - circles.height
        yield circles
    if left_out:
        table.source.note(f"Left out {left_out:,} {others}.")


def between_splice_sites(table: Table, rows: pl.DataFrame) -> pl.DataFrame:
    """Junctions given by the 1-based bases at their `donor` and `acceptor`. A back-splice's donor lies downstream."""
    donor, acceptor = pl.col("donor"), pl.col("acceptor")
    goes_back = pl.when(strand="-").then(donor <= acceptor).otherwise(acceptor <= donor)
    junctions = table.positions(rows, "donor", "acceptor").with_columns(
        start=pl.min_horizontal(donor, acceptor) - 1,
        end=pl.max_horizontal(donor, acceptor),
        is_circle=goes_back & (pl.col("chrom") == pl.col("other_chrom")) & (pl.col("strand") == pl.col("other_strand")),
    )
    table.refuse(junctions, pl.col("is_circle").is_null(), "a contig or a strand is missing; mend or remove the line")
    return in_order(table, junctions)


def quantity(text: pl.Expr) -> pl.Expr:
    """Reads or TPM, or null where a file gives none."""
    number = text.str.replace(r"^(\d+),(\d{3})$", "$1$2").cast(pl.Float64, strict=False)
    return pl.when(number.is_finite()).then(number)
