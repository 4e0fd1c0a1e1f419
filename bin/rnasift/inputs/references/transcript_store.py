"""The sequences of `--transcript_fasta`, kept end to end in the index and looked up by id."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from rnasift.inputs.text.fasta import read_fasta
from rnasift.inputs.text.names import transcript_key
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.tails import find_tails

_BASES, _PLACES = "transcripts.txt", "transcripts.arrow"


class _Stored(NamedTuple):
    offset: int
    name: str
    length: int
    without_tail: int
    without_last_as: int  # an annotation may count any of the A's as the transcript's own


def store_transcripts(source: Source, folder: Path) -> "TranscriptStore":
    length, tables, written = pl.col("length"), [], 0
    without_tail = length - pl.col("polya_tail")
    with (folder / _BASES).open("wb") as file:
        for table in read_fasta(source):
            records = find_tails(table.drop_nulls("sequence"), either_strand=False)
            bare = pl.min_horizontal(without_tail, pl.col("sequence").str.strip_chars_end("A").str.len_bytes())
            offset = (written + length.cum_sum() - length).alias("offset")
            key = transcript_key(pl.col("id"))
            tables.append(records.select(key, offset, name="id", length=length, cut=without_tail, bare=bare))
            written += file.write(records["sequence"].str.join().item().encode())
    if not written:
        raise source.error("it holds no sequences; give the transcripts as FASTA")
    pl.concat(tables).write_ipc(folder / _PLACES, compression="lz4")
    return TranscriptStore(source, folder)


class TranscriptStore:
    def __init__(self, source: Source, folder: Path) -> None:
        self.source, self._path = source, folder / _BASES
        self._stored: dict[str, list[_Stored]] = {}
        for key, *place in pl.read_ipc((folder / _PLACES).read_bytes()).iter_rows():
            self._stored.setdefault(key, []).append(_Stored(*place))

    def examples(self) -> str:
        return ", ".join(records[0].name for records in list(self._stored.values())[:3])

    def has(self, transcripts: pl.DataFrame) -> pl.Series:
        return pl.Series([record is not None for record in self._find(transcripts)], dtype=pl.Boolean)

    def sequences(self, transcripts: pl.DataFrame) -> pl.Series:
        """For each `id`, its sequence without any tail, if that has the row's `length` or if the row states none."""
        texts: list[str | None] = []
        with self._path.open("rb", buffering=0) as file:
            for record, length in zip(self._find(transcripts), transcripts["length"], strict=True):
                file.seek(record.offset if record else 0)
                texts.append(file.read(length or record.without_tail).decode() if record else None)
        return pl.Series(texts, dtype=pl.String)

    def _find(self, transcripts: pl.DataFrame) -> list[_Stored | None]:
        found = []
        for key, name, length in transcripts.select(transcript_key(pl.col("id")), name="id", size="length").rows():
            named = self._stored.get(key, ())
            fitting = [each for each in named if length is None or each.without_last_as <= length <= each.length]
            found.append(next((each for each in fitting if each.name == name), fitting[0] if fitting else None))
        return found
