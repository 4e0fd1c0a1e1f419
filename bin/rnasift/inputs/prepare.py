"""A run's samples as one stream of records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import polars as pl

from rnasift.core.status import REMEDIES
from rnasift.inputs.formats import FASTA, FORMATS, format_name, is_empty
from rnasift.inputs.index import References
from rnasift.inputs.resolving.interval_files import settled_intervals
from rnasift.inputs.resolving.intervals import interval_records
from rnasift.inputs.resolving.sequence_records import sequence_records
from rnasift.inputs.samples import Sample, column_samples
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table
from rnasift.scoring.run_info import SampleInfo
from rnasift.settings import ReferenceFiles, Settings


@dataclass(frozen=True)
class _Input:
    sample: Sample
    table: Table
    format: str
    names: list[str]  # of its samples: more than one in a count matrix


class Preparation:
    """Every sample's format is recognised at once, so that a bad file stops the run before any long work."""

    def __init__(
        self, samples: Sequence[Sample], references: ReferenceFiles, settings: Settings, scratch: Path
    ) -> None:
        self._inputs = [_open(sample, references) for sample in samples]
        self.names = _distinct_names(self._inputs)
        self._settings = settings
        self._open_references = partial(References, references, settings.circrna_species, scratch)
        self._read: list[SampleInfo] = []

    @cached_property
    def _references(self) -> References:
        return self._open_references()

    @property
    def samples(self) -> list[SampleInfo]:
        """Complete once the batches have all been taken."""
        return [info | {"notes": info["notes"] + self._references.notes()} for info in self._read]

    def batches(self) -> Iterator[pl.DataFrame]:
        """Records in the order of the samples and of their files, a few million bases at a time."""
        records = (batch for each in self._inputs for batch in self._records(each))
        return self._references.tracks.added_to(records, self._references.contigs)

    def _records(self, each: _Input) -> Iterator[pl.DataFrame]:
        source, kind = each.table.source, each.sample.kind
        if each.format == FASTA:
            batches = sequence_records(source, kind, self._references, self._settings)
            yield from self._counted(each, each.names[0], source, batches)
            return
        intervals = settled_intervals(each.table, FORMATS[each.format], kind, self._references)
        columns = intervals.with_columns(pl.col("column").fill_null(0)).partition_by("column", as_dict=True)
        for column, name in enumerate(each.names):
            label = f"{source.label}, sample {name}" if len(each.names) > 1 else source.label
            own = replace(source, label=label, notes=list(source.notes))
            yield from self._counted(each, name, own, self._resolved(own, columns.pop((column,), intervals.clear())))

    def _resolved(self, source: Source, intervals: pl.DataFrame) -> Iterator[pl.DataFrame]:
        resolved = 0
        for records in interval_records(intervals, self._references, need_strand=self._settings.strand != "both"):
            resolved += records["transcript_id"].count()
            yield records
        if self._references.annotation and intervals.height:
            source.note(f"{resolved:,} of {intervals.height:,} records fit the exons of an annotated transcript.")

    def _counted(
        self, each: _Input, name: str, source: Source, batches: Iterator[pl.DataFrame]
    ) -> Iterator[pl.DataFrame]:
        """Pass on a sample's records under its name, and then say what they were."""
        statuses: Counter[str] = Counter()
        is_linear = each.format == FASTA or FORMATS[each.format].kind == "linear"
        kind = each.sample.kind or ("linear" if is_linear else "circle")
        for batch in batches:
            statuses.update(dict(batch["status"].value_counts().rows()))
            kind = batch["kind"][0]
            yield batch.with_columns(sample=pl.lit(name))
        if records := statuses.total():
            source.note(f"Read {records:,} records as {each.format}, of kind {kind}.")
        else:
            source.warn("It holds no records, so its table has only a header.")
        for status, remedy in REMEDIES.items():
            if statuses[status]:
                source.warn(f"{statuses[status]:,} of them cannot be scored ({status}): {remedy}.")
        file = each.table.source.label
        self._read.append(
            SampleInfo(name=name, file=file, format=each.format, kind=kind, records=records, notes=source.notes)
        )


def _open(sample: Sample, references: ReferenceFiles) -> _Input:
    table = Table(Source.at(sample.file, sample.label))
    name = format_name(table, sample.format, sample.kind)
    if name != FASTA and not is_empty(table) and not (references.fasta or references.transcript_fasta):
        raise table.source.error(
            f"this is {name}, which holds no sequence; give the genome with --fasta, "
            "or spliced sequences with --transcript_fasta"
        )
    return _Input(sample, table, name, column_samples(sample, [] if name == FASTA else FORMATS[name].samples(table)))


def _distinct_names(inputs: Sequence[_Input]) -> list[str]:
    names: dict[str, str] = {}
    for each in inputs:
        for name in each.names:
            if name.casefold() in names:
                raise each.table.source.error(f"two samples would be named {name!r}; give each column its own heading")
            names[name.casefold()] = name
    return list(names.values())
