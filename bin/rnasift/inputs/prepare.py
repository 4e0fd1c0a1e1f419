"""A run's samples as one stream of records."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from rnasift.inputs.fasta import read_fasta
from rnasift.inputs.names import header_fields
from rnasift.inputs.samples import Sample
from rnasift.inputs.source import Source
from rnasift.inputs.status import final_status
from rnasift.records import conform
from rnasift.run_info import SampleInfo
from rnasift.settings import ReferenceFiles, Settings


class Preparation:
    def __init__(
        self, samples: Sequence[Sample], references: ReferenceFiles, settings: Settings, scratch: Path
    ) -> None:
        self._inputs = samples
        self.samples: list[SampleInfo] = []

    def batches(self) -> Iterator[pl.DataFrame]:
        for sample in self._inputs:
            source, kind, count = Source.at(sample.file, sample.label), sample.kind or "linear", 0
            for table in read_fasta(source):
                count += table.height
                yield conform(
                    table.hstack(header_fields(table["header"])).with_columns(
                        sample=pl.lit(sample.name),
                        kind=pl.lit(kind),
                        status=final_status(),
                        evidence=pl.lit("sequence"),
                        biotype_source=pl.when(pl.col("biotype").is_not_null()).then(pl.lit("header")),
                    )
                )
            self.samples.append(
                SampleInfo(
                    name=sample.name, file=source.label, format="fasta", kind=kind, records=count, notes=source.notes
                )
            )
