"""The references of a run, opened from their index."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import polars as pl

from rnasift.core.arrays import spread
from rnasift.core.records import conform
from rnasift.inputs.references.annotation import Annotation
from rnasift.inputs.references.contigs import Contigs, match_names, refuse_unmatched, rename_contigs
from rnasift.inputs.references.genome import Genome
from rnasift.inputs.references.transcript_store import TranscriptStore
from rnasift.inputs.text.source import Source
from rnasift.inputs.tracks import MEASURED, TRACKS
from rnasift.inputs.tracks.base import Track

CONTENTS = "contents.json"
ANNOTATION = "annotation.arrow"


class References:
    def __init__(self, files: Mapping[str, Path], folder: Path) -> None:
        """`files` needs only those that are queried, and not copied into the index."""
        contents = json.loads((folder / CONTENTS).read_bytes())
        self._sources = sources = {
            name: Source(files.get(name, folder), **told) for name, told in contents["sources"].items()
        }
        self.genome = Genome(sources["fasta"], folder) if "fasta" in sources else None
        self.store = TranscriptStore(sources["transcript_fasta"], folder) if "transcript_fasta" in sources else None
        self.annotation = Annotation(pl.read_ipc((folder / ANNOTATION).read_bytes())) if "gtf" in sources else None
        self.contigs = Contigs(**contents["contigs"])
        self._with_sequence = Contigs(self.genome.lengths) if self.genome else self.contigs
        self._tracks = [
            _NamedTrack(track(sources[track.name], folder / track.name), contents["tracks"][track.name], self.contigs)
            for track in TRACKS
            if track.name in sources
        ]

    def notes(self) -> list[str]:
        return [f"{source.label}: {note}" for source in self._sources.values() for note in source.notes]

    def with_own_contig_names(self, source: Source, intervals: pl.DataFrame) -> pl.DataFrame:
        reference = self._sources.get("fasta") or self._sources.get("gtf")
        return rename_contigs(source, intervals, self.contigs, reference.label) if reference else intervals

    def lack_contig(self) -> pl.Expr:
        """Whether a row's contig is missing from the genome, or without a genome from the annotation."""
        return ~self._with_sequence.has_contig() if self._with_sequence else pl.lit(False)

    def transcript_sequences(self, transcripts: pl.DataFrame) -> pl.Series:
        """The spliced sequences of rows of the annotation: from the transcript FASTA, else the genome, else null."""
        stored = self.store.sequences(transcripts) if self.store else pl.lit(None, pl.String)
        return self.fill_from_genome(transcripts.with_columns(sequence=stored))["sequence"]

    def fill_from_genome(self, intervals: pl.DataFrame) -> pl.DataFrame:
        """Give a `sequence` to the rows that lack one and lie within the genome."""
        if not self.genome:
            return intervals
        chosen = intervals.select(pl.col("sequence").is_null() & self.genome.holds().fill_null(False)).to_series()
        fetched = spread(self.genome.spliced(intervals.filter(chosen)).to_frame(), chosen).to_series()
        return intervals.with_columns(pl.col("sequence").fill_null(fetched))

    def measured(self, batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """The records with every track's columns."""
        seen: dict[str, None] = {}
        for records in batches:
            if self._tracks and not self.contigs:
                seen |= dict.fromkeys(records["chrom"].drop_nulls().unique(maintain_order=True))
            columns = [column for track in self._tracks for column in track.measure(records)]
            yield conform(records.with_columns(columns), MEASURED)
        for each in self._tracks:  # without a genome or an annotation, only the records can show a misfit
            refuse_unmatched(each.track.source, each.contigs, seen, "the other inputs")


class _NamedTrack:
    """A track, asked by the references' names for its contigs."""

    def __init__(self, track: Track, contigs: list[str], known: Contigs) -> None:
        self.track, self.contigs, self._known = track, Contigs(contigs), known
        self._own_names = {match: name for name, match in match_names(contigs, known).items()}

    def measure(self, records: pl.DataFrame) -> pl.DataFrame:
        names = {
            name: self._own_names.get(name) if name in self._known else self.contigs.match(name)
            for name in records["chrom"].drop_nulls().unique()
        }
        renamed = pl.col("chrom").replace_strict(names, default=None, return_dtype=pl.String)
        return self.track.measure(records.with_columns(renamed))
