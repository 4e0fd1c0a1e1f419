"""The BED files of nf-core/circrna: reads in column 5, and after column 6 a type and a gene, not blocks."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, located, quantity, sure_if
from rnasift.inputs.formats.bed import BED6
from rnasift.inputs.table import Table


def recognise(table: Table) -> Match:
    marked = table.looks_like({4: r".+:\d+-\d+:[-+.]"}) or table.looks_like({7: r"(?i)(\w+-)?ci(rc)?RNA"})
    return sure_if(marked and len(table.first) in (6, 10, 11) and table.looks_like({2: POSITION, 3: POSITION}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    for rows in table.rows(**BED6, reads=5, gene_id=8):
        # Its merged files put 0 where they have no count.
        yield located(table, rows, first_base=0).with_columns(reads=quantity(pl.col("reads")).replace(0, None))


FORMAT = Format("nfcore_circrna", "circle", recognise, read)
