"""Scored shards to the result files."""

from collections.abc import Sequence
from pathlib import Path

from rnasift.results.gather import gather
from rnasift.run_info import RunInfo
from rnasift.shards import read_shards


def gather_shards(scored: Sequence[Path], run: RunInfo, outdir: Path) -> None:
    gather(read_shards(scored), run, outdir)
