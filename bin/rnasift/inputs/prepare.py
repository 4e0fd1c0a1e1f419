"""A run's samples as one stream of records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import polars as pl

from rnasift.core.status import REMEDIES
from rnasift.inputs.formats import FASTA, FORMATS, format_name, is_empty
from rnasift.inputs.opened import References
from rnasift.inputs.resolving.interval_files import settled_intervals
from rnasift.inputs.resolving.intervals import interval_records
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.resolving.sequence_records import sequence_records
from rnasift.inputs.samples import Sample, SampleInfo, column_samples, require_distinct
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table


@dataclass(frozen=True)
class _Input:
    sample: Sample
    table: Table
    format: str
    names: list[str]  # of its samples: more than one in a count matrix


class Preparation:
    """Every sample's format is recognised at once, so that a bad file stops the run before any long work."""

    def __init__(self, samples: Sequence[Sample], reading: Reading) -> None:
        self._inputs, self._reading = list(map(_open, samples)), reading
        self.names = require_distinct((name, each.table.source.label) for each in self._inputs for name in each.names)
        self.samples: list[SampleInfo] = []  # complete once the batches have all been taken

    def batches(self, references: References) -> Iterator[pl.DataFrame]:
        """Records in the order of the samples and of their files, a few million bases at a time."""
        for each in self._inputs:
            if each.format != FASTA and not is_empty(each.table) and not (references.genome or references.store):
                raise each.table.source.error(
                    f"this is {each.format}, which holds no sequence; give the genome with --fasta, "
                    "or spliced sequences with --transcript_fasta"
                )
        yield from references.measured(batch for each in self._inputs for batch in self._records(each, references))
        for sample in self.samples:
            sample["notes"] += references.notes()

    def _records(self, each: _Input, references: References) -> Iterator[pl.DataFrame]:
        source, kind = each.table.source, each.sample.kind
        if each.format == FASTA:
            batches = sequence_records(source, kind, references, self._reading)
            yield from self._counted(each, each.names[0], source, batches)
            return
        intervals = settled_intervals(each.table, FORMATS[each.format], kind, references)
        columns = intervals.with_columns(pl.col("column").fill_null(0)).partition_by("column", as_dict=True)
        for column, name in enumerate(each.names):
            label = f"{source.label}, sample {name}" if len(each.names) > 1 else source.label
            own = replace(source, label=label, notes=list(source.notes))
            rows = columns.pop((column,), intervals.clear())
            yield from self._counted(each, name, own, self._resolved(own, rows, references))

    def _resolved(self, source: Source, intervals: pl.DataFrame, references: References) -> Iterator[pl.DataFrame]:
        resolved = 0
        for records in interval_records(intervals, references, need_strand=not self._reading.either_strand):
            resolved += records["transcript_id"].count()
            yield records
        if references.annotation and intervals.height:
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
        self.samples.append(
            SampleInfo(name=name, file=file, format=each.format, kind=kind, records=records, notes=source.notes)
        )


def _open(sample: Sample) -> _Input:
    table = Table(Source.at(sample.file, sample.label))
    name = format_name(table, sample.format, sample.kind)
    return _Input(sample, table, name, column_samples(sample, [] if name == FASTA else FORMATS[name].samples(table)))
