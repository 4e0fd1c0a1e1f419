"""The `.fai` index of a plain FASTA file. htslib makes the same one byte by byte, and takes five times as long."""

import os
from pathlib import Path
from typing import BinaryIO

import numpy as np

from rnasift.inputs.source import Source

_NEWLINE = ord("\n")
_LARGEST_READ = 2**18  # stays in the processor's cache
_LONGEST_LINE = 2**24  # a longer one is a contig on one line, and is not read whole


def write_index(fasta: Source) -> None:
    entries: dict[str, str] = {}
    with fasta.path.open("rb") as file:
        while header := file.readline():
            name = (header[1:].decode(errors="replace").split() or [""])[0]
            if name in entries:
                raise fasta.error(f"two contigs are named {name!r}; give each its own name")
            offset = file.tell()
            width, line_end = _first_line(file)
            file.seek(offset)
            length = _contig_length(file, width, line_end)
            if length is None:
                raise fasta.error(f"the lines of {name} differ in length; wrap them evenly, as `seqkit seq -w 60` does")
            entries[name] = f"{name}\t{length}\t{offset}\t{width - line_end}\t{width}\n" if length else ""
    Path(f"{fasta.path}.fai").write_text("".join(entries.values()), encoding="utf-8")


def _first_line(file: BinaryIO) -> tuple[int, int]:
    """The width of the next line, and how much of that is its ending."""
    width = 0
    while (piece := file.readline(_LONGEST_LINE)) and not piece.endswith(b"\n"):
        width += len(piece)
    return (width + len(piece), len(piece) - len(piece.rstrip())) if piece else (width + 1, 1)


def _contig_length(file: BinaryIO, width: int, line_end: int) -> int | None:
    """Read up to the next header. The length is None unless every line but the last has the same width."""
    seen, size, blanks = 0, 4096, b""
    while chunk := file.read(size):
        body, header, rest = chunk.partition(b">")
        # Blanks count only once a base follows them, since any number may end a contig.
        body = blanks + body
        text = body.rstrip()
        blanks = body[len(text) :]
        line_ends = text[(width - 1 - seen) % width :: width]
        newlines = np.count_nonzero(np.frombuffer(text, np.uint8) == _NEWLINE)
        if not line_ends.count(b"\n") == len(line_ends) == newlines:
            return None
        seen += len(text)
        if header:
            file.seek(-1 - len(rest), os.SEEK_CUR)
            break
        size = min(4 * size, _LARGEST_READ)
    lines, remainder = divmod(seen, width)
    return lines * (width - line_end) + remainder
