"""Gather the scored shards into the result files, in one pass."""

import json
from collections.abc import Iterable

import polars as pl

from rnasift.core.staging import Staging
from rnasift.inputs.samples import SampleInfo
from rnasift.results import exports, genes, layout
from rnasift.results.columns import header, write_rows
from rnasift.results.counts import by_sample, counted
from rnasift.results.sorter import Sorter
from rnasift.scoring.run_info import RunInfo
from rnasift.scoring.table import TABLE_COLUMNS

# Every sample gets every file, even an empty one.
_HEADERS = {
    layout.BACKSPLICES: b"",
    layout.PTRNA_FASTA: b"",
    layout.PTRNA_BED: b"",
    layout.CIRCLE_FASTA: b"",
    layout.CIRCLE_BED: b"",
    layout.GENES: header(genes.COLUMNS),
    layout.SCORES: header(TABLE_COLUMNS),
}
_PTRNA_FIELDS = ("ptrna_class", "ptrna", "ptrna_fpr", "ptrna_strand")
_CIRCLE_FIELDS = ("source", "evidence", "circ_classifier", "circ_score", "circ_score_fpr")


def stage_samples(shards: Iterable[pl.DataFrame], samples: list[SampleInfo], staging: Staging) -> None:
    """Every table, BED and FASTA in the samples' own folders."""
    names = [sample["name"] for sample in samples]

    def append(suffix: str, table: pl.DataFrame) -> None:
        for index, rows in by_sample(table):
            with staging.append(layout.sample_file(names[index], suffix)) as file:
                write_rows(rows, file)

    for suffix, first_line in _HEADERS.items():
        for name in names:
            staging.write(layout.sample_file(name, suffix), first_line)
    by_gene, by_rank = Sorter(staging.scratch / "genes"), Sorter(staging.scratch / "circles")

    for scored in counted(shards, samples):
        append(layout.SCORES, scored.select("sample_index", *TABLE_COLUMNS))
        append(layout.BACKSPLICES, exports.bed12(exports.backsplices(scored), "probability"))
        ptrnas = exports.called_ptrnas(scored)
        append(layout.PTRNA_FASTA, exports.fasta(ptrnas, *_PTRNA_FIELDS))
        append(layout.PTRNA_BED, exports.bed12(ptrnas, "ptrna"))
        by_gene.add(genes.gene_rows(scored))
        by_rank.add(exports.circle_candidates(scored))

    for part in by_gene.parts():
        append(layout.GENES, genes.genes(part))
    for circles in exports.without_repeats(by_rank.parts()):
        append(layout.CIRCLE_FASTA, exports.fasta(circles, *_CIRCLE_FIELDS))
        append(layout.CIRCLE_BED, exports.bed12(circles, "circ_score"))


def stage_record(run: RunInfo, staging: Staging) -> None:
    staging.write(layout.RUN, (json.dumps(run, indent=2) + "\n").encode())
