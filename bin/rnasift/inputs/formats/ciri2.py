"""CIRI2's table, which counts from 1."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, STRAND, Format, Match, located, quantity, sure_if
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    marked = table.header[:1] == ["circRNA_ID"] or table.looks_like({1: r".+:\d+\|\d+"})
    return sure_if(marked and table.looks_like({3: POSITION, 4: POSITION, 11: f"{STRAND}|n/a"}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    for rows in table.rows(id=1, chrom=2, start=3, end=4, reads=5, gene_id=10, strand=11):
        yield located(table, rows, first_base=1).with_columns(
            pl.col("gene_id").str.strip_chars_end(","), reads=quantity(pl.col("reads"))
        )


FORMAT = Format("ciri2", "circle", recognise, read)
