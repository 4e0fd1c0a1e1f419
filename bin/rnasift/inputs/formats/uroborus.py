"""UROBORUS's table: the interval, then its strand, gene, span, reads and transcript."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, located, quantity, sure_if
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    numbers = dict.fromkeys((2, 3, 6, 7), POSITION)
    return sure_if(len(table.first) == 8 and table.looks_like(numbers | {4: "[-+]", 8: r".*[A-Za-z].*"}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    for rows in table.rows(chrom=1, start=2, end=3, strand=4, gene_name=5, reads=7):
        yield located(table, rows, first_base=0).with_columns(reads=quantity(pl.col("reads")))


FORMAT = Format("uroborus", "circle", recognise, read)
