"""Result files appear together, once all are complete, or not at all. workflows/utils/outdir.nf does the same."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO


class Staging:
    """Files in the making. Until they are published they have numbers for names, so none looks like a result."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.drafts: dict[Path, Path] = {}

    def draft(self, name: Path) -> Path:
        """Where to write the file that will have this path within the results folder."""
        return self.drafts.setdefault(name, self.scratch / f"{len(self.drafts)}.partial")

    def append(self, name: Path) -> IO[bytes]:
        return self.draft(name).open("ab")

    def write(self, name: Path, content: bytes) -> None:
        with self.append(name) as file:
            file.write(content)


@contextmanager
def staged(outdir: Path, replaced: Sequence[Path] = ()) -> Iterator[Staging]:
    """On success, swap the new files for the old ones.

    Whatever `replaced` names goes, even if it has no successor, and a name's last part may hold a `*`. Files arrive in
    its order, after any others, and leave in the reverse order.
    """
    outdir.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=outdir) as scratch:
        staging = Staging(Path(scratch))
        yield staging
        ranks = {name: rank for rank, name in enumerate(replaced)}
        new = sorted(staging.drafts, key=lambda name: ranks.get(name, -1))
        names = [*(name for name in new if name not in ranks), *replaced]
        old = dict.fromkeys(path for name in names for path in (outdir / name.parent).glob(name.name) if path.is_file())
        # All old files go first, so that even a kill cannot leave two runs' files side by side.
        _move_all(
            [(path, staging.scratch / f"{number}.old") for number, path in enumerate(reversed(old))]
            + [(staging.drafts[name], outdir / name) for name in new]
        )


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Make every move, or undo those that were made."""
    with ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()
