"""Whether a file's coordinates fit the references: the same assembly, strand and numbering of bases."""

from collections.abc import Callable

import numpy as np
import polars as pl

from rnasift.inputs.annotation import Annotation
from rnasift.inputs.contigs import is_nuclear
from rnasift.inputs.exons import HAS_EXONS, IS_CIRCLE, Exons
from rnasift.inputs.genome import Genome
from rnasift.inputs.source import Source
from rnasift.sequences import Array

_SAMPLE = 500
_ENOUGH_FOR_A_CAUSE = 3  # splice sites fit by chance once in 128
_ENOUGH_FOR_AN_ASSEMBLY = 10
# The two bases before an exon and the two after one, on the genome's forward strand.
_CANONICAL = {"+": ("AGGT", "AGGC"), "-": ("ACCT", "GCCT")}

_START, _END = pl.col("start"), pl.col("end")
_HAS_INTRONS = pl.col("exon_starts").list.len() > 1
# A circle that is given as one block may be a ciRNA, which is a lariat and has no splice site at its ends.
_IS_BACKSPLICE = IS_CIRCLE & (~HAS_EXONS | _HAS_INTRONS)
_MISTAKES = {
    "starts are one too high, as when 1-based positions are read as BED; subtract 1 from them, or set `format`": [
        _START - 1
    ],
    "starts are one too low, as when BED positions are read as 1-based; add 1 to them, or set `format`": [_START + 1],
    "starts and ends are one too high; subtract 1 from both": [_START - 1, _END - 1],
    "starts and ends are one too low; add 1 to both": [_START + 1, _END + 1],
    "ends are one too high; subtract 1 from them": [_END - 1],
    "ends are one too low; add 1 to them": [_END + 1],
    "strands are reversed, as when a caller is told the wrong library type; swap + and -": [
        pl.col("strand").replace({"+": "-", "-": "+"})
    ],
}


def check_coordinates(
    source: Source, intervals: pl.DataFrame, genome: Genome | None, annotation: Annotation | None
) -> None:
    """Stop where the coordinates show a wrong assembly or an off-by-one fault, and report how well they fit."""
    confirmed = False
    if genome:
        confirmed = _check_splice_sites(source, _junctions(intervals.filter(genome.holds())), genome)
    if annotation and not confirmed:
        confirmed = _check_boundaries(source, intervals, annotation)
    if genome and not confirmed:
        check_contig_ends(source, intervals, genome)


def check_contig_ends(source: Source, intervals: pl.DataFrame, genome: Genome) -> None:
    for contig, end in intervals.filter(~genome.holds()).select("chrom", "end").iter_rows():
        if is_nuclear(contig):
            raise source.error(
                f"an interval ends at {contig}:{end:,}, past that contig's {genome.lengths[contig]:,} bases in "
                f"{genome.source.label}, so they seem to be of different assemblies; use files of one assembly"
            )


def _junctions(intervals: pl.DataFrame) -> pl.DataFrame:
    """Pairs of an exon's start and an exon's end that are spliced together: over an intron, or back in a circle."""
    chosen = _sample(intervals.filter(_IS_BACKSPLICE | _HAS_INTRONS))
    exons = Exons(chosen)
    before = exons.before_introns()
    introns = chosen[exons.rows[before]].with_columns(start=exons.starts[before + 1], end=exons.ends[before])
    both = pl.concat([chosen.filter(IS_CIRCLE), introns.filter(~IS_CIRCLE, _START > _END)])
    return _sample(both.select("chrom", "start", "end", "strand").unique(maintain_order=True))


def _check_splice_sites(source: Source, junctions: pl.DataFrame, genome: Genome) -> bool:
    def flanks(table: pl.DataFrame) -> list[str]:
        places = table.select("chrom", "start", "end").rows()
        return [genome.bases(name, start - 2, start) + genome.bases(name, end, end + 2) for name, start, end in places]

    def canonical(table: pl.DataFrame) -> Array:
        strands = table["strand"].fill_null("+-")
        pairs = zip(flanks(table), strands, strict=True)
        return np.array([any(bases in _CANONICAL[strand] for strand in either) for bases, either in pairs], bool)

    junctions = junctions.filter(_START > 2, _END > 0)
    known = junctions.filter(pl.Series(["N" not in bases for bases in flanks(junctions)], dtype=pl.Boolean))
    if known.is_empty():
        return False
    share = _share_that_fits(source, known, canonical, "splice junctions have AG/GT flanks")
    found = f"{share:.0%} of {known.height:,} splice junctions checked have AG/GT flanks in {genome.source.label}"
    if share < 0.2 and known.height >= _ENOUGH_FOR_AN_ASSEMBLY:
        raise source.error(f"only {found}, so they seem to be of different assemblies; use files of one assembly")
    if share < 0.5:
        source.warn(f"Only {found}: check that they are of one assembly.")
    else:
        source.note(f"{found}.")
    return share >= 0.5


def _check_boundaries(source: Source, intervals: pl.DataFrame, annotation: Annotation) -> bool:
    def on_boundaries(table: pl.DataFrame) -> Array:
        stranded = (table.with_columns(pl.col("strand").fill_null(strand)) for strand in "+-")
        return np.isin(np.arange(table.height), np.concatenate([annotation.exon_runs(rows)[0] for rows in stranded]))

    annotated = annotation.contigs.has_contig()
    chosen = _sample(intervals.filter(annotated, ~HAS_EXONS | IS_CIRCLE))
    if chosen.is_empty():
        return False
    share = _share_that_fits(source, chosen, on_boundaries, "intervals lie on annotated exon boundaries")
    if share < 0.02 and chosen.filter(_IS_BACKSPLICE).height >= _ENOUGH_FOR_AN_ASSEMBLY:
        raise source.error(
            f"only {share:.0%} of its circles lie on the annotation's exon boundaries, "
            "so they seem to be of different assemblies; use files of one assembly"
        )
    return share >= 0.5


def _share_that_fits(source: Source, table: pl.DataFrame, fits: Callable[[pl.DataFrame], Array], test: str) -> float:
    """The share of rows that pass a test, after looking for one mistake that would explain the others."""
    passed = fits(table)
    good, others = int(passed.sum()), table.filter(~passed)
    mended = {cause: int(fits(others.with_columns(remedy)).sum()) for cause, remedy in _MISTAKES.items()}
    cause = max(mended, key=mended.__getitem__)
    evidence = f"{good:,} of {table.height:,} {test}, and {mended[cause]:,} more would"
    if mended[cause] >= max(_ENOUGH_FOR_A_CAUSE, 0.1 * table.height) and mended[cause] > 2 * good:
        raise source.error(f"{evidence} with one change: its {cause}")
    if mended[cause] >= max(0.1 * table.height, 2 if good else 1):
        source.warn(f"{evidence} with one change: perhaps some {cause}.")
    return good / table.height


def _sample(table: pl.DataFrame) -> pl.DataFrame:
    return table.gather_every(table.height // _SAMPLE + 1)
