"""FASTA files, streamed as tables of ids, headers and normalised sequences."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from rnasift.core.status import MAX_LENGTH, NOT_NUCLEOTIDE
from rnasift.inputs.text.source import BLOCK_SIZE, Source

_FOREIGN = ord("?")
_DROPPED = b" \t\r\n-._~0123456789"  # layout, alignment gaps and GenBank's position numbers
_BASES = dict(zip("ACGTU", "ACGTT", strict=True)) | dict.fromkeys("NRYSWKMBDHVX", "N")
_NORMALISE = bytes(ord(_BASES.get(chr(byte).upper(), "?")) for byte in range(256))
_HEADER_START = re.compile(r"\n *+>")
_COMMENT = re.compile(r"^[;#].*", re.MULTILINE)


def normalise(letters: str) -> bytes:
    """Bases as A, C, G, T and N, without gaps or blanks. A character that is no base becomes a question mark."""
    return letters.encode().translate(_NORMALISE, _DROPPED)


def read_fasta(file: Source | Path, block_size: int = BLOCK_SIZE) -> Iterator[pl.DataFrame]:
    """Tables of `id`, `header`, `sequence`, `length` and `status`, which is null unless a record is not RNA or DNA."""
    source = file if isinstance(file, Source) else Source.at(file)
    count = 0
    for records in _split_records(source, block_size):
        headers, _, bodies = zip(*[record.partition("\n") for record in records], strict=True)
        sequences = list(map(normalise, bodies))
        foreign = [index for index, sequence in enumerate(sequences) if _FOREIGN in sequence]
        for index in foreign:
            if ">" in bodies[index]:
                raise source.error(f"a '>' inside record {_shown(headers[index])}; start each header on a new line")
            sequences[index] = normalise(_COMMENT.sub("", bodies[index]))
        foreign = [index for index in foreign if _FOREIGN in sequences[index]]
        if not count and len(foreign) > len(records) / 2:
            raise source.error(_not_nucleotide(headers[foreign[0]], bodies[foreign[0]]))
        table = _tabulate(headers, sequences, foreign, count)
        for header in table.filter(pl.col("length") > MAX_LENGTH)["header"]:
            raise source.error(_too_long(header))
        count += len(records)
        yield table


def _split_records(source: Source, block_size: int) -> Iterator[list[str]]:
    pending, started = "\n", False
    for chunk in source.chunks(block_size):
        *records, pending = _HEADER_START.split(pending + chunk)
        if records and not started:
            _check_preamble(source, records.pop(0))
            started = True
        if records:
            yield records
        if len(pending) > MAX_LENGTH and len(normalise(pending.partition("\n")[2] or pending)) > MAX_LENGTH:
            raise source.error(_too_long(pending.partition("\n")[0]))
    if started:
        yield [pending]
    elif _COMMENT.sub("", pending).strip():
        raise source.error("this is not FASTA; each sequence needs a header line that starts with '>'")


def _check_preamble(source: Source, text: str) -> None:
    """A title or comments may come before the first header, but no sequence: it would be lost."""
    if found := re.search(r"^[ \t]*([ACGTUNacgtun]{10,}[ \t]*$|>)", text, re.MULTILINE):
        line = text.count("\n", 0, found.start())
        raise source.error("a sequence comes before the first header; start a line with '>' and its name", line)


def _tabulate(headers: tuple[str, ...], sequences: list[bytes], foreign: list[int], skipped: int) -> pl.DataFrame:
    table = pl.DataFrame({"header": pl.Series(headers, dtype=pl.String), "sequence": pl.Series(sequences)})
    row = pl.int_range(pl.len())
    is_foreign = row.is_in(foreign)
    return table.select(
        id=pl.coalesce(pl.col("header").str.extract(r"\S+", 0), pl.format("record_{}", row + skipped + 1)),
        header=pl.col("header").str.strip_chars(),
        sequence=pl.when(~is_foreign).then(pl.col("sequence").cast(pl.String)),
        length=pl.col("sequence").bin.size().cast(pl.Int64),
        status=pl.when(is_foreign).then(pl.lit(NOT_NUCLEOTIDE)),
    )


def _shown(header: str) -> str:
    return repr(header.strip().partition(" ")[0][:60])


def _too_long(header: str) -> str:
    return (
        f"record {_shown(header)} is over the limit of {MAX_LENGTH:,} nt, so this looks like a genome; "
        "give transcripts here, and a genome with --fasta"
    )


def _not_nucleotide(header: str, body: str) -> str:
    letter = next(letter for letter in _COMMENT.sub("", body) if _FOREIGN in normalise(letter))
    cause = "this looks like protein" if letter in "EFILPQefilpq*" else "that is not a base"
    return f"record {_shown(header)} holds {letter!r}: {cause}; give RNA or DNA sequences"
