"""Whether a file holds transcripts or circles, where neither the user nor its format says."""

import polars as pl

from rnasift.inputs.opened import References
from rnasift.inputs.references.checks import beyond_chance, fits_after_one_change
from rnasift.inputs.references.splice_sites import backsplice_votes, distinct_places, sample_of
from rnasift.inputs.text.names import CIRCLE_ID
from rnasift.inputs.text.place_ids import is_place
from rnasift.inputs.text.source import Source

_OWN_CIRCLES = ("backsplice.bed", "circle_candidates.fa", "circle_candidates.bed")
_NFCORE_ID = r"^[\w.]+:\d+-\d+:[-+.]\([-+.]\)$"

# Over 40% of circles end in [AC]AG, as exons do at a donor, and under 5% of transcripts and small RNAs.
_DONOR_END = "[AC]AG$"
_SHARE_OF_DONOR_ENDS = 0.25
_ENOUGH_ENDS = 20


def kind_of_intervals(source: Source, intervals: pl.DataFrame, references: References, sign: str | None) -> str | None:
    """What the splice sites and the annotated exons show, or None where they know nothing of the intervals.

    A `sign` of circles, such as their names, makes less evidence enough, and is never overruled without asking.
    """
    chosen = sample_of(distinct_places(intervals), references.genome)
    votes = backsplice_votes(chosen, references.genome, references.annotation)
    decided = votes.filter(pl.col("for") != pl.col("against"))
    circles, others = decided.filter("for").height, decided.filter("against").height
    judged, linear = circles + others, decided.filter("is_linear").height
    found = f"{circles:,} of {judged:,} intervals checked run from a splice acceptor to a donor"
    is_enough = sign and circles > linear and beyond_chance(circles, judged)
    if circles > others or is_enough:
        source.note(f"{found}, so they are circles.")
        return "circle"
    if others and 2 * fits_after_one_change(chosen, references.genome, references.annotation) > judged:
        return "circle"  # whose coordinates are then refused, with the cause
    if sign and 2 * linear > judged:
        raise _in_doubt(source, f"{sign}, but {linear:,} of {judged:,} intervals checked are transcripts or introns;")
    if sign and others:
        raise _in_doubt(source, f"{sign}, but only {found}; if they are circles, check their assembly, and")
    if circles and circles >= min(2, others) and beyond_chance(circles, judged):
        raise _in_doubt(source, f"{found}, as circles do, and the others do not; split the file, or")
    if not judged and votes["for"].any():
        raise _in_doubt(source, "its intervals fit a circle as well as they fit a transcript or an intron;")
    return "linear" if others else None


def kind_of_sequences(source: Source, records: pl.DataFrame, matters: bool) -> str:
    """For FASTA records that cannot be placed. Weak signs of circles are passed over unless the kind `matters`."""
    if records["id"].str.contains(_NFCORE_ID).all():
        return "circle"
    refuse_sign(source, sign_in_names(source, records["id"]))
    ends = records["sequence"].drop_nulls().str.tail(20).unique()  # isoforms and paralogues count once
    donors = int(ends.str.contains(_DONOR_END).sum())
    if matters and len(ends) >= _ENOUGH_ENDS and donors >= _SHARE_OF_DONOR_ENDS * len(ends):
        refuse_sign(source, f"{donors:,} of {len(ends):,} sequences end as an exon does, which few transcripts do")
    if matters and len(ends) < _ENOUGH_ENDS and records.select(is_place(pl.col("id")).all()).item():
        refuse_sign(source, f"the id {records['id'][0]!r} is a position, as the ids of circles often are")
    return "linear"


def sign_in_names(source: Source, ids: pl.Series) -> str | None:
    for name in ids.filter(ids.str.contains(CIRCLE_ID)):
        return f"the id {name!r} names a circle"
    is_own = source.label.removesuffix(".gz").endswith(_OWN_CIRCLES)
    return "rnasift writes circles under this name" if is_own else None


def refuse_sign(source: Source, sign: str | None) -> None:
    if sign:
        raise _in_doubt(source, f"{sign}, but its format also holds transcripts;")


def _in_doubt(source: Source, reason: str) -> Exception:
    return source.error(f"{reason} say which they are with --kind circle or --kind linear, or in the sample sheet")
