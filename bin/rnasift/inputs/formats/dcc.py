"""`CircCoordinates` of DCC and circtools, which looks like BED but counts from 1."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, located
from rnasift.inputs.text.table import Table

_REGION = "(exon|intron|intergenic)"


def recognise(table: Table) -> Match:
    if not table.looks_like({2: POSITION, 3: POSITION}):
        return Match.NO
    if "junctiontype" in map(str.lower, table.header) or table.looks_like({5: r"-?\d", 7: f"{_REGION}-{_REGION}"}):
        return Match.SURE
    return Match.MAYBE if table.header[:3] == ["Chr", "Start", "End"] else Match.NO


def read(table: Table) -> Iterator[pl.DataFrame]:
    for rows in table.rows(chrom=1, start=2, end=3, gene_name=4, strand=6):
        yield located(table, rows, first_base=1)


FORMAT = Format("dcc", "circle", recognise, read)
