"""find_circ's junctions, in 17 to 22 columns. The linear ones are no records."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, located, only_circles, quantity, sure_if
from rnasift.inputs.formats.bed import BED6
from rnasift.inputs.text.table import Table

_CATEGORY = r"\b(CIRCULAR|LINEAR)\b"
_NAME = r"(circ|norm|lin)_\d+$"  # all that tells the two apart, in the layouts without a category


def recognise(table: Table) -> Match:
    is_named = len(table.first) >= 17 and table.looks_like({4: f".*{_NAME}", 7: POSITION, 9: POSITION, 10: POSITION})
    return sure_if(table.looks_like({2: POSITION, 3: POSITION}) and (is_named or _category_column(table) is not None))


def read(table: Table) -> Iterator[pl.DataFrame]:
    return only_circles(table, _junctions(table), "junctions that find_circ marks as linear")


def _junctions(table: Table) -> Iterator[pl.DataFrame]:
    column = _category_column(table)
    mark = pl.col("mark").str.extract(_CATEGORY if column else _NAME)
    for rows in table.rows(**BED6, reads=5, mark=column or BED6["id"]):
        table.refuse(rows, mark.is_null(), "the junction is marked neither circular nor linear; is this find_circ's?")
        yield located(table, rows, first_base=0).with_columns(
            reads=quantity(pl.col("reads")), is_circle=mark.is_in(["CIRCULAR", "circ"])
        )


def _category_column(table: Table) -> int | None:
    return next((column for column in range(17, 23) if table.looks_like({column: f".*{_CATEGORY}.*"})), None)


FORMAT = Format("find_circ", "circle", recognise, read)
