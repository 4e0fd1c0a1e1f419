"""The strands of intervals whose file gives none, or gives strands that its program could not know."""

import polars as pl

from rnasift.core.exons import IS_CIRCLE
from rnasift.inputs.references.annotation import Annotation, only_strand
from rnasift.inputs.references.genome import Genome
from rnasift.inputs.references.splice_sites import distinct_places, exon_fits, introns, sample_of, splice_signals
from rnasift.inputs.text.source import Source

# Without a stranded library half of the strands are wrong. With one, up to a ninth are; with the wrong type, all.
_WRONG_BY_CHANCE = (0.25, 0.7)
_ENOUGH_CIRCLES = 10


def with_strands(
    source: Source, intervals: pl.DataFrame, genome: Genome | None, annotation: Annotation | None
) -> pl.DataFrame:
    """Fill in what the splice sites and the annotation show. The other strands stay unknown."""
    if intervals.select(IS_CIRCLE.all()).item() and (fault := _guessed(intervals, genome, annotation)):
        source.warn(f"{fault}, as from an unstranded library, so its strands are ignored.")
        intervals = intervals.with_columns(strand=pl.lit(None, pl.String))
    lacking = intervals["strand"].is_null()
    if not lacking.any():
        return intervals
    strands = shown_strands(intervals.filter(lacking), genome, annotation)
    if found := strands.count():
        source.note(f"The splice sites or the annotation gave {found:,} of {len(strands):,} missing strands.")
    return intervals.with_columns(intervals["strand"].clone().scatter(lacking.arg_true(), strands))


def shown_strands(intervals: pl.DataFrame, genome: Genome | None, annotation: Annotation | None) -> pl.Series:
    strands = _by_ends(intervals, genome, annotation)
    if not annotation:
        return strands
    # A circle is spliced from its gene's transcript, but a linear interval may be antisense to its gene.
    return intervals.select(pl.coalesce(strands, pl.when(IS_CIRCLE).then(annotation.strands_around(intervals))))[:, 0]


def _guessed(circles: pl.DataFrame, genome: Genome | None, annotation: Annotation | None) -> str | None:
    """What shows that the stated strands say nothing, if anything does."""
    stated = circles.drop_nulls("strand")
    chosen = sample_of(distinct_places(stated), genome)
    is_wrong = (chosen["strand"] != _by_ends(chosen, genome, annotation)).drop_nulls()
    wrong, (fewest, most) = int(is_wrong.sum()), (share * len(is_wrong) for share in _WRONG_BY_CHANCE)
    if (stated["strand"] == "+").all():
        return "It says + on every row, though some circles lie on the minus strand" if wrong > fewest / 2 else None
    if len(is_wrong) >= _ENOUGH_CIRCLES and fewest < wrong < most:
        return f"The splice sites of {wrong:,} of {len(is_wrong):,} circles checked lie on the other strand"
    return None


def _by_ends(intervals: pl.DataFrame, genome: Genome | None, annotation: Annotation | None) -> pl.Series:
    """The strand of a circle's back-splice or a transcript's introns; or else the one on which it fits exons."""
    strands = pl.repeat(None, intervals.height, dtype=pl.String, eager=True)
    if genome:
        rows = intervals.with_row_index("row")
        junctions = pl.concat([rows.filter(IS_CIRCLE), introns(rows.filter(~IS_CIRCLE))])
        signals = junctions.select("row").hstack(splice_signals(junctions, genome)).drop_nulls("signal")
        agreed = signals.unique(["row", "signal"]).unique("row", keep="none").sort("row")
        strands.scatter(agreed["row"], agreed["signal"])
    if annotation:
        strands = strands.fill_null(only_strand(*exon_fits(intervals, annotation)["+", "-"]))
    return strands
