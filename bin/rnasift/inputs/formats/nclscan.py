"""NCLscan's `.result`: the donor and the acceptor, each with its contig and strand, then genes and reads."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, Format, Match, between_splice_sites, only_circles, quantity, sure_if
from rnasift.inputs.text.table import Table

# Column 10 adds the read pairs that span the junction without touching it.
_COLUMNS = {"chrom": 1, "donor": 2, "strand": 3, "other_chrom": 4, "acceptor": 5, "other_strand": 6, "reads": 11}


def recognise(table: Table) -> Match:
    return sure_if(table.looks_like({2: POSITION, 3: "[-+]", 5: POSITION, 6: "[-+]"}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    blocks = (
        between_splice_sites(table, rows).with_columns(
            gene_name=pl.when(pl.col("gene") == pl.col("other_gene")).then("gene"), reads=quantity(pl.col("reads"))
        )
        for rows in table.rows(**_COLUMNS, gene=7, other_gene=8)
    )
    return only_circles(table, blocks, "fusions, which are no circles")


FORMAT = Format("nclscan", "circle", recognise, read)
