"""Spliced sequences from an indexed genome. The index is made in scratch, so the genome's folder may be read-only."""

import os
import shutil
from pathlib import Path

import polars as pl

from rnasift.inputs.exons import Exons
from rnasift.inputs.fasta import normalise
from rnasift.inputs.fasta_index import write_index
from rnasift.inputs.source import Source
from rnasift.sequences import reverse_complement

# Unlike a gap in an alignment, a gap in a genome takes up a position.
_BASES_OR_N = b"".join(normalise(chr(byte))[:1].replace(b"?", b"N") or b"N" for byte in range(256))
_GZIP_MARK = b"\x1f\x8b"
_BGZIP_MARK = b"BC"  # at byte 12


class Genome:
    def __init__(self, source: Source, scratch: Path) -> None:
        import pysam

        self.source = source
        pysam.set_verbosity(0)
        path = scratch / "genome.fa"
        _stage(source, path)
        try:
            self._fasta = pysam.FastaFile(os.fspath(path))
        except OSError:
            raise source.error("the genome is truncated, damaged or unevenly wrapped; copy it again") from None
        self.lengths: dict[str, int] = dict(zip(self._fasta.references, self._fasta.lengths, strict=True))

    def holds(self) -> pl.Expr:
        """Whether a row's interval lies within a contig: null where the contig is unknown."""
        return pl.col("end") <= pl.col("chrom").replace_strict(self.lengths, default=None, return_dtype=pl.Int64)

    def bases(self, contig: str, start: int, end: int) -> str:
        try:
            return str(self._fasta.fetch(contig, start, end).encode().translate(_BASES_OR_N), "ascii")
        except (OSError, ValueError):
            raise self.source.error(f"{contig} cannot be read; copy the genome again, and delete its .fai") from None

    def spliced(self, intervals: pl.DataFrame) -> pl.Series:
        """The sequence of each row's exons, or else of its span, from 5' to 3'."""
        exons = Exons(intervals)
        pieces = exons.table()
        # Isoforms share exons, and a compressed genome is quick only when read in order.
        distinct = pieces.unique().sort("chrom", "start")
        fetched = distinct.with_columns(pl.Series("bases", [self.bases(*row) for row in distinct.rows()], pl.String))
        joined = (
            pieces.with_columns(row=exons.rows)
            .join(fetched, on=["chrom", "start", "end"], maintain_order="left")
            .group_by("row", maintain_order=True)
            .agg(pl.col("bases").str.join())
        )
        stranded = zip(joined["bases"], intervals["strand"], strict=True)
        return pl.Series(
            [reverse_complement(text) if strand == "-" else text for text, strand in stranded], dtype=pl.String
        )


def _stage(source: Source, path: Path) -> None:
    """Put a genome that htslib can index at this path, with the user's index if that is up to date."""
    if not next(source.chunks(2), "").startswith(">"):
        raise source.error("the genome is not FASTA; its first line must start with '>'")
    with source.path.open("rb") as file:
        head = file.read(14)
    is_bgzip = head.startswith(_GZIP_MARK) and head[12:] == _BGZIP_MARK
    if not is_bgzip and not head.startswith(b">"):
        with path.open("w", encoding="utf-8") as plain:
            plain.writelines(source.chunks())
        write_index(Source(path, source.label))
        return
    path.symlink_to(source.path.resolve())
    suffixes = (".fai", ".gzi") if is_bgzip else (".fai",)
    for original in (source.path, source.path.resolve()):
        if all(_is_fresh(Path(f"{original}{suffix}"), original) for suffix in suffixes):
            for suffix in suffixes:
                shutil.copyfile(f"{original}{suffix}", f"{path}{suffix}")
            return
    if not is_bgzip:  # which htslib indexes when it opens it
        write_index(Source(path, source.label))


def _is_fresh(index: Path, genome: Path) -> bool:
    return index.is_file() and index.stat().st_size > 0 and index.stat().st_mtime >= genome.stat().st_mtime
