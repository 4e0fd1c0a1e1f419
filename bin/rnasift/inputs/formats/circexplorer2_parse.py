"""The junctions of `CIRCexplorer2 parse`, named `FUSIONJUNC_<number>/<reads>`. nf-core/circrna keeps those names."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, located, quantity, sure_if
from rnasift.inputs.formats.bed import BED6
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    return sure_if(len(table.first) < 12 and table.looks_like({2: POSITION, 3: POSITION, 4: r"FUSIONJUNC_\d+/\d+"}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    for rows in table.rows(**BED6, score=5):
        yield located(table, rows, first_base=0).with_columns(
            reads=quantity(pl.col("id").str.extract(r"/(\d+)$")),
            # The program itself writes a score of 0 and + on every line, whatever the strand.
            strand=pl.when((pl.col("score") != "0") | (pl.col("strand") != "+")).then("strand"),
        )


FORMAT = Format("circexplorer2_parse", "circle", recognise, read)
