"""How a track of repeats or SNPs covers a table of intervals: one pass over the track, then bedtools."""

import os
import shutil
import subprocess
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import Path

import polars as pl

from rnasift.errors import RnasiftError
from rnasift.inputs.checks import check_contig_ends
from rnasift.inputs.contigs import contig_key, require_match
from rnasift.inputs.formats.base import POSITION, STRAND, located
from rnasift.inputs.genome import Genome
from rnasift.inputs.table import Table

_ALU_NAME = r"(?i)(^|[/:|])(alu|flam|fram|fam$)"
_BED3 = {"chrom": 1, "start": 2, "end": 3}
_LONGER_THAN_ANY_CONTIG = 2**40

# Readers yield `chrom`, `start`, `end`, and for each layer of the track whether a row belongs to it.


def read_repeats(table: Table) -> Iterator[pl.DataFrame]:
    """The layers `repeat` and `alu`, from UCSC's RepeatMasker table, with or without `bin`, or from BED."""
    columns, is_alu = _BED3 | {"name": 4}, pl.col("name").str.contains(_ALU_NAME)
    for shift in (0, 1):
        if table.looks_like({7 - shift: POSITION, 8 - shift: POSITION, 10 - shift: STRAND, 17 - shift: ".+"}):
            columns = {"chrom": 6 - shift, "start": 7 - shift, "end": 8 - shift, "name": 13 - shift}
            is_alu = pl.col("name") == "Alu"
    for rows in table.rows(**columns):
        yield located(table, rows, first_base=0).select(*_BED3, repeat=True, alu=is_alu.fill_null(False))


def read_snps(table: Table) -> Iterator[pl.DataFrame]:
    """The layer `snp`: the variants of one base, from VCF or BED."""
    if any(comment.startswith("#CHROM\tPOS") for comment in table.comments) or not table.looks_like({3: POSITION}):
        is_snp = (pl.col("ref").str.len_bytes() == 1) & pl.col("alt").str.contains("(?i)(^|,)[ACGT](,|$)")
        for rows in table.rows(chrom=1, position=2, ref=4, alt=5):
            places = table.positions(rows, "position").filter(pl.col("position") > 0)
            yield places.select("chrom", start=pl.col("position") - 1, end="position", snp=is_snp)
    else:
        for rows in table.rows(**_BED3):
            yield located(table, rows, first_base=0).select(*_BED3, snp=pl.col("end") - pl.col("start") == 1)


def measure_coverage(
    table: Table,
    blocks: Iterator[pl.DataFrame],
    intervals: pl.DataFrame,
    contigs: Collection[str],
    genome: Genome | None,
    scratch: Path,
) -> pl.DataFrame:
    """For each interval, each layer's `<layer>_count` of rows that touch it and `<layer>_bases` that they cover.

    Both are null on a contig that the track lacks, and a layer without rows has no columns.
    """
    wanted = set(map(contig_key, intervals["chrom"].unique()))
    codes, layers, extents = _spill(blocks, wanted, scratch)
    names = require_match(table.source, codes, {*contigs, *intervals["chrom"].unique()}, "the other inputs")
    if genome:
        check_contig_ends(table.source, extents.with_columns(pl.col("chrom").replace(names)), genome)

    # bedtools is handed short rows, with numbers for contigs, in the track's own order.
    code = pl.col("chrom").replace_strict({match: codes[name] for name, match in names.items()}, default=None)
    queries = intervals.select(code, "start", "end", row=pl.int_range(pl.len())).drop_nulls().sort("chrom", "start")
    measured = intervals.select(row=pl.int_range(pl.len()))
    for layer, path in layers.items():
        counts = _bedtools_coverage(queries, path, len(codes)).rename(
            {"count": f"{layer}_count", "bases": f"{layer}_bases"}
        )
        measured = measured.join(counts, on="row", how="left", maintain_order="left")
    return measured.drop("row")


def require_bedtools() -> None:
    if not shutil.which("bedtools"):
        raise RnasiftError("--repeats and --snps need bedtools, which is not on PATH: install it, or leave them out")


def _spill(
    blocks: Iterator[pl.DataFrame], wanted: set[str], scratch: Path
) -> tuple[dict[str, int], dict[str, Path], pl.DataFrame]:
    """Write each layer's rows on the wanted contigs as sorted BED. Returns contig codes, files and contig extents."""
    codes: dict[str, int] = {}
    layers: dict[str, Path] = {}
    extents, last, in_order = [], -1, True
    with ExitStack() as stack:
        files = {}
        for block in blocks:
            extents.append(block.group_by("chrom", maintain_order=True).agg(pl.col("end").max()))
            here = {name: codes.setdefault(name, len(codes)) for name in extents[-1]["chrom"]}
            kept = {name: code for name, code in here.items() if contig_key(name) in wanted}
            rows = block.filter(pl.col("chrom").is_in(list(kept)), pl.col("start") < pl.col("end"))
            rows = rows.with_columns(pl.col("chrom").replace_strict(kept, default=None, return_dtype=pl.Int64))
            if rows.height:
                places = rows["chrom"] * _LONGER_THAN_ANY_CONTIG + rows["start"]
                in_order, last = in_order and places[0] >= last and places.is_sorted(), places[-1]
            for layer in block.columns[3:]:
                if block[layer].any() and layer not in layers:
                    layers[layer] = scratch / f"{layer}.bed"
                    files[layer] = stack.enter_context(layers[layer].open("wb"))
                if layer in layers:
                    rows.filter(layer).select(*_BED3).write_csv(files[layer], separator="\t", include_header=False)
    for path in () if in_order else layers.values():
        command = ["sort", "-k1,1n", "-k2,2n", "-S", "200M", "-T", ".", "-o", path.name, path.name]
        if subprocess.run(command, cwd=scratch, env=os.environ | {"LC_ALL": "C"}, check=False).returncode:
            raise RnasiftError(f"a track could not be sorted in {scratch}: check the free space there")
    return codes, layers, pl.concat(extents)


def _bedtools_coverage(queries: pl.DataFrame, track: Path, contigs: int) -> pl.DataFrame:
    from pybedtools import BedTool
    from pybedtools.helpers import BEDToolsError

    if queries.is_empty() or not track.stat().st_size:
        return queries.select("row", count=0, bases=0).head(queries.height)
    asked, order, answered = (track.with_suffix(suffix) for suffix in (".queries", ".contigs", ".coverage"))
    queries.write_csv(asked, separator="\t", include_header=False)
    order.write_text("".join(f"{code}\t{_LONGER_THAN_ANY_CONTIG}\n" for code in range(contigs)))
    try:
        BedTool(str(asked)).coverage(b=str(track), sorted=True, g=str(order), output=str(answered))
    except BEDToolsError as error:
        raise RnasiftError(f"bedtools coverage failed: {' '.join(error.msg.split())}") from None
    with answered.open("rb") as file:
        counts = pl.read_csv(file, separator="\t", has_header=False, columns=[3, 4, 5], raise_if_empty=False)
    if counts.height != queries.height:
        raise RnasiftError(f"bedtools measured {counts.height:,} of {queries.height:,} intervals: check the free space")
    return counts.rename(dict(zip(counts.columns, ("row", "count", "bases"), strict=True)))
