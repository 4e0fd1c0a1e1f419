"""A list of circles by ids that are coordinates, with any other columns after them."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import Format, Match, in_order, quantity
from rnasift.inputs.text.place_ids import PLACE_ID, is_place, place_in
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    return Match.LIKELY if table.looks_like({1: PLACE_ID}) else Match.NO


def read(table: Table) -> Iterator[pl.DataFrame]:
    # A lone second column without a heading is a strand, or else the reads.
    second = {"strand": 2} if table.looks_like({2: "[-+.]"}) else {"reads": 2}
    columns = second if len(table.first) == 2 and not table.headings() else {}
    if "strand" in (headings := [name.lower() for name in table.headings()]):
        columns["strand"] = headings.index("strand") + 1
    if "reads" not in columns and any(field.isdigit() for field in table.first[1:]):
        table.source.note(
            "Its columns of numbers go unread. If they hold reads, head each by its sample's name, "
            "and give --format count_matrix."
        )
    for rows in table.rows(id=1, **columns):
        yield placed_by_id(table, rows).with_columns(quantity(pl.col("^reads$")))


def placed_by_id(table: Table, rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with the coordinates that their ids hold. A `strand` column wins over the id's."""
    unplaced = ~is_place(pl.col("id")).fill_null(False)
    table.refuse(rows, unplaced, "the id is not a position, such as chr1:100|200; mend or remove the line")
    place = place_in(pl.col("id"))
    return in_order(table, rows.with_columns(**place | {"strand": pl.coalesce("^strand$", place["strand"])}))


FORMAT = Format("id_list", "either", recognise, read, numbering_varies=True)
