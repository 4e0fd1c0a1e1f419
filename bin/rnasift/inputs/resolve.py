"""What the annotation says of a record: its transcript, exons and gene."""

import numpy as np
import polars as pl

from rnasift.features.batch import spread
from rnasift.inputs.annotation import GENE_COLUMNS, PLACE_COLUMNS, Annotation
from rnasift.inputs.exons import HAS_EXONS, IS_CIRCLE, Exons


def resolve_intervals(intervals: pl.DataFrame, annotation: Annotation) -> pl.DataFrame:
    """Give exons to intervals that have none and whose ends lie on exon boundaries of one same-strand transcript.

    Adds that `transcript`'s row and, where the record is a run of its exons, the record's `offset` in its sequence.
    """
    chosen = _for_each_row(_best_runs(intervals, annotation), intervals.height)
    host = annotation.transcripts.select(pl.all().gather(chosen["transcript"]))
    first, count = (pl.lit(chosen[name].fill_null(0)) for name in ("first", "count"))
    run = host.select(pl.col("exon_starts", "exon_ends").list.slice(first, count))
    resolved = intervals.with_columns(
        *(pl.coalesce(exons.name, exons) for exons in run),
        *chosen.select("transcript", "offset", "tied_transcripts"),
        strand=pl.coalesce("strand", host["strand"]),
        transcript_id=host["id"],
    )
    return _with_gene(resolved, annotation, chosen["transcript"].fill_null(_closest_genes(resolved, annotation)))


def join_sequences(records: pl.DataFrame, annotation: Annotation) -> pl.DataFrame:
    """Give FASTA records the gene of the transcript that their id names, and its place where the lengths agree.

    Adds what each was `joined` as: `exons`, an unspliced `span`, a `gene` alone, one of an `other_length`, or null.
    """
    rows, transcripts = annotation.named(records["id"])
    named = annotation.transcripts.select(pl.col("id", "length", "start", "end").gather(transcripts))
    lengths = records["length"].gather(rows)
    spliced = pl.col("spliced")
    fitting = spliced | pl.col("unspliced")
    pairs = pl.DataFrame(
        {
            "row": rows,
            "transcript": transcripts,
            "spliced": named["length"] == lengths,
            "unspliced": named["end"] - named["start"] == lengths,
            "same_version": named["id"] == records["id"].gather(rows),
        }
    ).with_columns(tied_transcripts=fitting.sum().over("row"))
    ranked = pairs.sort("row", ~spliced, ~fitting, ~pl.col("same_version"), "transcript")
    chosen = _for_each_row(ranked, records.height).hstack([records["kind"]])
    placed = chosen.select(
        pl.when(fitting, ~IS_CIRCLE).then(pl.col("transcript", "tied_transcripts")),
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
    """The runs of annotated exons that each interval may be, best first."""
    own, exons = Exons(intervals), annotation.exons
    sought = (
        intervals.with_row_index("row")
        .with_columns(chain=own.fingerprint(own.firsts, own.lasts), has_exons=HAS_EXONS)
        .filter(pl.col("status").is_null())
        .select("row", "id", "kind", "chrom", "start", "end", "strand", "chain", "has_exons")
    )
    sought = pl.concat(
        sought.filter(pl.col("strand").fill_null(strand) == strand).with_columns(strand=pl.lit(strand))
        for strand in "+-"
    )
    matches, firsts, lasts = annotation.exon_runs(sought)
    hosts = exons.rows[firsts]
    host = annotation.transcripts.select(pl.col("id", "length", "has_sequence").gather(hosts).name.prefix("host_"))
    runs = sought[matches].with_columns(
        *host,
        transcript=hosts,
        first=firsts - exons.firsts[hosts],
        count=lasts - firsts + 1,
        before=exons.length(exons.firsts[hosts], firsts - 1),
        after=exons.length(lasts + 1, exons.lasts[hosts]),
        same_exons=pl.col("has_exons") & (pl.col("chain") == pl.Series(exons.fingerprint(firsts, lasts))),
    )
    before, after, same_exons = pl.col("before"), pl.col("after"), pl.col("same_exons")
    is_run = same_exons | ~pl.col("has_exons")
    strand = pl.col("strand") == "-"
    runs = runs.filter(is_run | IS_CIRCLE)
    runs = runs.filter(strand.min().over("row") == strand.max().over("row")).with_columns(
        offset=pl.when(is_run).then(pl.when(strand).then(after).otherwise(before)),
        whole=~IS_CIRCLE & (before + after == 0),
        namesake=~IS_CIRCLE & (pl.col("id") == pl.col("host_id")),
    )
    fit = 4 * same_exons + 2 * pl.col("namesake") + pl.col("whole")
    return runs.with_columns(tied_transcripts=(fit == fit.max().over("row")).sum().over("row")).sort(
        "row",
        -fit.cast(pl.Int64),
        ~pl.col("host_has_sequence"),
        (before == 0) | (after == 0),
        -pl.col("host_length"),
        "host_id",
        "transcript",
    )


def _closest_genes(intervals: pl.DataFrame, annotation: Annotation) -> pl.Series:
    """For intervals without a transcript, one of the same-strand gene that shares most of their exon boundaries."""
    lacking = intervals["transcript"].is_null()
    if not lacking.any():
        return intervals["transcript"]
    rows, transcripts = annotation.shared_boundaries(intervals.filter(lacking))
    shared = pl.DataFrame({"row": np.flatnonzero(lacking)[rows], "transcript": transcripts.astype(np.int64)})
    counted = shared.group_by("row", "transcript").len()
    ranked = counted.sort("row", "len", "transcript", descending=[False, True, False])
    return _for_each_row(ranked, intervals.height)["transcript"]


def _for_each_row(ranked: pl.DataFrame, height: int) -> pl.DataFrame:
    """The first candidate of each `row`, with nulls for the rows that have none."""
    best = ranked.filter(pl.col("row").is_first_distinct())
    has_one = np.zeros(height, bool)
    has_one[best["row"].to_numpy()] = True
    return spread(best, pl.Series(has_one))


def _with_gene(records: pl.DataFrame, annotation: Annotation, transcripts: pl.Series) -> pl.DataFrame:
    """The input's own gene names are carried through, but the annotation's biotype wins."""
    gene = annotation.transcripts.select(pl.col(GENE_COLUMNS).gather(transcripts))
    return records.with_columns(
        gene_id=pl.coalesce("gene_id", gene["gene_id"]),
        gene_name=pl.coalesce("gene_name", gene["gene_name"]),
        biotype=pl.coalesce(gene["biotype"], "biotype"),
        biotype_source=pl.when(gene["biotype"].is_not_null()).then(pl.lit("annotation")).otherwise("biotype_source"),
    )
