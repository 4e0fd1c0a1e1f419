"""A run's samples as one stream of records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from rnasift.inputs.checks import check_coordinates
from rnasift.inputs.fasta import read_fasta
from rnasift.inputs.formats import FASTA, FORMATS, format_name, is_empty, read_intervals
from rnasift.inputs.intervals import interval_records
from rnasift.inputs.names import CIRCLE_ID, header_fields
from rnasift.inputs.references import References
from rnasift.inputs.resolve import join_sequences
from rnasift.inputs.samples import Sample
from rnasift.inputs.source import Source
from rnasift.inputs.status import REMEDIES, final_status
from rnasift.inputs.table import Table
from rnasift.records import conform
from rnasift.results import layout
from rnasift.run_info import SampleInfo
from rnasift.settings import ReferenceFiles, Settings

_OWN_CIRCLES = (layout.BACKSPLICES, layout.CIRCLE_FASTA, layout.CIRCLE_BED)


@dataclass
class _Input:
    sample: Sample
    table: Table
    format: str
    records: int = 0

    @property
    def source(self) -> Source:
        return self.table.source

    @property
    def kind(self) -> str:
        return self.sample.kind or (FORMATS[self.format].kind if self.format in FORMATS else "linear")


class Preparation:
    """Every sample's format is recognised at once, so that a bad file stops the run before any long work."""

    def __init__(
        self, samples: Sequence[Sample], references: ReferenceFiles, settings: Settings, scratch: Path
    ) -> None:
        self._inputs = [_open(sample, references) for sample in samples]
        self._references = References(references, settings.species, scratch)

    @property
    def samples(self) -> list[SampleInfo]:
        """Complete once the batches have all been taken."""
        return [
            SampleInfo(
                name=each.sample.name,
                file=each.source.label,
                format=each.format,
                kind=each.kind,
                records=each.records,
                notes=each.source.notes + self._references.notes(),
            )
            for each in self._inputs
        ]

    def batches(self) -> Iterator[pl.DataFrame]:
        """Records in the order of the samples and of their files, a few million bases at a time."""
        records = (batch for each in self._inputs for batch in self._records(each))
        return self._references.tracks.added_to(records, self._references.contigs)

    def _records(self, each: _Input) -> Iterator[pl.DataFrame]:
        statuses: Counter[str] = Counter()
        for batch in self._sequences(each) if each.format == FASTA else self._intervals(each):
            statuses.update(dict(batch["status"].value_counts().rows()))
            yield batch.with_columns(sample=pl.lit(each.sample.name))
        each.records = statuses.total()
        if each.records:
            each.source.note(f"Read {each.records:,} records as {each.format}, of kind {each.kind}.")
        else:
            each.source.warn("It holds no records, so its table has only a header.")
        for status, remedy in REMEDIES.items():
            if statuses[status]:
                each.source.warn(f"{statuses[status]:,} of them cannot be scored ({status}): {remedy}.")

    def _sequences(self, each: _Input) -> Iterator[pl.DataFrame]:
        annotation = self._references.annotation
        joined: Counter[str | None] = Counter()
        for table in read_fasta(each.source):
            _check_kind(each, table["id"])
            records = table.hstack(header_fields(table["header"])).with_columns(
                kind=pl.lit(each.kind),
                status=final_status(),
                evidence=pl.when(pl.col("sequence").is_not_null()).then(pl.lit("sequence")),
                biotype_source=pl.when(pl.col("biotype").is_not_null()).then(pl.lit("header")),
            )
            if annotation:
                records = join_sequences(records, annotation)
                joined.update(dict(records["joined"].value_counts().rows()))
            yield conform(records)
        if joined:
            _tell_joined(each.source, joined)

    def _intervals(self, each: _Input) -> Iterator[pl.DataFrame]:
        references = self._references
        intervals = read_intervals(each.table, FORMATS[each.format]).with_columns(kind=pl.lit(each.kind))
        _check_kind(each, intervals["id"])
        intervals = references.with_own_contig_names(each.source, intervals)
        check_coordinates(each.source, intervals, references.genome, references.annotation)
        resolved = 0
        for records in interval_records(intervals, references):
            resolved += records["transcript_id"].count()
            yield records
        if references.annotation and intervals.height:
            each.source.note(f"{resolved:,} of {intervals.height:,} records fit the exons of an annotated transcript.")


def _open(sample: Sample, references: ReferenceFiles) -> _Input:
    table = Table(Source.at(sample.file, sample.label))
    name = format_name(table, sample.format)
    if name != FASTA and not is_empty(table) and not (references.fasta or references.transcript_fasta):
        raise table.source.error(
            f"this is {name}, which holds no sequence; give the genome with --fasta, "
            "or spliced sequences with --transcript_fasta"
        )
    return _Input(sample, table, name)


def _tell_joined(source: Source, joined: Counter[str | None]) -> None:
    total, named = joined.total(), joined.total() - joined[None]
    if not named:
        source.warn(f"None of its {total:,} ids names a transcript of --gtf, which goes unused: check that they match.")
        return
    source.note(
        f"{named:,} of {total:,} ids name an annotated transcript, and {joined['exons']:,} were given its exons."
    )
    if spans := joined["span"]:
        source.warn(f"{spans:,} are as long as their transcripts with the introns, and are scored as unspliced spans.")
    if others := joined["other_length"]:
        source.warn(f"{others:,} differ in length from their transcripts, as in another release, and so get no exons.")


def _check_kind(each: _Input, ids: pl.Series) -> None:
    if each.sample.kind is not None or each.kind != "linear":
        return
    circle_ids = ids.filter(ids.str.contains(CIRCLE_ID))
    if len(circle_ids):
        sign = f"the id {circle_ids[0]!r} names a circle"
    elif each.source.label.removesuffix(".gz").endswith(_OWN_CIRCLES):
        sign = "rnasift writes circles under this name"
    else:
        return
    raise each.source.error(
        f"{sign}, but {each.format} is taken to hold transcripts; "
        "say which with --kind circle or --kind linear, or in the sample sheet"
    )
