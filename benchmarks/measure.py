"""What a whole command costs, its imports and its children included."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: int  # the peak of its largest process

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s CPU, {self.wall:.2f} s wall, {self.megabytes} MB"


def cost(
    command: Sequence[object], folder: Path, environment: Mapping[str, str] | None = None, status: int = 0
) -> Cost:
    """Run a command in a folder, and stop the benchmark unless it ends with this status."""
    words, started = list(map(str, command)), time.perf_counter()
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(words, cwd=folder, env={**os.environ, **(environment or {})}, stdout=log, stderr=log)
        _, ending, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ending)
        if process.returncode != status:
            log.seek(0)
            sys.exit(f"{' '.join(words)} ended with {process.returncode}:\n{log.read().decode()[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss // 1024)
