"""Pages for people to read: an explorer for each sample, and MultiQC's summary of the run."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from rnasift.core.staging import Staging, staged
from rnasift.reports.candidates import Candidates
from rnasift.reports.explorer import NO_RECORDS, Embedded, embedded, explorer
from rnasift.reports.multiqc_content import multiqc_content
from rnasift.reports.summary import Summary, tally
from rnasift.results import layout
from rnasift.results.counts import counted
from rnasift.scoring.run_info import RunInfo


def write_reports(shards: Iterable[pl.DataFrame], run: RunInfo, outdir: Path) -> None:
    with staged(outdir, [layout.SECTIONS, layout.MULTIQC_REPORT]) as staging:
        stage_reports(shards, run, staging)


def stage_reports(shards: Iterable[pl.DataFrame], run: RunInfo, staging: Staging) -> None:
    """The explorers and MultiQC's custom content. Memory holds only tallies and the best candidates."""
    summaries = [Summary(sample) for sample in run["samples"]]
    candidates = Candidates(run["samples"])

    def write_explorer(summary: Summary, records: Embedded) -> None:
        name = layout.sample_file(summary.sample["name"], layout.EXPLORER)
        staging.write(name, explorer(summary, records, run).encode())

    for scored in counted(shards, run["samples"]):
        tally(scored, summaries)
        for index, records in embedded(candidates.add(scored)):
            write_explorer(summaries[index], records)
    for summary in summaries:
        if not summary.sample["records"]:
            write_explorer(summary, NO_RECORDS)
    for name, content in multiqc_content(summaries, candidates.leaders, run):
        staging.write(layout.MULTIQC_CONTENT / name, content.encode())
