"""What the annotation says of a record: its transcript, exons and gene."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import polars as pl

from rnasift.core.arrays import first_for_each_row
from rnasift.core.exons import HAS_EXONS, IS_CIRCLE, Exons
from rnasift.inputs.references.annotation import GENE_COLUMNS, PLACE_COLUMNS, Annotation
from rnasift.inputs.text.tails import is_tail

_ENDS = ["chrom", "start", "end", "strand"]
_RUN = ("transcript", "first", "count", "before", "after")


def resolve_intervals(intervals: pl.DataFrame, annotation: Annotation) -> pl.DataFrame:
    """Give exons to intervals that have none and whose ends lie on exon boundaries of one same-strand transcript.

    Adds that `transcript`'s row and, where the record is a run of its exons, the record's `offset` in its sequence.
    """
    chosen = first_for_each_row(_best_runs(intervals, annotation), intervals.height)
    host = annotation.transcripts.select(pl.all().gather(chosen["transcript"]))
    first, count = (pl.lit(chosen[name].fill_null(0)) for name in ("first", "count"))
    run = host.select(pl.col("exon_starts", "exon_ends").list.slice(first, count))
    resolved = intervals.with_columns(
        *(pl.coalesce(exons.name, exons) for exons in run),
        *chosen.select("transcript", "offset", "tied_transcripts"),
        transcript_id=host["id"],
    )
    return _with_gene(resolved, annotation, chosen["transcript"].fill_null(_closest_genes(resolved, annotation)))


def join_sequences(records: pl.DataFrame, annotation: Annotation) -> pl.DataFrame:
    """Give FASTA records the gene of the transcript that their id names, and its place where the lengths agree.

    Adds what each was `joined` as: `exons`, an unspliced `span`, a `gene` alone, one of an `other_length`, or null.
    A record may be longer by a tail. Its `polya_tail` is then that excess alone, as the genome has any A's before it.
    """
    rows, transcripts = annotation.named(records["id"])
    named = annotation.transcripts.select(pl.col("id", "length", "start", "end").gather(transcripts))
    lengths = records["length"].gather(rows)
    excess = pl.lit(records["sequence"].gather(rows).str.slice(named["length"]))
    spliced = pl.col("spliced")
    fitting = spliced | pl.col("unspliced")
    pairs = pl.DataFrame(
        {
            "row": rows,
            "transcript": transcripts,
            "spliced": (lengths >= named["length"]) & pl.select(is_tail(excess).fill_null(False)).to_series(),
            "excess": lengths - named["length"],
            "unspliced": named["end"] - named["start"] == lengths,
            "same_version": named["id"] == records["id"].gather(rows),
        }
    )
    ties = pl.when(spliced).then(spliced.sum().over("row")).otherwise(fitting.sum().over("row"))
    ranked = pairs.with_columns(tied_transcripts=ties).sort(
        "row", ~spliced, ~fitting, ~pl.col("same_version"), pl.col("excess") * spliced, "transcript"
    )
    chosen = first_for_each_row(ranked, records.height).hstack([records["kind"]])
    placed = chosen.select(
        pl.when(fitting, ~IS_CIRCLE).then(pl.col("transcript", "tied_transcripts")),
        polya_tail=pl.when(fitting, ~IS_CIRCLE).then(pl.col("excess") * spliced).otherwise(records["polya_tail"]),
        joined=pl.when(pl.col("transcript").is_not_null()).then(
            pl.when(IS_CIRCLE)
            .then(pl.lit("gene"))
            .when(spliced)
            .then(pl.lit("exons"))
            .when(fitting)
            .then(pl.lit("span"))
            .otherwise(pl.lit("other_length"))
        ),
    )
    place = annotation.transcripts.select(pl.col(*PLACE_COLUMNS, "id").gather(placed["transcript"]))
    joined = records.with_columns(*place.rename({"id": "transcript_id"}), *placed.drop("transcript"))
    return _with_gene(joined, annotation, chosen["transcript"]).with_columns(
        pl.when(joined="exons").then(pl.col("exon_starts", "exon_ends")),
        evidence=pl.when(pl.col("joined").is_in(["exons", "span"])).then("joined").otherwise("evidence"),
    )


def _best_runs(intervals: pl.DataFrame, annotation: Annotation) -> pl.DataFrame:
    """For each `row` that has one, in order, the run of annotated exons that it is most likely to be."""
    own = Exons(intervals)
    sought = (
        intervals.with_row_index("row")
        .with_columns(chain=pl.when(HAS_EXONS).then(own.fingerprint(own.firsts, own.lasts)))
        .filter(pl.col("status").is_null(), pl.col("strand").is_not_null())
    )
    places = sought.select(_ENDS).unique().with_row_index("place")
    sought = sought.join(places, on=_ENDS).select("row", "place", "id", "kind", "chain", "strand")
    found = pl.concat(
        best for runs in annotation.exon_runs(places) for best in _by_tier(sought, _ranked(runs, annotation))
    )
    before = pl.when(strand="-").then("after").otherwise("before")
    return found.sort("row").with_columns(offset=pl.when("is_run").then(before))


def _ranked(runs: pl.DataFrame, annotation: Annotation) -> pl.DataFrame:
    """Runs that fit a record equally well come in this order."""
    host = annotation.transcripts.select(pl.col("id", "length", "has_sequence").gather(runs["transcript"]))
    before, after = pl.col("before"), pl.col("after")
    return (
        runs.with_columns(*host, place=pl.col("row").cast(pl.get_index_type()), whole=before + after == 0)
        .drop("row")
        .sort(~pl.col("has_sequence"), (before == 0) | (after == 0), -pl.col("length"), "id", "transcript")
    )


def _by_tier(sought: pl.DataFrame, runs: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Each record's first run of the best tier that has any. Records meet groups of runs, and never each run."""
    for same_exons, namesake, whole in product((True, False), repeat=3):
        # A transcript is what its own exons say. A circle may skip an exon of its host, and is never all of it.
        if same_exons:
            eligible = pl.col("chain").is_not_null() & ~(IS_CIRCLE & (namesake or whole))
        else:
            eligible = pl.when(IS_CIRCLE).then(not (namesake or whole)).otherwise(pl.col("chain").is_null())
        rows = sought.filter(eligible)
        if rows.is_empty() and (same_exons or namesake or whole):
            continue
        keys = ["place", *["chain"] * same_exons, *["id"] * namesake]
        groups = (runs.filter("whole") if whole else runs).group_by(keys)
        firsts = groups.agg(pl.col(_RUN).first(), tied_transcripts=pl.len())
        matched = rows.join(firsts, on=keys).with_columns(is_run=pl.col("chain").is_null() | same_exons)
        yield matched.select("row", "strand", "is_run", "tied_transcripts", *_RUN)
        sought = sought.join(matched, on="row", how="anti")


def _closest_genes(intervals: pl.DataFrame, annotation: Annotation) -> pl.Series:
    """For intervals without a transcript, one of the same-strand gene that shares most of their exon boundaries."""
    lacking = intervals["transcript"].is_null()
    if not lacking.any():
        return intervals["transcript"]
    rows, transcripts = annotation.shared_boundaries(intervals.filter(lacking))
    shared = pl.DataFrame({"row": np.flatnonzero(lacking)[rows], "transcript": transcripts.astype(np.int64)})
    counted = shared.group_by("row", "transcript").len()
    ranked = counted.sort("row", "len", "transcript", descending=[False, True, False])
    return first_for_each_row(ranked, intervals.height)["transcript"]


def _with_gene(records: pl.DataFrame, annotation: Annotation, transcripts: pl.Series) -> pl.DataFrame:
    """The input's own gene names are carried through, but the annotation's biotype wins."""
    gene = annotation.transcripts.select(pl.col(GENE_COLUMNS).gather(transcripts))
    return records.with_columns(
        gene_id=pl.coalesce("gene_id", gene["gene_id"]),
        gene_name=pl.coalesce("gene_name", gene["gene_name"]),
        biotype=pl.coalesce(gene["biotype"], "biotype"),
        biotype_source=pl.when(gene["biotype"].is_not_null()).then(pl.lit("annotation")).otherwise("biotype_source"),
    )
