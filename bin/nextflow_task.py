"""What the scripts beside this file share. workflows/utils/tasks.nf is the other end."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rnasift.core.disks import writing_in
from rnasift.core.errors import RnasiftError, one_line_errors
from rnasift.core.threads import limit_threads


@contextmanager
def task(**options: Callable[[str], Any]) -> Iterator[Namespace]:
    """The script's arguments, each of its own type. Import steps inside, so that they keep to the task's CPUs."""
    parser = ArgumentParser()
    for name, convert in {"cpus": int, **options}.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=convert, required=True)
    arguments = parser.parse_args()
    limit_threads(arguments.cpus)
    os.environ["TMPDIR"] = str(Path.cwd())  # so that a task has only one disk to fill
    with one_line_errors(), writing_in(Path.cwd(), "the work folder", "-work-dir"):
        yield arguments


@contextmanager
def refusal_as_output() -> Iterator[None]:
    """Leave a fault in the user's files for the workflow to show."""
    try:
        yield
    except RnasiftError as error:
        Path("refusal.txt").write_text(str(error), encoding="utf-8")


def read_request() -> dict[str, Any]:
    """The JSON on standard input, with the staged files that it lists linked into their places."""
    request: dict[str, Any] = json.load(sys.stdin)
    for number, place in enumerate(map(Path, request.get("files", ())), start=1):
        place.parent.mkdir(parents=True, exist_ok=True)
        place.symlink_to(Path(f"file_{number}").absolute())
    return request


def files_in(folder: str) -> list[Path]:
    return sorted(Path(folder).glob("*"))
