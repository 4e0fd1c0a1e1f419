"""CIRIquant's GTF of `circRNA` lines, and its BED, which counts from 1 as well."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import Format, Match, located, quantity, sure_if
from rnasift.inputs.formats.bed import BED6
from rnasift.inputs.formats.gtf import COLUMNS, attribute, has_nine_columns
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    is_bed = table.field(4) == f"{table.field(1)}:{table.field(2)}|{table.field(3)}"
    return sure_if(is_bed or table.looks_like({3: "circRNA", 9: r".*\bcirc_id .*"}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    if not has_nine_columns(table):
        yield from (located(table, rows, first_base=1) for rows in table.rows(**BED6))
        return
    for rows in table.rows(**COLUMNS):
        yield located(table, rows, first_base=1).with_columns(
            id=attribute("circ_id"),
            reads=quantity(attribute("bsj")),
            gene_id=attribute("gene_id"),
            gene_name=attribute("gene_name"),
            # A circle in two genes lists both biotypes, and has neither.
            biotype=attribute("gene_type").str.extract("^[^,]+$", 0),
        )


FORMAT = Format("ciriquant", "circle", recognise, read)
