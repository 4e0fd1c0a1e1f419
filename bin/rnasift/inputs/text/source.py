"""A user's text file, plain or compressed, and the messages about it."""

import logging
import lzma
import os
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from isal.isal_zlib import IsalError
from xopen import xopen

from rnasift.core.errors import RnasiftError

BLOCK_SIZE = 4_000_000
_LONGEST_LINE = 50_000_000
_DECOMPRESSION_ERRORS = (cast(type[Exception], IsalError), zlib.error, lzma.LZMAError)

log = logging.getLogger("rnasift")


def require_file(path: Path, description: str) -> None:
    if not os.path.exists(path):  # noqa: PTH110 (pathlib fails on a name that is too long, such as a sequence)
        raise RnasiftError(f"{description[:300]} does not exist: check the path")
    if not path.is_file():
        raise RnasiftError(f"{description} is a folder or a pipe: give a file")


@dataclass
class Source:
    path: Path
    label: str  # what messages call the file
    notes: list[str] = field(default_factory=list)

    @classmethod
    def at(cls, path: str | Path, label: str = "") -> "Source":
        source = cls(Path(path), label or Path(path).name)
        require_file(source.path, label or str(path))
        return source

    def error(self, problem: str, line: int | None = None) -> RnasiftError:
        return RnasiftError(f"{self.label}, line {line}: {problem}" if line else f"{self.label}: {problem}")

    def note(self, sentence: str, level: int = logging.INFO) -> None:
        self.notes.append(sentence)
        log.log(level, "%s: %s", self.label, sentence)

    def warn(self, sentence: str) -> None:
        self.note(sentence, logging.WARNING)

    def chunks(self, size: int = BLOCK_SIZE) -> Iterator[str]:
        """The text in pieces of this size, with every kind of line end as a newline."""
        try:
            # Given no name, xopen goes by content: browsers unpack downloads and leave the `.gz`.
            with (
                os.fdopen(os.open(self.path, os.O_RDONLY), "rb") as raw,
                xopen(raw, threads=0) as file,
            ):
                while chunk := file.read(size):
                    if "\0" in chunk:
                        raise UnicodeError
                    yield chunk.replace("\ufeff", "")  # files that were joined may each bring a byte-order mark
        except (UnicodeError, ImportError):  # the latter for Zstandard, which xopen alone cannot read
            raise self.error(
                "this is not UTF-8 text; save it, or export the workbook, as plain text in UTF-8, gzipped if you like"
            ) from None
        except PermissionError:
            raise self.error("permission to read it is denied; make the file readable") from None
        except (EOFError, OSError, *_DECOMPRESSION_ERRORS) as error:
            raise self.error(f"the compressed file is truncated or damaged ({error}); copy it again") from None

    def blocks(self, size: int = BLOCK_SIZE) -> Iterator[str]:
        """The text in runs of whole lines, each without its last newline."""
        pending: list[str] = []
        for chunk in self.chunks(size):
            lines, newline, rest = chunk.rpartition("\n")
            if newline:
                yield "".join([*pending, lines])
                pending.clear()
            pending.append(rest)
            if sum(map(len, pending)) > _LONGEST_LINE:
                raise self.error(f"a line is over the limit of {_LONGEST_LINE:,} characters; is this the right file?")
        if any(pending):
            yield "".join(pending)
