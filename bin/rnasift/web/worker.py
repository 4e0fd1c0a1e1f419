"""The process that runs one job, in the job's folder. It reads its order on standard input."""

import json
import logging
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from xopen import xopen

from rnasift.core.errors import RnasiftError
from rnasift.core.threads import limit_threads

INPUT = "input"
RESULTS = "results"
REFUSED = 3  # the exit status when standard output holds a message for the visitor


@dataclass(frozen=True)
class Order:
    name: str  # of the file in the input folder
    most_bytes: int
    choices: dict[str, str]
    paths: dict[str, str]  # the server's references and models


def main() -> None:
    order = Order(**json.load(sys.stdin))
    limit_threads(1)
    logging.disable(logging.WARNING)  # notes name the visitor's records, and are in their explorer
    from rnasift import api

    data = Path(INPUT, order.name)
    try:
        if _unpacked_size(data, order.most_bytes) > order.most_bytes:
            raise RnasiftError(f"{order.name} unpacks to more than the limit of {order.most_bytes / 1e6:g} MB.")
        api.run(data, RESULTS, cores=1, multiqc=False, sample_sheet=False, **order.choices, **order.paths)
    except RnasiftError as error:
        sys.stdout.buffer.write(without_folders(str(error), [str(data), *order.paths.values()]).encode())
        sys.exit(REFUSED)


def _unpacked_size(path: Path, enough: int) -> int:
    # A damaged file is left for the library to describe.
    with suppress(Exception), xopen(path, "rb", threads=0) as file:
        return len(file.read(enough + 1))
    return 0


def without_folders(message: str, paths: list[str]) -> str:
    """The message with each of the server's files called by its name alone."""
    known = {spelling for path in map(Path, paths) for spelling in (path, path.absolute(), path.resolve())}
    for path in sorted({*known, Path.cwd()}, key=lambda path: -len(str(path))):
        message = message.replace(str(path), path.name)
    return message


if __name__ == "__main__":
    main()
