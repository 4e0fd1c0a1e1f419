"""What the genome and the annotation say of the two ends of an interval: do they meet as a back-splice does?"""

import numpy as np
import polars as pl

from rnasift.core.exons import Exons
from rnasift.inputs.references.annotation import Annotation
from rnasift.inputs.references.genome import Genome

# The two bases before an exon and the two after one, on the genome's forward strand.
_STRAND_OF_FLANKS = {"AGGT": "+", "AGGC": "+", "ACCT": "-", "GCCT": "-"}
_INTRON_ENDS = ["GTAG", "CTAC"]
_SAMPLE = 500

_PLACE = ["chrom", "start", "end"]
_START, _END = pl.col("start"), pl.col("end")


def distinct_places(intervals: pl.DataFrame) -> pl.DataFrame:
    """A place is evidence once, however many samples or isoforms share it."""
    return intervals.unique([*_PLACE, "strand"], keep="first", maintain_order=True)


def sample_of(intervals: pl.DataFrame, genome: Genome | None = None, size: int = _SAMPLE) -> pl.DataFrame:
    """Rows from all through a table: enough to measure a share, and few enough to cost nothing.

    Of a genome that is mostly masked or missing, it takes more, so that enough lie in known sequence.
    """
    chosen = intervals.gather_every(intervals.height // size + 1)
    if genome and intervals.height > size and splice_signals(chosen, genome)["is_known"].count() < size / 4:
        return sample_of(intervals, size=10 * size)
    return chosen


def introns(intervals: pl.DataFrame) -> pl.DataFrame:
    """Each intron as a junction: its row again, with the `start` of the exon after it and the `end` of that before."""
    exons = Exons(intervals)
    before = exons.before_introns()
    return intervals[exons.rows[before]].with_columns(start=exons.starts[before + 1], end=exons.ends[before])


def splice_signals(junctions: pl.DataFrame, genome: Genome) -> pl.DataFrame:
    """The bases about each `start` and `end`, as three columns that are null where the genome lacks them.

    `is_known` is true; `signal` is the strand on which they are an acceptor and a donor; `is_intron` says that the
    bases between them begin and end as an intron does.
    """
    readable = junctions.select(_PLACE).filter(genome.holds(), _START >= 2, _END >= 2).unique().sort(_PLACE)
    read = readable.with_columns(
        pl.Series(name, [genome.bases(chrom, at - 2, at + 2) for chrom, at in readable["chrom", end].rows()], pl.String)
        for name, end in (("left", "start"), ("right", "end"))
    )
    left, right = pl.col("left").str, pl.col("right").str
    flanks = left.head(2) + right.slice(2)
    signals = read.filter(~flanks.str.contains("N")).select(
        *_PLACE,
        is_known=True,
        signal=flanks.replace_strict(_STRAND_OF_FLANKS, default=None, return_dtype=pl.String),
        is_intron=(left.slice(2) + right.head(2)).is_in(_INTRON_ENDS),
    )
    return junctions.select(_PLACE).join(signals, on=_PLACE, how="left", maintain_order="left").drop(_PLACE)


def exon_fits(intervals: pl.DataFrame, annotation: Annotation) -> pl.DataFrame:
    """Whether each interval has the ends of a run of annotated exons, whatever strand it states.

    `+` and `-` say on which strands. `inner` is a run with an intron on both sides, and `whole` an entire transcript.
    """
    fits = {name: np.zeros(intervals.height, bool) for name in ("+", "-", "inner", "whole")}
    places = intervals.select(_PLACE)
    for strand in "+-":
        for runs in annotation.exon_runs(places.with_columns(strand=pl.lit(strand))):
            rows, before, after = (runs[name].to_numpy() for name in ("row", "before", "after"))
            fits[strand][rows] = True
            fits["inner"][rows[(before > 0) & (after > 0)]] = True
            fits["whole"][rows[before + after == 0]] = True
    return pl.DataFrame(fits)


def backsplice_votes(intervals: pl.DataFrame, genome: Genome | None, annotation: Annotation | None) -> pl.DataFrame:
    """For each interval, whether the references speak `for` a circle and whether they speak `against` one.

    Both hold for an interval that could be two things, and neither for one of which they know nothing.
    `is_linear` marks a whole transcript or an intron.
    """
    known = spliced = intron = annotated = inner = whole = pl.repeat(False, intervals.height, eager=True)
    if genome:
        signals = splice_signals(intervals, genome).fill_null(False)
        known, spliced, intron = signals["is_known"], signals["signal"].is_not_null(), signals["is_intron"]
    if annotation:
        annotated = intervals.select(annotation.contigs.has_contig()).to_series()
        inner, whole = exon_fits(intervals, annotation)["inner", "whole"]
    circular = spliced | inner
    # Exons often end in AG and start with GT, so many introns lie between what look like splice sites.
    is_linear = whole | (intron & ~inner)
    against = is_linear | ((known | annotated) & ~circular)
    return pl.DataFrame({"for": circular, "against": against, "is_linear": is_linear})
