"""The BED files of nf-core/circrna: reads in column 5, and after column 6 a type and a gene, not blocks."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, located, quantity, sure_if
from rnasift.inputs.formats.bed import BED6
from rnasift.inputs.text.table import Table

_TYPE = r"(?i)(\w+-)?ci(rc)?RNA"


def recognise(table: Table) -> Match:
    marked = table.looks_like({4: r".+:\d+-\d+:[-+.]"}) or table.looks_like({7: _TYPE})
    return sure_if(marked and len(table.first) < 12 and table.looks_like({2: POSITION, 3: POSITION}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    gene = {"gene_id": 8} if table.looks_like({7: _TYPE}) else {}
    for rows in table.rows(**BED6, reads=5, **gene):
        # Its merged files put 0 where they have no count.
        yield located(table, rows, first_base=0).with_columns(reads=quantity(pl.col("reads")).replace(0, None))


FORMAT = Format("nfcore_circrna", "circle", recognise, read)
