"""The pipeline's steps on one machine: pieces of records go to worker processes, and come back scored in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import polars as pl

from rnasift.classify.table import score_table
from rnasift.models.archive import Archive
from rnasift.models.model_set import ModelSet
from rnasift.settings import Settings
from rnasift.steps.features import family_features
from rnasift.threads import thread_limits

Result = TypeVar("Result")

_PIECES_WORTH_WORKERS = 3  # a worker takes about as long to start as a piece takes to score


def score_piece(
    records: pl.DataFrame, folder: Path, digest: str, settings: Settings, keep_features: bool
) -> tuple[pl.DataFrame, list[pl.DataFrame]]:
    models = _open_models(folder, digest)
    features = [
        family_features(family, records, _open_feature_file(models, family), settings)
        for family in models.families(settings.classifiers)
    ]
    return score_table(records, features, models, settings), features if keep_features else []


def in_order(work: Callable[[pl.DataFrame], Result], pieces: Iterable[pl.DataFrame], cores: int) -> Iterator[Result]:
    """Like `map`, on several cores, and reading no further ahead than keeps them busy."""
    pieces = iter(pieces)
    first = list(islice(pieces, _PIECES_WORTH_WORKERS if cores > 1 else 0))
    if len(first) < _PIECES_WORTH_WORKERS:
        yield from map(work, chain(first, pieces))
        return
    # Unlike multiprocessing, loky neither forks Polars' threads nor runs the caller's script again.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(cores, env=thread_limits(1))
    try:
        pending: deque[Future[Result]] = deque()
        for piece in chain(first, pieces):
            pending.append(pool.submit(work, piece))
            if len(pending) > 2 * cores:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(kill_workers=True)


@cache
def _open_models(folder: Path, digest: str) -> ModelSet:
    """The digest is part of the cache's key, so a folder that was retrained is read again."""
    return ModelSet(folder)


@cache
def _open_feature_file(models: ModelSet, family: str) -> Archive:
    return Archive.load(models.feature_file(family))
