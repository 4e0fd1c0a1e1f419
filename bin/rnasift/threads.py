"""How many threads this process may use. NumPy and Polars read their limits once, when they are imported."""

import os

_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_limits(count: int) -> dict[str, str]:
    return dict.fromkeys(_LIMITS, str(count))


def limit_threads(count: int) -> None:
    os.environ.update(thread_limits(count))


def thread_count() -> int:
    return int(os.environ.get("OMP_NUM_THREADS") or available_cores())
