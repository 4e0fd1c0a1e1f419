"""The sequences of `--transcript_fasta`, kept end to end in the index and looked up by id."""

import mmap
from pathlib import Path

import polars as pl

from rnasift.core.arrays import first_for_each_row, spread
from rnasift.inputs.references.annotation import Index
from rnasift.inputs.text.fasta import read_fasta
from rnasift.inputs.text.names import transcript_key
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.tails import find_tails

_BASES, _PLACES = "transcripts.txt", "transcripts.arrow"


def store_transcripts(source: Source, folder: Path) -> "TranscriptStore":
    length, tables, written = pl.col("length"), [], 0
    without_tail = length - pl.col("polya_tail")
    with (folder / _BASES).open("wb") as file:
        for table in read_fasta(source):
            records = find_tails(table.drop_nulls("sequence"), either_strand=False)
            bare = pl.min_horizontal(without_tail, pl.col("sequence").str.strip_chars_end("A").str.len_bytes())
            offset = (written + length.cum_sum() - length).alias("offset")
            key = transcript_key(pl.col("id"))
            # An annotation may count any of the last A's as the transcript's own, so it may be as short as `bare`.
            tables.append(records.select(offset, key=key, name="id", whole=length, cut=without_tail, bare=bare))
            written += file.write(records["sequence"].str.join().item().encode())
    if not written:
        raise source.error("it holds no sequences; give the transcripts as FASTA")
    pl.concat(tables).write_ipc(folder / _PLACES, compression="lz4")
    return TranscriptStore(source, folder)


class TranscriptStore:
    def __init__(self, source: Source, folder: Path) -> None:
        self.source, self._stored = source, pl.read_ipc((folder / _PLACES).read_bytes()).rechunk()
        self._by_key = Index(self._stored["key"].hash().to_numpy())
        with (folder / _BASES).open("rb") as file:
            self._bases = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def examples(self) -> str:
        return ", ".join(self._stored["name"][:3])

    def has(self, transcripts: pl.DataFrame) -> pl.Series:
        return self._find(transcripts)["offset"].is_not_null()

    def sequences(self, transcripts: pl.DataFrame) -> pl.Series:
        """For each `id`, its sequence without any tail, if that has the row's `length` or if the row states none."""
        found = self._find(transcripts)
        bases = [self._bases[offset : offset + length] for offset, length in found.drop_nulls().iter_rows()]
        texts = pl.Series(bases, dtype=pl.Binary).cast(pl.String)
        return spread(texts.to_frame(), found["offset"].is_not_null()).to_series()

    def _find(self, transcripts: pl.DataFrame) -> pl.DataFrame:
        """Each row's `offset` and `length`, or nulls. Among records that fit, one of the same version wins."""
        sought = transcripts.select("id", "length", sought=transcript_key(pl.col("id"))).with_row_index("row")
        sought = sought.drop_nulls("id")
        rows, records = self._by_key.find(sought["sought"].hash().to_numpy())
        length = pl.col("length")
        ranked = (
            sought[rows]
            .hstack(self._stored[records])
            .filter(pl.col("sought") == pl.col("key"), length.is_null() | length.is_between("bare", "whole"))
            .sort("row", pl.col("id") != pl.col("name"), "offset")
        )
        return first_for_each_row(ranked, transcripts.height).select("offset", length.fill_null(pl.col("cut")))
