"""Folders that a run writes in: whether it can, and which of them is full when a write fails."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rnasift.core.errors import RnasiftError

_NO_ROOM = tuple(map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)))


class DiskError(RnasiftError):
    """A failed write whose message already names its folder."""


@contextmanager
def writing_in(folder: Path, role: str, option: str) -> Iterator[None]:
    """Name this folder, and the option that moves it, if the disk fills. The code inside must write nowhere else."""
    try:
        yield
    except Exception as error:
        # Only the text tells: Polars gives no error number, and other programs give only their messages.
        reason = next((reason for reason in _NO_ROOM if reason in str(error)), None)
        if reason is None or isinstance(error, DiskError):
            raise
        raise DiskError(f"{role} {folder} is full ({reason}): make room, or give another {option}") from error


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with writing_in(Path(tempfile.gettempdir()), "the scratch folder", "TMPDIR"), tempfile.TemporaryDirectory() as name:
        yield Path(name)


@contextmanager
def writing_results(outdir: Path) -> Iterator[None]:
    try:
        with writing_in(outdir, "outdir", "--outdir"):
            yield
    except OSError as error:
        raise RnasiftError(
            f"outdir {outdir} cannot be written ({error}): mend that, or give another --outdir"
        ) from error


def check_writable(folder: Path) -> None:
    """Try the folder, or the one in which it would be made, and leave nothing behind."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if nearest.is_file():
        raise RnasiftError(f"{nearest} is a file, where the results need a folder: move it, or give another --outdir")
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"x")
    except OSError as error:
        raise DiskError(
            f"results cannot be written in {nearest} ({error.strerror}): mend that, or give another --outdir"
        ) from None
