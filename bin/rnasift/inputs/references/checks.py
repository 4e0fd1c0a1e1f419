"""Whether a file's coordinates fit the references: the same assembly, strand and numbering of bases."""

from collections.abc import Callable

import polars as pl

from rnasift.core.exons import HAS_EXONS, IS_CIRCLE
from rnasift.core.sequences import Array
from rnasift.inputs.references.annotation import Annotation
from rnasift.inputs.references.contigs import is_nuclear
from rnasift.inputs.references.genome import Genome
from rnasift.inputs.references.splice_sites import (
    backsplice_votes,
    distinct_places,
    exon_fits,
    introns,
    sample_of,
    splice_signals,
)
from rnasift.inputs.text.source import Source

_ENOUGH_FOR_A_CAUSE = 3  # splice sites fit by chance once in 128
_ENOUGH_FOR_AN_ASSEMBLY = 10

_START, _END = pl.col("start"), pl.col("end")
_HAS_INTRONS = pl.col("exon_starts").list.len() > 1
# A circle that is given as one block may be a ciRNA, which is a lariat and has no splice site at its ends.
_IS_BACKSPLICE = IS_CIRCLE & (~HAS_EXONS | _HAS_INTRONS)
_SHIFTS = {
    "starts are one too high, as when 1-based positions are read as BED; subtract 1 from them, or check --format": [
        _START - 1
    ],
    "starts are one too low, as when BED positions are read as 1-based; add 1 to them, or check --format": [_START + 1],
    "starts and ends are one too high; subtract 1 from both": [_START - 1, _END - 1],
    "starts and ends are one too low; add 1 to both": [_START + 1, _END + 1],
    "ends are one too high; subtract 1 from them": [_END - 1],
    "ends are one too low; add 1 to them": [_END + 1],
}
_MISTAKES = _SHIFTS | {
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
        confirmed = _check_splice_sites(source, _junctions(intervals.filter(genome.holds()), genome), genome)
    if annotation and not confirmed:
        confirmed = _check_boundaries(source, intervals, annotation)
    if genome and not confirmed:
        check_contig_ends(source, intervals, genome)


def beyond_chance(fitting: int, tested: int) -> bool:
    """Whether so many junctions have splice sites by design. An unfiltered caller's file may have just one in six."""
    return fitting >= min(0.2 * tested, 0.06 * tested + 2)


def check_contig_ends(source: Source, intervals: pl.DataFrame, genome: Genome) -> None:
    for contig, end in intervals.filter(~genome.holds()).select("chrom", "end").iter_rows():
        if is_nuclear(contig):
            raise source.error(
                f"an interval ends at {contig}:{end:,}, past that contig's {genome.lengths[contig]:,} bases in "
                f"{genome.source.label}, so they seem to be of different assemblies; use files of one assembly"
            )


def start_shift(intervals: pl.DataFrame, genome: Genome | None, annotation: Annotation | None) -> int:
    """For formats that count from either 0 or 1: what to add to every start, if far more intervals then fit.

    They fit as back-splices, introns or whole transcripts.
    """
    chosen = sample_of(distinct_places(intervals), genome)
    votes = {shift: backsplice_votes(chosen.with_columns(_START + shift), genome, annotation) for shift in (0, -1, 1)}
    fitting = {shift: int((each["for"] | each["is_linear"]).sum()) for shift, each in votes.items()}
    judged = int((votes[0]["for"] | votes[0]["against"]).sum())
    best = max(fitting, key=fitting.__getitem__)
    return best if fitting[best] > 2 * fitting[0] and beyond_chance(fitting[best], judged) else 0


def fits_after_one_change(intervals: pl.DataFrame, genome: Genome | None, annotation: Annotation | None) -> int:
    """The most of these intervals that one mistake could keep from being back-splices, if too many for chance."""
    counts = (
        int(backsplice_votes(intervals.with_columns(remedy), genome, annotation)["for"].sum())
        for remedy in _SHIFTS.values()
    )
    return most if (most := max(counts)) >= _ENOUGH_FOR_A_CAUSE else 0


def _junctions(intervals: pl.DataFrame, genome: Genome) -> pl.DataFrame:
    """Pairs of an exon's start and an exon's end that are spliced together: over an intron, or back in a circle."""
    chosen = sample_of(intervals.filter(_IS_BACKSPLICE | _HAS_INTRONS), genome)
    both = pl.concat([chosen.filter(IS_CIRCLE), introns(chosen.filter(~IS_CIRCLE)).filter(_START > _END)])
    return sample_of(both.select("chrom", "start", "end", "strand").unique(maintain_order=True), genome)


def _check_splice_sites(source: Source, junctions: pl.DataFrame, genome: Genome) -> bool:
    def canonical(table: pl.DataFrame) -> Array:
        signal = splice_signals(table, genome)["signal"]
        return (signal == table["strand"].fill_null(signal)).fill_null(False).to_numpy()

    known = junctions.filter(splice_signals(junctions, genome)["is_known"])
    if known.is_empty():
        return False
    share = _share_that_fits(source, known, canonical, "splice junctions have AG/GT flanks")
    found = f"{share:.0%} of {known.height:,} splice junctions checked have AG/GT flanks in {genome.source.label}"
    if not beyond_chance(round(share * known.height), known.height) and known.height >= _ENOUGH_FOR_AN_ASSEMBLY:
        raise source.error(f"only {found}, so they seem to be of different assemblies; use files of one assembly")
    if share < 0.5:
        source.warn(f"Only {found}: check that they are of one assembly.")
    else:
        source.note(f"{found}.")
    return share >= 0.5


def _check_boundaries(source: Source, intervals: pl.DataFrame, annotation: Annotation) -> bool:
    def on_boundaries(table: pl.DataFrame) -> Array:
        plus, minus = exon_fits(table, annotation)["+", "-"]
        return ((plus & table["strand"].ne_missing("-")) | (minus & table["strand"].ne_missing("+"))).to_numpy()

    chosen = sample_of(intervals.filter(annotation.contigs.has_contig(), ~HAS_EXONS | IS_CIRCLE))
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
