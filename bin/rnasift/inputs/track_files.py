"""Tracks of repeats and SNPs, streamed as `chrom`, `start`, `end` and, for each layer, whether a row is in it."""

from collections.abc import Collection, Iterable, Iterator

import polars as pl

from rnasift.inputs.checks import check_contig_ends
from rnasift.inputs.contigs import match_names, require_match
from rnasift.inputs.formats.base import POSITION, STRAND, located
from rnasift.inputs.genome import Genome
from rnasift.inputs.source import Source
from rnasift.inputs.table import Table

_ALU_NAME = r"(?i)(^|[/:|])(alu|flam|fram|fam$)"
_BED3 = {"chrom": 1, "start": 2, "end": 3}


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


def on_contigs(
    source: Source,
    blocks: Iterable[pl.DataFrame],
    wanted: Collection[str],
    known: Collection[str],
    genome: Genome | None,
) -> Iterator[pl.DataFrame]:
    """A track's rows on the wanted contigs, under their known names. The other rows still show a wrong assembly."""
    extents: dict[str, int] = {}
    names: dict[str, str] = {}
    for block in blocks:
        here = dict(block.group_by("chrom", maintain_order=True).agg(pl.col("end").max()).rows())
        if here.keys() - extents.keys():
            names |= match_names(here, known)
        extents |= {name: max(end, extents.get(name, 0)) for name, end in here.items()}
        if kept := {name: names[name] for name in here if names.get(name) in wanted}:
            renamed = block.with_columns(pl.col("chrom").replace_strict(kept, default=None))
            yield renamed.filter(pl.col("chrom").is_not_null(), pl.col("start") < pl.col("end"))
    require_match(source, extents, known, "the other inputs")
    if genome:
        ends = pl.DataFrame({"chrom": list(map(names.get, extents)), "end": list(extents.values())})
        check_contig_ends(source, ends, genome)
