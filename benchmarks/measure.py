"""What a whole command costs, its imports and its children included."""

import csv
import os
import re
import subprocess
import sys
import tempfile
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
    words = list(map(str, command))
    with tempfile.NamedTemporaryFile() as usage:
        # GNU time stands between, because a child of this process would inherit its peak memory.
        timed = ["time", "--quiet", "--format", "%U %S %e %M", "--output", usage.name, *words]
        done = subprocess.run(timed, cwd=folder, env={**os.environ, **(environment or {})}, capture_output=True)
        if done.returncode != status:
            sys.exit(f"{' '.join(words)} ended with {done.returncode}:\n{(done.stdout + done.stderr).decode()[-2000:]}")
        user, system, wall, kilobytes = map(float, usage.read().split())
    return Cost(user + system, wall, int(kilobytes / 1024))


def task_seconds(outdir: Path) -> dict[str, list[float]]:
    """By process, how long each task of a Nextflow run took, unless it was reused."""
    units, steps = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}, dict[str, list[float]]()
    with (outdir / "pipeline_info/execution_trace.txt").open() as trace:
        for task in csv.DictReader(trace, delimiter="\t"):
            if task["status"] == "COMPLETED":
                parts = re.findall(r"([\d.]+)(ms|s|m|h)", task["realtime"])
                steps.setdefault(task["name"].split()[0], []).append(sum(float(n) * units[unit] for n, unit in parts))
    return steps
