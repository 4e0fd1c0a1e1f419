"""Spliced sequences from an indexed genome. The index is made in scratch, so the genome's folder may be read-only."""

import os
import shutil
from pathlib import Path

import polars as pl

from rnasift.core.exons import Exons
from rnasift.core.sequences import reverse_complement
from rnasift.inputs.references.contigs import of_contig
from rnasift.inputs.references.fasta_index import index_fits, refuse_unindexable
from rnasift.inputs.text.fasta import normalise
from rnasift.inputs.text.source import Source

_STAGED = "genome.fa"
# Unlike a gap in an alignment, a gap in a genome takes up a position.
_BASES_OR_N = b"".join(normalise(chr(byte))[:1].replace(b"?", b"N") or b"N" for byte in range(256))
_GZIP_MARK = b"\x1f\x8b"
_BGZIP_MARK = b"BC"  # at byte 12


class Genome:
    def __init__(self, source: Source, folder: Path) -> None:
        """The folder holds its index, and the genome itself if that had to be unpacked."""
        import pysam

        pysam.set_verbosity(0)
        self.source, staged = source, folder / _STAGED
        indexes = {"filepath_index": f"{staged}.fai", "filepath_index_compressed": f"{staged}.gzi"}
        self._fasta = pysam.FastaFile(
            os.fspath(staged if staged.exists() else source.path.resolve()),
            **{option: path for option, path in indexes.items() if Path(path).exists()},
        )
        self.lengths: dict[str, int] = dict(zip(self._fasta.references, self._fasta.lengths, strict=True))

    def holds(self) -> pl.Expr:
        """Whether a row's interval lies within a contig: null where the contig is unknown."""
        return pl.col("end") <= of_contig(self.lengths)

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


def index_genome(source: Source, folder: Path) -> Genome:
    """Unless the user's index fits, htslib makes one in the folder."""
    import pysam

    pysam.set_verbosity(0)
    is_bgzip = _stage(source, path := folder / _STAGED)
    is_indexed = path.is_symlink() and _borrow_index(source, path, is_bgzip)
    try:
        pysam.FastaFile(os.fspath(path)).close()
    except OSError:
        refuse_unindexable(source)
        problem = "the genome is truncated, damaged or ends without bases"
        raise source.error(f"{problem}; copy it again, and check that the scratch folder has room") from None
    if not is_indexed and not index_fits(path, is_bgzip):  # htslib skips a contig whose name it has seen
        refuse_unindexable(source)
    if path.is_symlink():  # the folder may move to another machine
        path.unlink()
    return Genome(source, folder)


def _stage(source: Source, path: Path) -> bool:
    """Put a genome that htslib can index at this path, as a link if possible. Returns whether it is bgzip."""
    if not next(source.chunks(2), "").startswith(">"):
        raise source.error("the genome is not FASTA; its first line must start with '>'")
    with source.path.open("rb") as file:
        head = file.read(14)
    is_bgzip = head.startswith(_GZIP_MARK) and head[12:] == _BGZIP_MARK
    if is_bgzip or head.startswith(b">"):
        path.symlink_to(source.path.resolve())
    else:
        with path.open("w", encoding="utf-8") as plain:
            plain.writelines(source.chunks())
    return is_bgzip


def _borrow_index(source: Source, path: Path, is_bgzip: bool) -> bool:
    """Copy the user's index to the staged genome, if it fits. Dates do not tell: copies and archives change them."""
    suffixes = (".fai", ".gzi") if is_bgzip else (".fai",)
    for original in dict.fromkeys([source.path.parent.resolve() / source.path.name, source.path.resolve()]):
        copies = {Path(f"{original}{suffix}"): Path(f"{path}{suffix}") for suffix in suffixes}
        if not all(os.access(index, os.R_OK) for index in copies):
            continue
        for index, copy in copies.items():
            shutil.copyfile(index, copy)
        if index_fits(path, is_bgzip):
            return True
        for copy in copies.values():
            copy.unlink()
        source.warn(
            f"Its index ({', '.join(index.name for index in copies)}) does not fit it, and goes unused: "
            "check that the genome is whole, and run `samtools faidx` on it."
        )
    return False
