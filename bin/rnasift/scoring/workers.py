"""Pieces of records go to worker processes, and come back in order."""

import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import polars as pl

from rnasift.core.threads import thread_limits

Result = TypeVar("Result")

_PIECES_WORTH_WORKERS = 3  # a worker takes most of a piece's time to start
_PARENT_CHECK_SECONDS = 0.2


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
