"""Scored shards to the result files."""

from collections.abc import Sequence
from pathlib import Path

from rnasift.core.shards import read_shards
from rnasift.results.gather import gather
from rnasift.scoring.run_info import RunInfo


def gather_shards(scored: Sequence[Path], run: RunInfo, outdir: Path) -> None:
    gather(read_shards(scored), run, outdir)
