"""CIRCexplorer2's annotated circles: BED12, then reads, type, gene and more."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, located, quantity, sure_if
from rnasift.inputs.formats.bed import BED6, BLOCKS, with_blocks
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    return sure_if(table.looks_like({2: POSITION, 3: POSITION, 13: POSITION, 14: "(?i)circRNA|ciRNA"}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    for rows in table.rows(**BED6, **BLOCKS, reads=13, gene_name=15):
        yield with_blocks(located(table, rows, first_base=0), pl.lit(True)).with_columns(
            # `circular_RNA/<reads>` names no circle in particular.
            id=pl.when(~pl.col("id").str.starts_with("circular_RNA/")).then("id"),
            reads=quantity(pl.col("reads")),
        )


FORMAT = Format("circexplorer2", "circle", recognise, read)
