"""Repeats of an Alu element's size in introns. Size stands in for the name, which many tracks lack."""

import numpy as np
import polars as pl

from rnasift.core.arrays import spread
from rnasift.core.exons import HAS_EXONS, IS_CIRCLE, Exons
from rnasift.inputs.tracks.layers import Layer

IS_ALU_SIZED = (pl.col("end") - pl.col("start")).is_between(270, 325)

_START, _END = pl.col("start"), pl.col("end")
# The whole intron, and the parts near its lower and its upper genomic end.
_WINDOWS: dict[str, list[pl.Expr]] = {"whole": []} | {
    f"{side}_{size // 1000}kb": [bound]
    for size in (1000, 3000)
    for side, bound in (("left", _END.clip(None, _START + size)), ("right", _START.clip(_END - size)))
}
INTRON_ALUS = pl.Struct(dict.fromkeys(_WINDOWS, pl.Int32))


def intron_alus(records: pl.DataFrame, alu_sized: Layer) -> pl.Series:
    """Covered bases for each intron of a linear record, or of a circle's host. Null without exons or a contig."""
    chains = records.select(
        *("chrom", "start", "end"),
        *(pl.when(IS_CIRCLE).then(f"host_{name}").otherwise(name).alias(name) for name in ("exon_starts", "exon_ends")),
    )
    chosen = chains.select(HAS_EXONS & pl.col("chrom").is_not_null()).to_series()
    exons = Exons(chains.filter(chosen))
    before = exons.before_introns()
    introns = exons.table()[before].with_columns(start="end", end=exons.starts[before + 1])
    bases = {name: np.nan_to_num(alu_sized.covered(introns.with_columns(bound))) for name, bound in _WINDOWS.items()}
    lists = (
        pl.DataFrame({"row": exons.rows[before], "intron_alus": pl.DataFrame(bases).to_struct().cast(INTRON_ALUS)})
        .group_by("row", maintain_order=True)
        .agg("intron_alus")
        .drop("row")
    )
    lists = spread(lists, pl.Series(exons.counts > 1)).select(pl.all().fill_null([]))
    return spread(lists, chosen).to_series()
