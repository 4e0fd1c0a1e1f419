"""Records in pieces of similar cost, and the shard files that hold a run of pieces.

A step handles one piece at a time, so its memory does not grow with its shard.
"""

import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.core.records import OK
from rnasift.core.sequences import Array

# Costs are rough CPU seconds: only their proportions and order of magnitude matter.
PIECE_COST = 1.0
_PER_RECORD = 3e-5
_PER_BASE = {"default": 6e-8, "paper": 2e-7}
# A short record gets the ptRNA features. The published recipe folds every one, and the default the few that it calls.
_LONGEST_SHORT = {"default": 300, "paper": 600}
_PER_SHORT_RECORD = 1e-4
_PER_SQUARED_BASE = {"default": 1e-8, "paper": 1e-6}


def estimated_cost(records: pl.DataFrame, recipe: str) -> Array:
    lengths, held = (
        records.select(
            pl.when(status=OK).then("length").otherwise(0),
            pl.sum_horizontal(pl.col("sequence", "host_sequence").str.len_bytes()).cast(pl.Int64),
        )
        .to_numpy()
        .T
    )
    as_ptrna = (_PER_SHORT_RECORD + _PER_SQUARED_BASE[recipe] * lengths**2) * (lengths <= _LONGEST_SHORT[recipe])
    return np.asarray(_PER_RECORD + _PER_BASE[recipe] * held + as_ptrna)


def pieces(batches: Iterable[pl.DataFrame], recipe: str, cost: float = PIECE_COST) -> Iterator[pl.DataFrame]:
    """The same records in order, cut again so that each piece ends once it has reached the cost."""
    held: list[pl.DataFrame] = []
    room = cost
    for batch in batches:
        spent = np.concatenate([[0], np.cumsum(estimated_cost(batch, recipe))])
        first = 0
        while first < batch.height:
            stop = int(np.clip(np.searchsorted(spent, spent[first] + room), first + 1, batch.height))
            held.append(batch[first:stop])
            room -= spent[stop] - spent[first]
            first = stop
            if room <= 0:
                yield pl.concat(held, rechunk=True)
                held, room = [], cost
    if held:
        yield pl.concat(held, rechunk=True)


def packed(table: pl.DataFrame) -> bytes:
    return table.write_ipc_stream(None, compression="lz4").getvalue()


def write_shard(path: Path, tables: Iterable[pl.DataFrame]) -> None:
    write_packed(path, map(packed, tables))


def write_packed(path: Path, tables: Iterable[bytes]) -> None:
    """A ZIP file of Arrow tables: its checksums and its closing index expose a damaged or truncated shard."""
    unfinished = path.with_suffix(".part")
    with zipfile.ZipFile(unfinished, "w") as shard:
        for number, table in enumerate(tables):
            shard.writestr(zipfile.ZipInfo(f"{number}.arrows"), table)
    unfinished.replace(path)


def read_shards(paths: Iterable[Path]) -> Iterator[pl.DataFrame]:
    for path in paths:
        try:
            with zipfile.ZipFile(path) as shard:
                for name in shard.namelist():
                    yield pl.read_ipc_stream(shard.read(name))
        except zipfile.BadZipFile:
            raise RnasiftError(
                f"shard {path.name} is truncated or damaged: check the disk, and run again without -resume"
            ) from None
