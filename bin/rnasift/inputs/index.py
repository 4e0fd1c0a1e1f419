"""The genome, annotation, transcript sequences and tracks of a run, each opened once and checked against the rest."""

import tempfile
from pathlib import Path

import polars as pl

from rnasift.families.batch import spread
from rnasift.inputs.references.annotation import Annotation, read_transcripts
from rnasift.inputs.references.checks import check_coordinates
from rnasift.inputs.references.contigs import (
    Contigs,
    Lengths,
    check_human,
    compare_lengths,
    declared_lengths,
    rename_contigs,
    species_of,
)
from rnasift.inputs.references.genome import Genome
from rnasift.inputs.references.transcript_store import TranscriptStore
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table
from rnasift.inputs.tracks import Tracks
from rnasift.settings import ReferenceFiles


class References:
    def __init__(self, files: ReferenceFiles, species: str | None, scratch: Path) -> None:
        scratch.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(dir=scratch))
        self._sources = sources = {name: Source.at(path) for name, path in vars(files).items() if path}
        gtf = Table(sources["gtf"]) if files.gtf else None
        self.genome = Genome(sources["fasta"], scratch) if files.fasta else None
        self.tracks = Tracks(sources.get("phylop"), sources.get("repeats"), sources.get("snps"), self.genome, scratch)

        lengths: list[tuple[Source, Lengths]] = [(self.genome.source, self.genome.lengths)] if self.genome else []
        if self.genome and species == "human":
            check_human(self.genome.source, self.genome.lengths)
        if gtf:
            lengths.append((gtf.source, declared_lengths(gtf.comments)))
        lengths += self.tracks.lengths()
        compare_lengths(lengths)
        species = species_of(stated for _, stated in lengths) or species
        self._in_genome = Contigs(self.genome.lengths if self.genome else (), species)

        self.store = TranscriptStore(sources["transcript_fasta"], scratch) if files.transcript_fasta else None
        self.annotation = self._read_annotation(gtf) if gtf else None
        self.contigs = (
            Contigs([*self._in_genome, *self.annotation.contigs], species) if self.annotation else self._in_genome
        )
        self.tracks.check_contigs(self.contigs)

    def notes(self) -> list[str]:
        return [f"{source.label}: {note}" for source in self._sources.values() for note in source.notes]

    def with_own_contig_names(self, source: Source, intervals: pl.DataFrame) -> pl.DataFrame:
        reference = self._sources.get("fasta") or self._sources.get("gtf")
        return rename_contigs(source, intervals, self.contigs, reference.label) if reference else intervals

    def lack_contig(self) -> pl.Expr:
        """Whether a row's contig is missing from the genome, or without a genome from the annotation."""
        known = self._in_genome or self.contigs
        return ~known.has_contig() if known else pl.lit(False)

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

    def _read_annotation(self, table: Table) -> Annotation:
        transcripts = read_transcripts(table).with_columns(has_sequence=False)
        if self.genome:
            transcripts = rename_contigs(table.source, transcripts, self._in_genome, self.genome.source.label)
            check_coordinates(table.source, transcripts.with_columns(kind=pl.lit("linear")), self.genome, None)
            transcripts = transcripts.with_columns(has_sequence=self.genome.holds().fill_null(False))
        if self.store:
            stored = self.store.has(transcripts)
            if not stored.any() and not self.genome:
                raise self.store.source.error(
                    f"none of its sequences ({self.store.examples()}) has the id and length of a transcript in "
                    f"{table.source.label} ({', '.join(transcripts['id'][:3])}); use files of one release"
                )
            self.store.source.note(f"It has {stored.sum():,} of the annotation's {transcripts.height:,} transcripts.")
            transcripts = transcripts.with_columns(pl.col("has_sequence") | stored)
        return Annotation(transcripts)
