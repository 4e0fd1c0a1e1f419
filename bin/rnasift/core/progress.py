"""Progress of long work, as log lines: they read as well in a scheduler's log as on a terminal."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_SHORTEST_PAUSE = 3

log = logging.getLogger(__name__)


def counted(items: Iterable[Item], size: Callable[[Item], int], what: str) -> Iterator[Item]:
    """The same items. Lines come less often as time passes, so that a long run stays legible."""
    done, started, due = 0, time.monotonic(), float(_SHORTEST_PAUSE)
    for item in items:
        done += size(item)
        if (elapsed := time.monotonic() - started) >= due:
            log.info("%s %s in %.0f s", f"{done:,}", what, elapsed)
            due = elapsed + max(_SHORTEST_PAUSE, elapsed / 10)
        yield item
