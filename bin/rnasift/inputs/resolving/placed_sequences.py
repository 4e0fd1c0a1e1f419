"""FASTA records whose ids are coordinates, as nf-core/circrna, circBase and bedtools write them."""

import polars as pl

from rnasift.core.records import RECORD, conform
from rnasift.families.batch import spread
from rnasift.inputs.formats.base import INTERVAL
from rnasift.inputs.index import References
from rnasift.inputs.references.checks import start_shift
from rnasift.inputs.references.contigs import match_names
from rnasift.inputs.resolving.intervals import interval_records
from rnasift.inputs.resolving.strands import shown_strands
from rnasift.inputs.text.place_ids import place_in

_PLACE = ("chrom", "start", "end", "strand", "transcript_id", "tied_transcripts")
_EXONS = ("evidence", "exon_starts", "exon_ends", "host_sequence", "host_exon_starts", "host_exon_ends")
_GENE = ("gene_id", "gene_name", "biotype", "biotype_source")


def places_named(ids: pl.Series, references: References) -> pl.DataFrame:
    """Each id as an interval, which is all null unless it lies on a contig of the references."""
    places = ids.to_frame("id").select(**place_in(pl.col("id")))
    known = match_names(places["chrom"].drop_nulls().unique(), references.contigs)
    places = places.with_columns(
        pl.col("chrom").replace_strict(known, default=None, return_dtype=pl.String), pl.col("strand").replace(".", None)
    )
    is_placed = pl.col("chrom").is_not_null() & pl.col("start").is_between(0, "end")
    return conform(places.select(pl.when(is_placed).then(pl.all())), INTERVAL)


def placed_circles(records: pl.DataFrame, references: References) -> pl.DataFrame:
    """A circle with the sequence that its coordinates give is the record that it would be as BED.

    One that is as long as its interval was cut with any introns, and is a span.
    """
    named = place_in(pl.col("id"))
    is_unspliced = (pl.col("length") == named["end"] - named["start"]) & pl.col("sequence").is_not_null()
    records = records.with_columns(evidence=pl.when(is_unspliced).then(pl.lit("span")).otherwise("evidence"))
    places = places_named(records["id"], references)
    has_place = places["chrom"].is_not_null()
    if not has_place.any():
        return records
    found = spread(_as_intervals(places.filter(has_place), references), has_place)
    is_same = pl.lit(found["sequence"]) == pl.col("sequence")
    is_there = is_same | (is_unspliced & found["transcript_id"].is_not_null())
    return records.with_columns(
        *(pl.when(is_same).then(found[name]).otherwise(name).alias(name) for name in _EXONS),
        *(pl.when(is_there).then(found[name]).otherwise(name).alias(name) for name in _PLACE),
        *(pl.coalesce(pl.when(is_there).then(found[name]), name).alias(name) for name in _GENE),
    )


def _as_intervals(places: pl.DataFrame, references: References) -> pl.DataFrame:
    genome, annotation = references.genome, references.annotation
    circles = places.with_columns(pl.col("start") + start_shift(places, genome, annotation), kind=pl.lit("circle"))
    circles = circles.with_columns(pl.col("strand").fill_null(shown_strands(circles, genome, annotation)))
    return pl.concat([RECORD.to_frame(), *interval_records(circles, references)])
