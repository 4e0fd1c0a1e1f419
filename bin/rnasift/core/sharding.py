"""Cutting a stream of records into shards of equal cost."""

import math
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from rnasift.core.shards import PIECE_COST, estimated_cost, packed, pieces, write_packed, write_shard
from rnasift.core.threads import read_ahead

# Each shard starts three tasks, which together spend over a second on imports and models.
_USUAL_SHARD_COST = 60
_LEAST_SHARD_COST = 3


def write_shards(
    batches: Iterable[pl.DataFrame], outdir: Path, recipe: str, min_shards: int = 1, shard_cost: float | None = None
) -> None:
    """Shards of equal cost. The total is known only at the end, so the pieces wait on disk until then."""
    with tempfile.TemporaryDirectory(dir=outdir) as scratch:
        paths, costs = [], []
        for number, piece in enumerate(read_ahead(pieces(batches, recipe, min(PIECE_COST, shard_cost or PIECE_COST)))):
            paths.append(Path(scratch, str(number)))
            costs.append(estimated_cost(piece, recipe).sum())
            paths[-1].write_bytes(packed(piece))
        if not paths:
            write_shard(outdir / "shard-00000.zip", [])
            return
        count = min(len(paths), shard_count(sum(costs), min_shards, shard_cost))
        for number, members in enumerate(np.array_split(np.arange(len(paths)), count)):
            write_packed(outdir / f"shard-{number:05d}.zip", (paths[index].read_bytes() for index in members))


def shard_count(total_cost: float, min_shards: int, shard_cost: float | None) -> int:
    """A multiple of the shards that can run at once, where there is enough work to repay starting them."""
    if shard_cost:
        return math.ceil(total_cost / shard_cost)
    at_once = max(1, min(min_shards, int(total_cost / _LEAST_SHARD_COST)))
    return at_once * math.ceil(total_cost / _USUAL_SHARD_COST / at_once)
