"""A run replaces only what an earlier run wrote. Other pipelines write a `results/multiqc` too."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import TypedDict

from rnasift.core.disks import check_writable
from rnasift.core.errors import RnasiftError
from rnasift.results import layout

_HEAD_LINES = 100


class Claim(TypedDict):
    """The files are rnasift's own if the witness has the mark in its first lines. The pipeline checks these too."""

    files: list[str]
    witness: str
    mark: str


def claims(samples: Iterable[str]) -> list[Claim]:
    marks = {layout.MULTIQC_REPORT: "<title>rnasift", layout.COHORT: "\tintron_starts\t", layout.RUN: '"rnasift":'}
    return [
        Claim(
            files=[str(layout.sample_file(name, suffix)) for suffix in layout.SAMPLE_SUFFIXES],
            witness=str(layout.sample_file(name, layout.SCORES)),
            mark="\tcp_pcg_fpr\t",
        )
        for name in samples
    ] + [Claim(files=[str(path)], witness=str(path), mark=mark) for path, mark in marks.items()]


def replaced(samples: Iterable[str]) -> list[Path]:
    """All that a run replaces, in the order of arrival: a witness before the files it speaks for, and run.json last."""
    return [layout.SECTIONS, *(Path(name) for claim in claims(samples) for name in claim["files"])]


def check_outdir(outdir: Path, samples: Sequence[str]) -> None:
    for folder in dict.fromkeys([outdir, *(outdir / name.parent for name in replaced(samples))]):
        check_writable(folder)
    for claim in claims(samples):
        is_own = _has_mark(outdir / claim["witness"], claim["mark"])
        for path in (outdir / name for name in claim["files"]):
            if path.is_dir() or (path.is_file() and path.stat().st_size and not is_own):
                raise RnasiftError(f"{path} is not rnasift's, and would be replaced: move it, or give another --outdir")


def _has_mark(path: Path, mark: str) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="latin-1") as file:
        return any(mark in line for line in islice(file, _HEAD_LINES))
