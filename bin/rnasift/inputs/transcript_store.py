"""The sequences of `--transcript_fasta`, kept in scratch and looked up by id."""

from pathlib import Path

import polars as pl

from rnasift.inputs.fasta import read_fasta
from rnasift.inputs.names import transcript_key
from rnasift.inputs.source import Source


class TranscriptStore:
    def __init__(self, source: Source, scratch: Path) -> None:
        self.source = source
        self._path = scratch / "transcripts.txt"
        self._places: dict[str, list[tuple[int, int, str]]] = {}
        with self._path.open("wb") as file:
            for table in read_fasta(source):
                named = table.drop_nulls("sequence").select(transcript_key(pl.col("id")), "sequence", name="id")
                for key, sequence, name in named.iter_rows():
                    self._places.setdefault(key, []).append((file.tell(), len(sequence), name))
                    file.write(sequence.encode())
        if not self._places:
            raise source.error("it holds no sequences; give the transcripts as FASTA")

    def examples(self) -> str:
        return ", ".join(places[0][2] for places in list(self._places.values())[:3])

    def has(self, transcripts: pl.DataFrame) -> pl.Series:
        return pl.Series([place is not None for place in self._find(transcripts)], dtype=pl.Boolean)

    def sequences(self, transcripts: pl.DataFrame) -> pl.Series:
        """For each `id`, its sequence if that has the row's `length`, or if the row states none."""
        texts: list[str | None] = []
        with self._path.open("rb", buffering=0) as file:
            for place in self._find(transcripts):
                file.seek(place[0] if place else 0)
                texts.append(file.read(place[1]).decode() if place else None)
        return pl.Series(texts, dtype=pl.String)

    def _find(self, transcripts: pl.DataFrame) -> list[tuple[int, int, str] | None]:
        found = []
        for key, name, length in transcripts.select(transcript_key(pl.col("id")), name="id", size="length").rows():
            fitting = [place for place in self._places.get(key, ()) if length in (None, place[1])]
            found.append(next((place for place in fitting if place[2] == name), fitting[0] if fitting else None))
        return found
