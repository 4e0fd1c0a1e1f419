"""KNIFE's reports, whose ids hold the junction: `chr|gene:position|gene:position|type|strand`."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import Format, Match, located, only_circles, quantity, sure_if
from rnasift.inputs.text.table import Table

_JUNCTION = r"^([^|]+)\|([^|]*):(\d+)\|([^|]*):(\d+)\|(rev|dup|reg)\|([-+])$"
_PARTS = ["chrom", "gene", "one", "other_gene", "other", "type", "strand"]
_READS = ("total_reads", "numreads", "circ")  # in its combined, GLM and naive reports


def recognise(table: Table) -> Match:
    return sure_if(table.looks_like({1: _JUNCTION}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    return only_circles(table, _junctions(table), "junctions that KNIFE marks as linear")


def _junctions(table: Table) -> Iterator[pl.DataFrame]:
    headings = [name.lower() for name in table.headings()]
    without_header = 6 if len(table.first) == 6 else 2
    reads = next((headings.index(name) + 1 for name in _READS if name in headings), without_header)
    ends = [pl.col(name).cast(pl.Int64, strict=False) for name in ("one", "other")]
    for block in table.rows(id=1, reads=reads):
        rows = block.hstack(block["id"].str.extract_groups(_JUNCTION).struct.rename_fields(_PARTS).struct.unnest())
        table.refuse(rows, pl.col("chrom").is_null(), "this is not one of KNIFE's junctions; mend or remove the line")
        rows = rows.with_columns(
            start=pl.min_horizontal(ends).cast(pl.String),
            end=pl.max_horizontal(ends).cast(pl.String),
            gene_name=pl.when(pl.col("gene") == pl.col("other_gene")).then("gene"),
            reads=quantity(pl.col("reads")),
            is_circle=pl.col("type") != "reg",
        )
        yield located(table, rows, first_base=0)


# Its junction indexes were built from annotations of either numbering.
FORMAT = Format("knife", "circle", recognise, read, numbering_varies=True)
