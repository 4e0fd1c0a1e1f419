"""The model file: a NumPy `.npz` of plain arrays, with a JSON header as one more array. It holds no pickle."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from rnasift.core.errors import RnasiftError
from rnasift.core.sequences import Array

FORMAT_VERSION = 1


@dataclass
class Archive:
    header: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, Array] = field(default_factory=dict)

    def part(self, name: str) -> "Archive":
        """What `add` stored under this name."""
        prefix = f"{name}/"
        arrays = {key.removeprefix(prefix): array for key, array in self.arrays.items() if key.startswith(prefix)}
        return Archive(self.header.get(name, {}), arrays)

    def add(self, name: str, part: "Archive") -> None:
        self.header[name] = part.header
        self.arrays.update({f"{name}/{key}": array for key, array in part.arrays.items()})

    def save(self, path: Path) -> None:
        header = json.dumps({**self.header, "format_version": FORMAT_VERSION}, allow_nan=False)
        np.savez_compressed(path, allow_pickle=False, header=np.frombuffer(header.encode(), np.uint8), **self.arrays)

    @classmethod
    def load(cls, path: Path) -> "Archive":
        with _opened(path) as (header, file):
            return cls(header, {key: file[key] for key in file.files if key != "header"})


def read_header(path: Path) -> dict[str, Any]:
    """Without the time that the arrays take to unpack."""
    with _opened(path) as (header, _):
        return header


@contextmanager
def _opened(path: Path) -> Iterator[tuple[dict[str, Any], np.lib.npyio.NpzFile]]:
    try:
        with require_file(path).open("rb") as stream, np.load(stream, allow_pickle=False) as file:
            header = json.loads(file["header"].tobytes())
            check_format(header["format_version"], path)
            yield header, file
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, EOFError, OSError, RuntimeError) as error:
        raise RnasiftError(f"model file {path} is damaged: copy it again, or retrain") from error


def require_file(path: Path) -> Path:
    if not path.is_file():
        raise RnasiftError(f"model file {path} is missing: copy the whole model folder again")
    return path


def check_format(version: int, path: Path) -> None:
    if version > FORMAT_VERSION:
        raise RnasiftError(
            f"model file {path} has format {version}, and this rnasift reads up to {FORMAT_VERSION}: upgrade rnasift"
        )
