"""MapSplice's `circular_RNAs.txt`: both contigs, the donor, the acceptor, a name, the reads and both strands."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, between_splice_sites, only_circles, quantity, sure_if
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    return sure_if(table.looks_like({1: ".+~.+", 2: POSITION, 3: POSITION, 6: "[-+]{2}"}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    contigs, strands = pl.col("contigs").str.split_exact("~", 1).struct, pl.col("strands").str
    blocks = (
        rows.with_columns(
            chrom=contigs[0],
            other_chrom=contigs[1],
            strand=strands.head(1),
            other_strand=strands.tail(1),
            reads=quantity(pl.col("reads")),
        )
        for rows in table.rows(contigs=1, donor=2, acceptor=3, id=4, reads=5, strands=6)
    )
    return only_circles(table, (between_splice_sites(table, rows) for rows in blocks), "fusions, which are no circles")


FORMAT = Format("mapsplice", "circle", recognise, read)
