"""Whether a `.fai` index describes a FASTA file, and why htslib cannot make one that does."""

import gzip
import os
import re
import zlib
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import numpy as np

from rnasift.inputs.text.source import Source

_Read = Callable[[int, int], bytes]  # the text from one offset up to another

_LONGEST_GAP = 2**20  # between two contigs' bases
_FIRST_BASES = 200
_BLANK = re.compile(rb"\s")
_EMPTY_CONTIGS = rb"(?:>.*\n\s*)*"
_GAP = re.compile(rb"\S[ \t\r]*\n\s*" + _EMPTY_CONTIGS + rb">[ \t]*(\S+).*\n[^>\s]")
_END = re.compile(rb"\S\s*" + _EMPTY_CONTIGS + rb"(?:>.*)?")


def index_fits(fasta: Path, is_bgzip: bool) -> bool:
    """Whether each contig's name, first line and last base are where the index says. Little of the file is read."""
    with fasta.open("rb") as file:
        try:
            read = _bgzip_reader(file, Path(f"{fasta}.gzi")) if is_bgzip else _plain_reader(file)
            return _contigs_fit(Path(f"{fasta}.fai").read_bytes().splitlines(), read)
        except (ValueError, ArithmeticError, EOFError, OSError, zlib.error):
            return False


def refuse_unindexable(fasta: Source) -> None:
    """Stop at a repeated name or an uneven line. It reads every line, so it is for files that htslib has failed on."""
    names: set[str] = set()
    name, width, has_ended = "", 0, False
    for number, line in enumerate((line for block in fasta.blocks() for line in block.split("\n")), 1):
        if line.startswith(">"):
            name, width, has_ended = (line[1:].split() or [""])[0], 0, False
            if name in names:
                raise fasta.error(f"two contigs are named {name!r}; give each its own name", number)
            names.add(name)
        elif line and (has_ended or 0 < width < len(line)):
            raise fasta.error(
                f"the lines of {name} differ in length; wrap them evenly, as `seqkit seq -w 60` does", number
            )
        else:
            width = width or len(line)
            has_ended = not line or len(line) < width


def _contigs_fit(entries: list[bytes], read: _Read) -> bool:
    last_base = None
    for entry in entries:
        name, *numbers = entry.split(b"\t")
        length, offset, line_bases, line_width = map(int, numbers)
        if not length:
            continue
        if not 0 < offset - (last_base or 0) < _LONGEST_GAP:
            return False
        gap = _GAP.fullmatch(b"N\n" + read(0, offset + 1) if last_base is None else read(last_base, offset + 1))
        if not gap or gap[1] != name or _BLANK.search(read(offset, offset + min(length, line_bases, _FIRST_BASES))):
            return False
        lines, column = divmod(length - 1, line_bases)
        if lines and not _is_line_end(read(offset + line_bases, offset + line_width)):
            return False
        last_base = offset + lines * line_width + column
    return last_base is not None and bool(_END.fullmatch(read(last_base, last_base + _LONGEST_GAP)))


def _is_line_end(text: bytes) -> bool:
    return text.lstrip(b" \t\r") == b"\n"


def _plain_reader(file: BinaryIO) -> _Read:
    return lambda start, end: os.pread(file.fileno(), end - start, start)


def _bgzip_reader(file: BinaryIO, gzi: Path) -> _Read:
    """htslib trusts a `.gzi`, which lists where each block but the first starts, in the file and in the text."""
    places = np.frombuffer(gzi.read_bytes(), "<u8", offset=8).reshape(-1, 2)
    packed, unpacked = ([0, *column.tolist()] for column in places.T)
    packed.append(packed[-1] + _LONGEST_GAP)
    read_packed = _plain_reader(file)

    @lru_cache(maxsize=2)
    def block(number: int) -> bytes:
        text = gzip.decompress(read_packed(packed[number], min(packed[number + 1], packed[number] + _LONGEST_GAP)))
        if number + 1 < len(unpacked) and len(text) != unpacked[number + 1] - unpacked[number]:
            raise ValueError
        return text

    def read(start: int, end: int) -> bytes:
        numbers = range(bisect_right(unpacked, start) - 1, bisect_right(unpacked, end - 1))
        return b"".join(block(at)[max(start - unpacked[at], 0) : end - unpacked[at]] for at in numbers)

    return read
