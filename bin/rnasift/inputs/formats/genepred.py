"""UCSC's genePred tables, plain or extended, with or without `bin`, and refFlat, which puts the gene first."""

from collections.abc import Iterator

import polars as pl

from rnasift.core.status import BAD_EXONS
from rnasift.inputs.formats.base import POSITION, STRAND, Format, Match, located, sure_if
from rnasift.inputs.text.names import present
from rnasift.inputs.text.table import Table

_COLUMNS = (
    *("id", "chrom", "strand", "start", "end", "cds_start", "cds_end", "count", "exon_starts", "exon_ends"),
    *("score", "name2"),
)
_POSITIONS = r"\d[\d, ]*"
_EXONS = pl.col("exon_starts", "exon_ends")


def recognise(table: Table) -> Match:
    return sure_if(_leading_columns(table) is not None)


def read(table: Table) -> Iterator[pl.DataFrame]:
    leading = _leading_columns(table) or 0
    columns = {name: at for at, name in enumerate(_COLUMNS, leading + 1)}
    transcripts = pl.concat(_transcripts(table, rows, bool(leading)) for rows in table.rows(first=1, **columns))
    yield transcripts.with_columns(biotype=pl.when(_is_of_coding_gene()).then(pl.lit("protein_coding")))


def _leading_columns(table: Table) -> int | None:
    """1 where `bin` or the gene comes before the transcript's name, 0 where nothing does, and None for other files."""
    patterns = (STRAND, *[POSITION] * 5, _POSITIONS, _POSITIONS)
    return next((count for count in (0, 1) if table.looks_like(dict(enumerate(patterns, count + 3)))), None)


def _transcripts(table: Table, rows: pl.DataFrame, has_leading_column: bool) -> pl.DataFrame:
    table.refuse(rows, pl.col("exon_ends").is_null(), "this genePred line has too few columns; is the file cut short?")
    rows = table.positions(located(table, rows, first_base=0), "cds_start", "cds_end", "count")
    rows = rows.with_columns(
        _EXONS.str.replace_all(r"\s|,\s*$", "").str.split(",").cast(pl.List(pl.Int64), strict=False)
    )
    count = pl.col("count")
    readable = pl.all_horizontal(_EXONS.list.len() == count, _EXONS.list.drop_nulls().list.len() == count)
    # knownGene has a protein and an alignment where the extended table has a score and the gene.
    gene = pl.coalesce(
        pl.when(has_leading_column, ~_is_number("first")).then("first"), pl.when(_is_number("score")).then("name2")
    )
    return rows.select(
        *("id", "chrom", "strand", "start", "end", "cds_start", "cds_end"),
        pl.when(readable).then(_EXONS),
        status=pl.when(~readable).then(pl.lit(BAD_EXONS)),
        gene_id=gene,
        gene_name=gene,
    )


def _is_number(column: str) -> pl.Expr:
    return pl.col(column).str.contains(r"^-?\d+(\.\d+)?$")


def _is_of_coding_gene() -> pl.Expr:
    """Whether any of a gene's transcripts has a CDS. The lack of one does not tell a lncRNA from any other RNA."""
    start, end = pl.col("cds_start"), pl.col("cds_end")
    # Converters that know of no CDS may repeat the transcript's ends on every line.
    is_stated = ((start != pl.col("start")) | (end != pl.col("end"))).any()
    alone = pl.when(present(pl.col("gene_id")).is_null()).then(pl.int_range(pl.len()))
    return is_stated & (start < end).any().over("gene_id", "chrom", "strand", alone)


FORMAT = Format("genepred", "linear", recognise, read)
