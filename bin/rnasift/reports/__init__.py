"""Pages for people to read: an explorer for each sample, and MultiQC's summary of the run."""

from collections.abc import Iterable

import polars as pl

from rnasift.core.staging import Staging
from rnasift.inputs.samples import SampleInfo
from rnasift.reports.candidates import Candidates
from rnasift.reports.explorer import NO_RECORDS, Embedded, embedded, explorer
from rnasift.reports.multiqc_content import multiqc_content
from rnasift.reports.overview import Overview
from rnasift.reports.summary import Summary, tally
from rnasift.results import layout
from rnasift.results.counts import counted
from rnasift.scoring.run_info import RunInfo


def stage_explorers(
    shards: Iterable[pl.DataFrame], about: RunInfo, samples: list[SampleInfo], staging: Staging
) -> Overview:
    """Each explorer depends on its own sample alone. Memory holds only tallies and the best candidates."""
    summaries, candidates = list(map(Summary, samples)), Candidates(samples)

    def write_explorer(summary: Summary, records: Embedded) -> None:
        name = layout.sample_file(summary.sample["name"], layout.EXPLORER)
        staging.write(name, explorer(summary, records, about).encode())

    for scored in counted(shards, samples):
        tally(scored, summaries)
        for index, records in embedded(candidates.add(scored)):
            write_explorer(summaries[index], records)
    for summary in summaries:
        if not summary.sample["records"]:
            write_explorer(summary, NO_RECORDS)
    return Overview(summaries, candidates.leaders)


def stage_overview(overview: Overview, run: RunInfo, staging: Staging) -> None:
    """MultiQC's custom content."""
    for name, content in multiqc_content(overview.summaries, overview.leaders, run):
        staging.write(layout.MULTIQC_CONTENT / name, content.encode())
