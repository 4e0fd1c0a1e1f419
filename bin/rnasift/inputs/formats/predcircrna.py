"""PredcircRNA's BED, with the strand before the name."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, located
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    if not table.looks_like({2: POSITION, 3: POSITION, 4: "[-+]"}):
        return Match.NO
    return Match.MAYBE if table.looks_like({6: "[-+]"}) else Match.LIKELY


def read(table: Table) -> Iterator[pl.DataFrame]:
    for rows in table.rows(chrom=1, start=2, end=3, strand=4, id=5):
        yield located(table, rows, first_base=0)


FORMAT = Format("predcircrna", "circle", recognise, read)
