"""find_circ's junctions, of which the linear ones are no records."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, located, quantity, sure_if
from rnasift.inputs.formats.bed import BED6
from rnasift.inputs.table import Table


def recognise(table: Table) -> Match:
    return sure_if(table.looks_like({2: POSITION, 3: POSITION}) and _category_column(table) is not None)


def read(table: Table) -> Iterator[pl.DataFrame]:
    linear, category = 0, pl.col("category")
    for rows in table.rows(**BED6, reads=5, category=_category_column(table) or 18):
        unlabelled = ~category.str.contains("CIRCULAR|LINEAR").fill_null(False)
        table.refuse(rows, unlabelled, "the last column says neither CIRCULAR nor LINEAR; is this find_circ's output?")
        circles = rows.filter(category.str.contains("CIRCULAR"))
        linear += rows.height - circles.height
        yield located(table, circles, first_base=0).with_columns(reads=quantity(pl.col("reads")))
    if linear:
        table.source.note(f"Left out {linear:,} junctions that find_circ marks LINEAR.")


def _category_column(table: Table) -> int | None:
    return next((column for column in (18, 19) if table.looks_like({column: r".*\b(CIRCULAR|LINEAR)\b.*"})), None)


FORMAT = Format("find_circ", "circle", recognise, read)
