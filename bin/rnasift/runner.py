"""The pipeline's steps on one machine: pieces of records go to worker processes, and come back scored in order."""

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

from rnasift.classify.table import score_table
from rnasift.models.archive import Archive
from rnasift.models.model_set import ModelSet
from rnasift.settings import Settings
from rnasift.steps.features import family_features
from rnasift.threads import thread_limits

Result = TypeVar("Result")

_PIECES_WORTH_WORKERS = 3  # a worker takes most of a piece's time to start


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
            family_features(family, records, _open_feature_file(self.models, family), self.settings)
            for family in self.models.families(self.settings.classifiers)
        ]
        return score_table(records, features, self.models, self.settings), features if self.keep_features else []


def in_order(work: Callable[[pl.DataFrame], Result], pieces: Iterable[pl.DataFrame], cores: int) -> Iterator[Result]:
    """Like `map`, on several cores, and reading no further ahead than keeps them busy."""
    pieces = iter(pieces)
    first = list(islice(pieces, _PIECES_WORTH_WORKERS if cores > 1 else 0))
    if len(first) < _PIECES_WORTH_WORKERS:
        yield from map(work, chain(first, pieces))
        return
    # Unlike multiprocessing, loky neither forks Polars' threads nor runs the caller's script again.
    from loky import ProcessPoolExecutor

    with TemporaryDirectory() as scratch:
        pool = ProcessPoolExecutor(cores, env=thread_limits(1))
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


def _on_file(work: Callable[[pl.DataFrame], Result], path: Path) -> Result:
    piece = pl.read_ipc(path.read_bytes())
    path.unlink()
    return work(piece)


@lru_cache(2)
def _open_models(folder: Path, digest: str) -> ModelSet:
    return ModelSet(folder)


@lru_cache(4)
def _open_feature_file(models: ModelSet, family: str) -> Archive:
    return Archive.load(models.feature_file(family))
