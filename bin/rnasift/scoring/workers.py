"""The pipeline's steps on one machine: pieces of records go to worker processes, and come back scored in order."""

import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import polars as pl

from rnasift.core.threads import thread_limits
from rnasift.models.model_set import ModelSet
from rnasift.scoring.scorer import score_table
from rnasift.settings import Settings
from rnasift.steps.features import family_features

Result = TypeVar("Result")

_PIECES_WORTH_WORKERS = 3  # a worker takes most of a piece's time to start
_PARENT_CHECK_SECONDS = 0.2


@dataclass(frozen=True)
class Scorer:
    """Scores a piece of records. It is small enough to send with each piece, and a process reads its models once."""

    folder: Path
    digest: str  # so that a folder that was retrained is read again
    settings: Settings
    keep_features: bool = False

    @classmethod
    def of(cls, models: ModelSet, settings: Settings, keep_features: bool = False) -> "Scorer":
        return cls(models.folder.resolve(), models.digest(), settings, keep_features)

    @property
    def models(self) -> ModelSet:
        return _open_models(self.folder, self.digest)

    def __call__(self, records: pl.DataFrame) -> tuple[pl.DataFrame, list[pl.DataFrame]]:
        features = [
            family_features(family, records, self.models.learned(family), self.settings)
            for family in self.models.families(self.settings.classifiers)
        ]
        return score_table(records, features, self.models, self.settings), features if self.keep_features else []


def in_order(work: Callable[[pl.DataFrame], Result], pieces: Iterable[pl.DataFrame], cores: int) -> Iterator[Result]:
    """Like `map`, on several cores, and reading no further ahead than keeps them busy."""
    pieces = iter(pieces)
    # The workers of a multiprocessing.Pool are daemons, which may start no processes.
    may_use_workers = cores > 1 and not multiprocessing.current_process().daemon
    first = list(islice(pieces, _PIECES_WORTH_WORKERS if may_use_workers else 0))
    if len(first) < _PIECES_WORTH_WORKERS:
        yield from map(work, chain(first, pieces))
        return
    # Unlike multiprocessing, loky neither forks Polars' threads nor runs the caller's script again.
    from loky import ProcessPoolExecutor

    with TemporaryDirectory() as scratch:
        pool = ProcessPoolExecutor(cores, initializer=_end_with_parent, initargs=(os.getpid(),), env=thread_limits(1))
        try:
            pending: deque[Future[Result]] = deque()
            for number, piece in enumerate(chain(first, pieces)):
                # A file costs a quarter of what the pool's pipe does.
                piece.write_ipc(path := Path(scratch, str(number)))
                pending.append(pool.submit(_on_file, work, path))
                if len(pending) > 2 * cores:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(kill_workers=True)


def _end_with_parent(parent: int) -> None:
    """A parent that is killed cannot stop its workers, and they would wait for more pieces for ever."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_PARENT_CHECK_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _on_file(work: Callable[[pl.DataFrame], Result], path: Path) -> Result:
    piece = pl.read_ipc(path.read_bytes())
    path.unlink()
    return work(piece)


@lru_cache(2)
def _open_models(folder: Path, digest: str) -> ModelSet:
    return ModelSet(folder)
