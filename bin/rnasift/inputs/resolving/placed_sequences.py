"""FASTA records whose ids are coordinates, as nf-core/circrna, circBase and bedtools write them."""

import polars as pl

from rnasift.core.arrays import spread
from rnasift.core.records import RECORD, conform
from rnasift.core.sequences import reverse_complement
from rnasift.inputs.formats.base import INTERVAL
from rnasift.inputs.opened import References
from rnasift.inputs.references.checks import start_shift
from rnasift.inputs.references.contigs import match_names
from rnasift.inputs.resolving.intervals import interval_records
from rnasift.inputs.resolving.strands import shown_strands
from rnasift.inputs.text.place_ids import place_in

_END = 20  # bases, which lie within one exon of nearly every circle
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

    One that shares only an end with it keeps the place, and one as long as its interval was cut with any introns.
    One that was cut without regard to its strand is turned.
    """
    named = place_in(pl.col("id"))
    is_unspliced = (pl.col("length") == named["end"] - named["start"]) & pl.col("sequence").is_not_null()
    records = records.with_columns(evidence=pl.when(is_unspliced).then(pl.lit("span")).otherwise("evidence"))
    places = places_named(records["id"], references)
    has_place = places["chrom"].is_not_null()
    if not has_place.any():
        return records
    found = spread(_as_intervals(places.filter(has_place), references), has_place)
    expected, own = pl.lit(found["sequence"]), pl.col("sequence")
    turned = pl.lit(pl.Series([bases and reverse_complement(bases) for bases in records["sequence"]], dtype=pl.String))
    is_antisense = _share_an_end(turned, expected) & ~_share_an_end(own, expected)
    records = records.with_columns(sequence=pl.when(is_antisense).then(turned).otherwise(own))
    is_same, is_there = own == expected, _share_an_end(own, expected)
    return records.with_columns(
        *(pl.when(is_same).then(found[name]).otherwise(name).alias(name) for name in _EXONS),
        *(pl.when(is_there).then(found[name]).otherwise(name).alias(name) for name in _PLACE),
        *(pl.coalesce(pl.when(is_there).then(found[name]), name).alias(name) for name in _GENE),
    )


def _share_an_end(first: pl.Expr, second: pl.Expr) -> pl.Expr:
    return (first.str.head(_END) == second.str.head(_END)) | (first.str.tail(_END) == second.str.tail(_END))


def _as_intervals(places: pl.DataFrame, references: References) -> pl.DataFrame:
    genome, annotation = references.genome, references.annotation
    circles = places.with_columns(pl.col("start") + start_shift(places, genome, annotation), kind=pl.lit("circle"))
    circles = circles.with_columns(pl.col("strand").fill_null(shown_strands(circles, genome, annotation)))
    return pl.concat([RECORD.to_frame(), *interval_records(circles, references)])
