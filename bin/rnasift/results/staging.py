"""Result files appear together, once all are complete, or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO


class Staging:
    """Files in the making. Until they are published they have numbers for names, so none looks like a result."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.drafts: dict[Path, Path] = {}

    def append(self, name: Path) -> IO[bytes]:
        """Open the draft of the file that will have this path within the results folder."""
        return self.drafts.setdefault(name, self.scratch / f"{len(self.drafts)}.partial").open("ab")

    def write(self, name: Path, content: bytes) -> None:
        with self.append(name) as file:
            file.write(content)


@contextmanager
def staged(outdir: Path, outdated: list[Path]) -> Iterator[Staging]:
    """On success, remove the outdated files and move the new ones into place, in the order they were begun."""
    outdir.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=outdir) as scratch:
        staging = Staging(Path(scratch))
        yield staging
        for folder in {name.parent for name in staging.drafts}:
            (outdir / folder).mkdir(parents=True, exist_ok=True)
        # All old files go first, so that an interruption cannot leave two runs' files side by side.
        for name in (*outdated, *staging.drafts):
            (outdir / name).unlink(missing_ok=True)
        for name, draft in staging.drafts.items():
            draft.replace(outdir / name)
