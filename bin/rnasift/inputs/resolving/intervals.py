"""From coordinates to records: exons from the annotation, then sequence from the transcripts or the genome."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import numpy as np
import polars as pl

from rnasift.core import status
from rnasift.core.arrays import spread
from rnasift.core.exons import HAS_EXONS, IS_CIRCLE, spliced_length
from rnasift.core.records import conform
from rnasift.inputs.formats import named, tidy
from rnasift.inputs.formats.base import INTERVAL
from rnasift.inputs.opened import References
from rnasift.inputs.references.contigs import match_names
from rnasift.inputs.resolving.transcripts import resolve_intervals
from rnasift.inputs.text.source import BLOCK_SIZE

_ROWS_AT_ONCE = 50_000
_USABLE = pl.col("status").is_null()


def records_of(intervals: pl.DataFrame, references: References, resolve: bool = True) -> Iterator[pl.DataFrame]:
    """Batches of records, tracks included, with one row for each row of a table that was not read from a sample.

    The table has `id`, `kind`, `chrom`, `start`, `end` and `strand`, and may have exons. With `resolve` off, the
    annotation is not consulted, so that a row without exons is its genomic span.
    """
    tidied = named(tidy(conform(intervals, INTERVAL))).with_columns(intervals["kind"])
    placed = tidied.with_columns(pl.col("chrom").replace(match_names(tidied["chrom"].unique(), references.contigs)))
    return references.measured(interval_records(placed, references, resolve))


def interval_records(
    intervals: pl.DataFrame, references: References, resolve: bool = True, need_strand: bool = True
) -> Iterator[pl.DataFrame]:
    """Where no strand is needed, a row without one gets the sequence of the genome's forward strand."""
    annotation = references.annotation if resolve else None
    unresolved = pl.lit(None, pl.Int64)
    for rows in intervals.iter_slices(_ROWS_AT_ONCE):
        rows = rows.with_columns(
            biotype_source=pl.when(pl.col("biotype").is_not_null()).then(pl.lit("annotation")),
            own_exons=HAS_EXONS,
            transcript=unresolved,
            offset=unresolved,
        )
        if annotation:
            rows = resolve_intervals(rows, annotation)
        rows = rows.with_columns(length=spliced_length()).with_columns(status=_placed_status(need_strand))
        bases = rows.select(pl.when(_USABLE).then("length").otherwise(0)).to_series()
        if annotation:
            bases += annotation.transcripts["length"].gather(rows["transcript"]).fill_null(0)
        _, firsts, counts = np.unique(bases.cum_sum() // BLOCK_SIZE, return_index=True, return_counts=True)
        for first, count in zip(firsts.tolist(), counts.tolist(), strict=True):
            yield _finished(_with_sequences(rows.slice(first, count), references), references)


def _placed_status(need_strand: bool) -> pl.Expr:
    return status.flag(
        (status.EMPTY, pl.col("length") == 0),
        (status.NO_STRAND, pl.col("strand").is_null() & need_strand),
        (status.TOO_LONG, pl.col("length") > status.MAX_LENGTH),
    )


def _with_sequences(rows: pl.DataFrame, references: References) -> pl.DataFrame:
    usable = rows.select(_USABLE).to_series()
    chosen = rows.filter(usable).with_columns(sequence=pl.lit(None, pl.String), host_sequence=pl.lit(None, pl.String))
    if references.store:
        # Without exons or a genome, a transcript's id is all there is to go by.
        by_id_alone = ~HAS_EXONS & ~IS_CIRCLE & pl.lit(references.genome is None)
        sought = chosen.select(
            id=pl.when(pl.col("own_exons") | by_id_alone).then("id"), length=pl.when(HAS_EXONS).then("length")
        )
        stored = references.store.sequences(sought)
        chosen = chosen.with_columns(sequence=pl.when(stored.str.len_bytes() <= pl.col("length")).then(stored))
    if references.annotation:
        chosen = _cut_from_hosts(chosen, references, references.annotation.transcripts)
    added = references.fill_from_genome(chosen).select(
        pl.col("sequence", "^host_.*$"), spliced=HAS_EXONS | chosen["sequence"].is_not_null()
    )
    return rows.hstack(spread(added, usable))


def _cut_from_hosts(rows: pl.DataFrame, references: References, transcripts: pl.DataFrame) -> pl.DataFrame:
    distinct = rows["transcript"].drop_nulls().unique().sort()
    hosts = transcripts[distinct]
    hosts = hosts.select(
        pl.col("exon_starts", "exon_ends").name.prefix("host_"),
        transcript=distinct,
        host_sequence=references.transcript_sequences(hosts),
    )
    rows = rows.drop("host_sequence").join(hosts, on="transcript", how="left", maintain_order="left")
    host = pl.col("host_sequence")
    rows = rows.with_columns(pl.col("sequence").fill_null(host.str.slice(pl.col("offset"), pl.col("length"))))
    is_other_isoform = rows.select(host.is_not_null() & pl.col("offset").is_null()).to_series()
    others = rows.filter(is_other_isoform).select(
        "exon_starts", "exon_ends", "strand", "host_sequence", "host_exon_starts", "host_exon_ends"
    )
    cut = pl.Series([_cut(*row) for row in others.rows()], dtype=pl.String)
    return rows.with_columns(pl.col("sequence").fill_null(spread(cut.to_frame(), is_other_isoform).to_series()))


def _cut(
    starts: list[int], ends: list[int], strand: str, host: str, host_starts: list[int], host_ends: list[int]
) -> str | None:
    """The sequence of exons that differ from their host's, if each lies within one of the host's."""
    offsets = [0, *accumulate(end - start for start, end in zip(host_starts, host_ends, strict=True))]
    direction = -1 if strand == "-" else 1
    in_genomic_order, pieces = host[::direction], []
    for start, end in zip(starts, ends, strict=True):
        exon = bisect_right(host_starts, start) - 1
        if end > host_ends[exon]:
            return None
        shift = offsets[exon] - host_starts[exon]
        pieces.append(in_genomic_order[start + shift : end + shift])
    return "".join(pieces)[::direction]


def _finished(rows: pl.DataFrame, references: References) -> pl.DataFrame:
    sequence = pl.col("sequence")
    has_host = IS_CIRCLE & pl.col("host_sequence").is_not_null() & sequence.is_not_null()
    past_end = ~references.genome.holds() if references.genome else pl.lit(False)
    unknown = references.lack_contig()
    return conform(
        rows.with_columns(
            pl.when(has_host).then(pl.col("^host_.*$")),
            length=pl.coalesce(sequence.str.len_bytes(), "length"),
            status=status.flag(
                (status.UNKNOWN_CONTIG, sequence.is_null() & unknown),
                (status.PAST_CONTIG_END, sequence.is_null() & past_end),
            ),
            evidence=pl.when(sequence.is_null())
            .then(None)
            .when(has_host | (HAS_EXONS & ~IS_CIRCLE))
            .then(pl.lit("exons"))
            .when("spliced")
            .then(pl.lit("sequence"))
            .otherwise(pl.lit("span")),
        ).with_columns(status=status.final_status())
    )
