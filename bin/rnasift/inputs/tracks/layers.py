"""How the layers of a track cover a table of intervals, by one run of bedtools for each layer."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.inputs.references.contigs import LONGER_THAN_ANY_CONTIG

_PLACE = ["chrom", "start", "end"]


def require_bedtools() -> None:
    if not shutil.which("bedtools"):
        raise RnasiftError("--repeats and --snps need bedtools, which is not on PATH: install it, or leave them out")


def measure_coverage(blocks: Iterable[pl.DataFrame], intervals: pl.DataFrame, scratch: Path) -> pl.DataFrame:
    """The intervals with each layer's `<layer>_count` of rows that touch them, and `<layer>_bases` that those cover.

    Both are null on a contig where the layer has no rows, and absent if it has none at all.
    """
    codes, layers = _write_layers(blocks, scratch)
    # bedtools is handed short rows, with numbers for contigs, in the track's own order.
    code = pl.col("chrom").replace_strict(codes, default=None, return_dtype=pl.Int64)
    queries = intervals.select(code, "start", "end", row=pl.int_range(pl.len())).drop_nulls().sort("chrom", "start")
    measured = intervals.with_columns(row=pl.int_range(pl.len()))
    for layer, contigs in layers.items():
        counts = _bedtools_coverage(
            queries.filter(pl.col("chrom").is_in(contigs)), scratch / f"{layer}.bed", len(codes)
        )
        counts.columns = ["row", f"{layer}_count", f"{layer}_bases"]
        measured = measured.join(counts, on="row", how="left", maintain_order="left")
    return measured.drop("row")


def _write_layers(blocks: Iterable[pl.DataFrame], scratch: Path) -> tuple[dict[str, int], dict[str, set[int]]]:
    """Write each layer as sorted BED. Returns the contigs' numbers, and those that each layer has rows on."""
    codes: dict[str, int] = {}
    layers: dict[str, set[int]] = {}
    last, in_order = -1, True
    for block in (block for block in blocks if block.height):
        here = {name: codes.setdefault(name, len(codes)) for name in block["chrom"].unique(maintain_order=True)}
        rows = block.with_columns(pl.col("chrom").replace_strict(here, return_dtype=pl.Int64))
        places = rows["chrom"] * LONGER_THAN_ANY_CONTIG + rows["start"]
        in_order, last = in_order and places[0] >= last and places.is_sorted(), places[-1]
        for layer in (layer for layer in rows.drop(_PLACE) if layer.any()):
            members = rows.select(_PLACE).filter(layer)
            layers.setdefault(layer.name, set()).update(members["chrom"].unique())
            with (scratch / f"{layer.name}.bed").open("ab") as file:
                members.write_csv(file, separator="\t", include_header=False)
    for name in () if in_order else layers:
        # `sort` spills to disk, where `bedtools sort` would hold the whole track in memory.
        command = ["sort", "-k1,1n", "-k2,2n", "-S", "200M", "-T", ".", "-o", f"{name}.bed", f"{name}.bed"]
        if subprocess.run(command, cwd=scratch, env=os.environ | {"LC_ALL": "C"}, check=False).returncode:
            raise RnasiftError(f"a track could not be sorted in {scratch}: check the free space there")
    return codes, layers


def _bedtools_coverage(queries: pl.DataFrame, track: Path, contigs: int) -> pl.DataFrame:
    from pybedtools import BedTool
    from pybedtools.helpers import BEDToolsError

    asked, order, answered = (track.with_suffix(suffix) for suffix in (".queries", ".contigs", ".coverage"))
    asked.write_text(queries.write_csv(separator="\t", include_header=False))
    order.write_text("".join(f"{code}\t{LONGER_THAN_ANY_CONTIG}\n" for code in range(contigs)))
    try:
        BedTool(str(asked)).coverage(b=str(track), sorted=True, g=str(order), output=str(answered))
    except BEDToolsError as error:
        raise RnasiftError(f"bedtools coverage failed: {' '.join(error.msg.split())}") from None
    counts = pl.read_csv(
        answered.read_bytes(), separator="\t", has_header=False, columns=[3, 4, 5], raise_if_empty=False
    )
    if counts.height != queries.height:
        raise RnasiftError(f"bedtools measured {counts.height:,} of {queries.height:,} intervals: check the free space")
    return counts
