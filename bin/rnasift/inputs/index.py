"""A run's references, read and checked against each other once, into a folder that any number of tasks can open."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from rnasift.core.parameters import Parameter
from rnasift.core.species import HUMAN
from rnasift.inputs.opened import ANNOTATION, CONTENTS, References
from rnasift.inputs.references.annotation import in_fixed_order, read_transcripts
from rnasift.inputs.references.checks import check_contig_ends, check_coordinates
from rnasift.inputs.references.contigs import (
    Contigs,
    Lengths,
    check_human,
    compare_lengths,
    declared_lengths,
    known_chromosome_1,
    rename_contigs,
    require_match,
)
from rnasift.inputs.references.genome import Genome, index_genome
from rnasift.inputs.references.transcript_store import TranscriptStore, store_transcripts
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table
from rnasift.inputs.tracks import TRACKS
from rnasift.inputs.tracks.base import Track

REFERENCES = [
    Parameter("fasta", "Genome, as FASTA: plain, gzip or bgzip", kind="file"),
    Parameter("gtf", "Annotation, as GTF, GFF3, genePred or BED12", kind="file"),
    Parameter("transcript_fasta", "Spliced sequences by transcript id, in place of a genome", kind="file"),
    *(Parameter(track.name, track.description, kind="file") for track in TRACKS),
]
# The others are not read again once they are indexed.
QUERIED = ["fasta", *(track.name for track in TRACKS if track.is_own_index)]


def indexed(files: Mapping[str, Path], species: str | None, scratch: Path) -> References:
    """Index the files into a new folder within scratch, and open it."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    index_references(files, species, folder)
    return References(files, folder)


def index_references(files: Mapping[str, Path], species: str | None, folder: Path) -> None:
    """The quick checks come first. With no `species`, the references may be of any."""
    sources = {name: Source.at(path) for name, path in files.items()}
    gtf = Table(sources["gtf"]) if "gtf" in sources else None
    genome = index_genome(sources["fasta"], folder) if "fasta" in sources else None
    tracks = [track(sources[track.name], folder / track.name) for track in TRACKS if track.name in sources]

    lengths: list[tuple[Source, Lengths]] = [(genome.source, genome.lengths)] if genome else []
    if genome and species == HUMAN:
        check_human(genome.source, genome.lengths)
    if gtf:
        lengths.append((gtf.source, declared_lengths(gtf.comments)))
    lengths += [(track.source, track.lengths()) for track in tracks]
    compare_lengths(lengths)
    chromosome_1 = known_chromosome_1(stated for _, stated in lengths)

    contigs = Contigs(genome.lengths if genome else (), species, chromosome_1)
    store = store_transcripts(sources["transcript_fasta"], folder) if "transcript_fasta" in sources else None
    if gtf:
        transcripts = _transcripts(gtf, genome, contigs, store)
        contigs = Contigs([*contigs, *transcripts["chrom"].unique(maintain_order=True)], species, chromosome_1)
        in_fixed_order(transcripts).write_ipc(folder / ANNOTATION, compression="lz4")
    contents = {
        "contigs": {"names": list(contigs), "species": species, "chromosome_1": chromosome_1},
        "tracks": {track.name: _index_track(track, contigs, genome) for track in tracks},
        "sources": {name: {"label": source.label, "notes": source.notes} for name, source in sources.items()},
    }
    (folder / CONTENTS).write_text(json.dumps(contents))


def _transcripts(table: Table, genome: Genome | None, contigs: Contigs, store: TranscriptStore | None) -> pl.DataFrame:
    transcripts = read_transcripts(table).with_columns(has_sequence=False)
    if genome:
        transcripts = rename_contigs(table.source, transcripts, contigs, genome.source.label)
        check_coordinates(table.source, transcripts.with_columns(kind=pl.lit("linear")), genome, None)
        transcripts = transcripts.with_columns(has_sequence=genome.holds().fill_null(False))
    if store:
        stored = store.has(transcripts)
        if not stored.any() and not genome:
            raise store.source.error(
                f"none of its sequences ({store.examples()}) has the id and length of a transcript in "
                f"{table.source.label} ({', '.join(transcripts['id'][:3])}); use files of one release"
            )
        store.source.note(f"It has {stored.sum():,} of the annotation's {transcripts.height:,} transcripts.")
        transcripts = transcripts.with_columns(pl.col("has_sequence") | stored)
    return transcripts


def _index_track(track: Track, known: Contigs, genome: Genome | None) -> list[str]:
    """Gives the track's own names for its contigs."""
    track.folder.mkdir()
    reach = track.index()
    names = require_match(track.source, reach, known, "the other inputs")
    if genome:
        ends = pl.DataFrame({"chrom": list(names.values()), "end": [reach[name] for name in names]})
        check_contig_ends(track.source, ends, genome)
    return list(reach)
