"""Tracks of repeats and SNPs, streamed as `chrom`, `start`, `end` and, for each layer, whether a row is in it."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.inputs.formats.base import POSITION, STRAND, located
from rnasift.inputs.references.checks import check_contig_ends
from rnasift.inputs.references.contigs import Contigs, match_names, refuse_unmatched, require_match
from rnasift.inputs.references.genome import Genome
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table

OTHER_INPUTS = "the other inputs"

_BED3 = {"chrom": 1, "start": 2, "end": 3}
_BED = {2: POSITION, 3: POSITION}
_VCF = {2: POSITION, 4: "(?i)[ACGTN]+"}
_SNP_FORMATS = "--snps takes VCF, or BED"
_CHROMOSOME = re.compile(r"(?i)(chr)?(\d+|[xy]|mt?)")
# How the lines of a `.out` start that hold no repeat. They recur in files that were joined.
_OUT_REMARKS = ["SW", "bit", "score", "There"]


class _RepeatLayout(NamedTuple):
    patterns: dict[int, str]
    columns: dict[str, int]
    first_base: int
    alu: str  # a pattern for the `name` of an Alu element


def _ucsc_layout(chrom: int) -> _RepeatLayout:
    patterns = {chrom + 1: POSITION, chrom + 2: POSITION, chrom + 4: STRAND, chrom + 11: ".+"}
    return _RepeatLayout(
        patterns, {"chrom": chrom, "start": chrom + 1, "end": chrom + 2, "name": chrom + 7}, 0, "^Alu$"
    )


_REPEAT_LAYOUTS = (
    _RepeatLayout(
        {6: POSITION, 7: POSITION, 9: "[+C]", 12: r"[-(]?\d+\)?"},
        {"score": 1, "chrom": 5, "start": 6, "end": 7, "name": 11},
        first_base=1,
        alu="/Alu$",
    ),
    _ucsc_layout(chrom=5),
    _ucsc_layout(chrom=6),
    _RepeatLayout(_BED, _BED3 | {"name": 4}, first_base=0, alu=r"(?i)(^|[/:|])(alu|flam|fram|fam$)"),
)


def read_repeats(table: Table) -> Iterator[pl.DataFrame]:
    """The layers `repeat` and `alu`, from RepeatMasker's `.out`, UCSC's table of it, with or without `bin`, or BED."""
    layout = next((layout for layout in _REPEAT_LAYOUTS if table.looks_like(layout.patterns)), None)
    if not layout:
        raise _wrong_format(table, "--repeats takes BED, RepeatMasker's .out, or UCSC's RepeatMasker table")
    is_alu = pl.col("name").str.contains(layout.alu).fill_null(False)
    for rows in table.rows(**layout.columns):
        if "score" in rows.columns:
            rows = rows.filter(~pl.col("score").is_in(_OUT_REMARKS))
        yield located(table, rows, layout.first_base).select(*_BED3, repeat=True, alu=is_alu)


def read_snps(table: Table) -> Iterator[pl.DataFrame]:
    """The layer `snp`: the variants of one base, from VCF or BED."""
    is_declared = any(comment.startswith("#CHROM\tPOS") for comment in table.comments)
    if is_declared or (table.looks_like(_VCF) and not table.looks_like(_BED)):
        return _read_vcf(table)
    if table.looks_like(_BED):
        return _read_snp_bed(table)
    raise _wrong_format(table, _SNP_FORMATS)


def _read_vcf(table: Table) -> Iterator[pl.DataFrame]:
    is_snp = (pl.col("ref").str.len_bytes() == 1) & pl.col("alt").str.contains("(?i)(^|,)[ACGT](,|$)")
    for rows in table.rows(chrom=1, position=2, ref=4, alt=5):
        places = table.positions(rows, "position").filter(pl.col("position") > 0)
        yield places.select("chrom", start=pl.col("position") - 1, end="position", snp=is_snp)


def _read_snp_bed(table: Table) -> Iterator[pl.DataFrame]:
    has_snps = False
    for rows in table.rows(**_BED3):
        places = located(table, rows, first_base=0).select(*_BED3, snp=pl.col("end") - pl.col("start") == 1)
        has_snps = has_snps or places["snp"].any()
        if places.height and not has_snps:
            raise table.source.error(
                f"none of its first {places.height:,} intervals is one base long; {_SNP_FORMATS} with 0-based starts"
            )
        yield places


def _wrong_format(table: Table, remedy: str) -> RnasiftError:
    return table.source.error(
        f"{' '.join(table.first)[:60]!r} is not in the track's format; {remedy}", table.first_line
    )


def check_first_contigs(source: Source, blocks: Iterable[pl.DataFrame], known: Contigs, genome: Genome | None) -> None:
    """Refuse a track of other contigs or another assembly, and read no more of it than it takes to tell."""
    extents: dict[str, int] = {}
    has_chromosomes = any(map(_CHROMOSOME.fullmatch, known))
    for block in blocks:
        here = _extents(block)
        if names := match_names(here, known):
            _check_extents(source, here, names, genome)
            return
        # A long track may well start with a chromosome that the references lack.
        if has_chromosomes and any(map(_CHROMOSOME.fullmatch, extents)):
            return
        extents |= here
    refuse_unmatched(source, extents, known, OTHER_INPUTS)


def on_contigs(
    source: Source,
    blocks: Iterable[pl.DataFrame],
    wanted: Collection[str],
    known: Contigs,
    genome: Genome | None,
) -> Iterator[pl.DataFrame]:
    """A track's rows on the wanted contigs, under their known names. The other rows still show a wrong assembly."""
    extents: dict[str, int] = {}
    names: dict[str, str] = {}
    for block in blocks:
        here = _extents(block)
        names |= match_names(here, known)
        extents |= {name: max(end, extents.get(name, 0)) for name, end in here.items()}
        if kept := {name: names[name] for name in here if names.get(name) in wanted}:
            renamed = block.with_columns(pl.col("chrom").replace_strict(kept, default=None))
            yield renamed.filter(pl.col("chrom").is_not_null(), pl.col("start") < pl.col("end"))
    require_match(source, extents, known, OTHER_INPUTS)
    _check_extents(source, extents, names, genome)


def _extents(block: pl.DataFrame) -> dict[str, int]:
    return dict(block.group_by("chrom", maintain_order=True).agg(pl.col("end").max()).rows())


def _check_extents(source: Source, extents: dict[str, int], names: dict[str, str], genome: Genome | None) -> None:
    if genome and names:
        ends = pl.DataFrame({"chrom": list(map(names.get, extents)), "end": list(extents.values())})
        check_contig_ends(source, ends, genome)
