"""How many threads this process may use. NumPy and Polars read their limits once, when they are imported."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from rnasift.core.errors import RnasiftError

Item = TypeVar("Item")

_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_cores(cores: int | None) -> int | None:
    if cores is not None and not (str(cores).isdecimal() and int(cores) > 0):
        raise RnasiftError(f"cores is {cores}: give 1 or more")
    return cores and int(cores)


def thread_limits(count: int) -> dict[str, str]:
    return dict.fromkeys(_LIMITS, str(count))


def limit_threads(count: int) -> None:
    os.environ.update(thread_limits(count))


def thread_count() -> int:
    return int(os.environ.get("OMP_NUM_THREADS") or available_cores())


def refuse_if_forked() -> None:
    """Call before using Polars. A fork copies none of its threads, and the child would wait on them for ever."""
    if _first_to_use_polars() != os.getpid():
        raise RnasiftError(
            "this process was forked after rnasift had run, and cannot score: "
            "start it with multiprocessing.get_context('spawn')"
        )


@cache
def _first_to_use_polars() -> int:
    return os.getpid()


def read_ahead(items: Iterator[Item]) -> Iterator[Item]:
    """The same items. Given a second thread, it makes the next one while the caller works on this one."""
    if thread_count() < 2:
        yield from items
        return
    with ThreadPoolExecutor(1) as reader:
        upcoming = reader.submit(next, items, None)
        while (item := upcoming.result()) is not None:
            upcoming = reader.submit(next, items, None)
            yield item
