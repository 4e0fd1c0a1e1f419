"""Scored shards to the explorers and MultiQC's content."""

from collections.abc import Sequence
from pathlib import Path

from rnasift.core.shards import read_shards
from rnasift.reports import write_reports
from rnasift.scoring.run_info import RunInfo


def report_shards(scored: Sequence[Path], run: RunInfo, outdir: Path) -> None:
    write_reports(read_shards(scored), run, outdir)
