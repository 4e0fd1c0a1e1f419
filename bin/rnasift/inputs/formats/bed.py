"""BED3 to BED12, with any extra columns. After BED12 these may be the gene and its biotype."""

from collections.abc import Iterator

import polars as pl

from rnasift.core.status import BAD_EXONS
from rnasift.inputs.formats.base import POSITION, Format, Match, located, quantity
from rnasift.inputs.text.table import Table

BED6 = {"chrom": 1, "start": 2, "end": 3, "id": 4, "strand": 6}
BLOCKS = {"count": 10, "sizes": 11, "offsets": 12}

_BIOTYPE = r"(?i)coding|rna|gene$|sense|transcript|^pcg$|^tec$|ribozyme|artifact"


def recognise(table: Table) -> Match:
    return Match.MAYBE if table.looks_like({2: POSITION, 3: POSITION}) else Match.NO


def read(table: Table) -> Iterator[pl.DataFrame]:
    gene, biotype = pl.col("gene"), pl.col("biotype")
    for block in table.rows(**BED6 | _named_columns(table), **BLOCKS, thick=7, gene=13, biotype=14):
        rows = located(table, block, first_base=0).with_columns(is_bed12=_is_bed12())
        if len(table.first) >= 12 and rows["is_bed12"].any():
            table.refuse(
                rows, pl.col("offsets").is_null(), "this BED12 line has too few columns; is the file cut short?"
            )
        gene_name = pl.when("is_bed12", gene.cast(pl.Float64, strict=False).is_null()).then(gene)
        yield with_blocks(rows, pl.col("is_bed12")).with_columns(
            gene_id=gene_name,
            gene_name=gene_name,
            biotype=pl.when("is_bed12", biotype.str.contains(_BIOTYPE)).then(biotype),
        )


def with_reads(table: Table) -> Iterator[pl.DataFrame]:
    """BED6 whose score is a number of reads, as several circRNA callers write it."""
    for rows in table.rows(**BED6, reads=5):
        yield located(table, rows, first_base=0).with_columns(reads=quantity(pl.col("reads")))


def with_blocks(rows: pl.DataFrame, has_blocks: pl.Expr) -> pl.DataFrame:
    """Add the exons that columns 10 to 12 describe."""
    count, sizes, offsets = pl.col("count").cast(pl.Float64, strict=False), pl.col("sizes"), pl.col("offsets")
    lists = pl.col("sizes", "offsets").str.replace_all(r"\s|,\s*$|\.0$", "").str.split(",")
    rows = rows.with_columns(has_blocks=has_blocks).with_columns(lists.cast(pl.List(pl.Int64), strict=False))
    whole = [
        (column.list.len() == count) & (column.list.drop_nulls().list.len() == count) for column in (sizes, offsets)
    ]
    readable = pl.col("has_blocks") & pl.all_horizontal(whole).fill_null(False)
    return rows.with_columns(
        pl.when(readable).then(pl.col("sizes", "offsets")).name.keep(),
        status=pl.when("has_blocks", ~readable).then(pl.lit(BAD_EXONS)),
    ).with_columns(exon_starts=offsets + pl.col("start"), exon_ends=offsets + sizes + pl.col("start"))


def _named_columns(table: Table) -> dict[str, int]:
    """A table from a spreadsheet may have a header that puts the name or the strand elsewhere."""
    meanings = {"name": "id", "id": "id", "strand": "strand"}
    return {meanings[name]: at for at, name in enumerate(map(str.lower, table.header), 1) if name in meanings}


def _is_bed12() -> pl.Expr:
    """Tells blocks from six columns of something else, such as counts."""
    count, thick, size = (pl.col(name).cast(pl.Float64, strict=False) for name in ("count", "thick", "sizes"))
    start, end = pl.col("start"), pl.col("end")
    signs = (
        pl.col("sizes").str.contains(r"^\d+,")
        | (thick.is_between(start, end) & (start > 0))
        | ((count == 1) & (size == end - start))
    )
    return ((count > 0) & pl.col("offsets").str.contains(r"^\d") & signs).fill_null(False)


FORMAT = Format("bed", "linear", recognise, read)
