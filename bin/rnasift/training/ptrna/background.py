"""What most of a transcriptome looks like: short whole transcripts, and pieces of transcripts and of the genome."""

import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl

from rnasift.core.exons import Exons
from rnasift.core.sequences import reverse_complement
from rnasift.core.status import MIN_LENGTH
from rnasift.families.ptrna.options import PtrnaLabels
from rnasift.inputs.index import indexed
from rnasift.inputs.opened import References
from rnasift.inputs.references.contigs import contig_key
from rnasift.inputs.references.genome import Genome
from rnasift.training.learners import SEED
from rnasift.training.ptrna.labelled import TEST, TRAIN

BACKGROUND = "background"
MRNA_PIECE, LNCRNA_PIECE, GENOME_PIECE = PIECE_FORMS = ("mRNA piece", "lncRNA piece", "genome piece")
TRANSCRIPT = "whole transcript"

# For each labelled cluster, so that a small training set stays quick.
_SHARES = {MRNA_PIECE: 0.8, LNCRNA_PIECE: 0.3, GENOME_PIECE: 1.6, TRANSCRIPT: 0.4}
_BASES_PER_PIECE = 300  # of a transcript, so that its pieces seldom overlap
_DRAWS_PER_PIECE = 30  # in a genome that may be mostly N
_SMALL_RNA = 600  # bases
_BIN = 100  # bases: what comes this near a small RNA counts as overlapping it
_SEQUENCES = ("fasta", "gtf", "transcript_fasta")
_ROW = dict.fromkeys(("form", "chrom", "id", "sequence"), pl.String)

Row = tuple[str, str, str, str]


def background(inputs: PtrnaLabels, clusters: int, longest: int) -> pl.DataFrame:
    """Labelled rows, split by chromosome. Without an annotation there are none: any piece might be a ptRNA."""
    random, files = np.random.default_rng(SEED), inputs.references
    counts = {form: round(share * clusters) for form, share in _SHARES.items()}
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as scratch:
        wanted = {name: path for name, path in files.items() if name in _SEQUENCES and "gtf" in files}
        references = indexed(wanted, inputs.species, Path(scratch))
        if references.annotation:
            annotated = references.annotation.transcripts
            small = _SmallRnas(annotated)
            transcripts = annotated.filter("has_sequence", ~_on(annotated["chrom"], inputs.exclude_chromosomes))
            transcripts = small.avoid(_sequenced(references, transcripts))
            rows += _from_transcripts(references, transcripts, counts, longest, random)
            if references.genome:
                pieces = _from_genome(references.genome, small, inputs, counts[GENOME_PIECE], random)
                rows += islice(pieces, counts[GENOME_PIECE])
    table = pl.DataFrame(rows, _ROW, orient="row")
    table = table.filter(pl.col("sequence").str.len_bytes() >= MIN_LENGTH, ~pl.col("sequence").str.contains("N"))
    return table.with_columns(
        pl.lit(BACKGROUND).alias("class"),
        family="id",
        clan="id",
        cluster="id",
        split=pl.when(_on(table["chrom"], inputs.test_chromosomes)).then(pl.lit(TEST)).otherwise(pl.lit(TRAIN)),
    )


class _SmallRnas:
    """Annotated small RNAs. What overlaps one may be a ptRNA, and so is no negative."""

    def __init__(self, transcripts: pl.DataFrame) -> None:
        is_ordinary = pl.col("biotype").is_in(["protein_coding", "lncRNA"]).fill_null(False)
        is_rna = pl.col("biotype").str.contains("(?i)RNA|ribozyme").fill_null(True)
        small = transcripts.filter(is_rna, ~is_ordinary, pl.col("end") - pl.col("start") < _SMALL_RNA)
        self._bins = _bins(small).drop("row")

    def avoid(self, intervals: pl.DataFrame) -> pl.DataFrame:
        exons = Exons(intervals)
        touching = _bins(exons.table()).join(self._bins, on=["chrom", "bin"], how="semi")["row"].to_numpy()
        return intervals.filter(~np.isin(np.arange(intervals.height), exons.rows[touching]))


def _bins(intervals: pl.DataFrame) -> pl.DataFrame:
    bins = pl.int_ranges(pl.col("start") // _BIN, pl.col("end") // _BIN + 1)
    return intervals.with_row_index("row").select("row", "chrom", bin=bins).explode("bin")


def _on(chromosomes: pl.Series, names: Iterable[str]) -> pl.Series:
    keys = set(map(contig_key, names))
    return chromosomes.is_in([name for name in chromosomes.unique() if contig_key(name) in keys])


def _sequenced(references: References, transcripts: pl.DataFrame) -> pl.DataFrame:
    """Leave out what would be read from a stretch of the genome that is all N."""
    if not (genome := references.genome):
        return transcripts
    stored = references.store.has(transcripts) if references.store else [False] * transcripts.height
    places = zip(stored, transcripts["chrom"], transcripts["start"], strict=True)
    return transcripts.filter([known or genome.bases(chrom, start, start + 1) != "N" for known, chrom, start in places])


def _from_transcripts(
    references: References, transcripts: pl.DataFrame, counts: dict[str, int], longest: int, random: np.random.Generator
) -> Iterator[Row]:
    def read(chosen: pl.DataFrame) -> Iterator[tuple[str, str, str]]:
        return zip(chosen["chrom"], chosen["gene"], references.transcript_sequences(chosen), strict=True)

    transcripts = transcripts.with_columns(gene=pl.coalesce("gene_id", "id"))[random.permutation(transcripts.height)]
    is_coding = (pl.col("biotype") == "protein_coding") | pl.col("biotype").is_null()
    is_lncrna = pl.col("biotype") == "lncRNA"
    for form, wanted in ((MRNA_PIECE, is_coding), (LNCRNA_PIECE, is_lncrna)):
        genes = transcripts.filter(wanted).unique("gene", keep="first", maintain_order=True).head(counts[form])
        most = 2 * counts[form] // max(1, genes.height)
        for chrom, gene, sequence in read(genes):
            for length in _piece_lengths(random, min(most, 1 + len(sequence) // _BASES_PER_PIECE)):
                start = random.integers(max(1, len(sequence) - length))
                yield form, chrom, gene, sequence[start : start + length]
    short = transcripts.filter(is_coding | is_lncrna, pl.col("length") <= longest).head(counts[TRANSCRIPT])
    yield from ((TRANSCRIPT, *row) for row in read(short))


def _from_genome(
    genome: Genome, small: _SmallRnas, inputs: PtrnaLabels, count: int, random: np.random.Generator
) -> Iterator[Row]:
    contigs = pl.DataFrame({"chrom": list(genome.lengths), "size": list(genome.lengths.values())})
    contigs = contigs.filter(~_on(contigs["chrom"], inputs.exclude_chromosomes))
    sizes = contigs["size"].to_numpy()
    for _ in range(_DRAWS_PER_PIECE if contigs.height else 0):
        chosen = random.choice(len(sizes), count, p=sizes / sizes.sum())
        starts = random.integers(sizes[chosen])
        places = contigs[chosen].with_columns(start=starts, end=starts + _piece_lengths(random, count))
        places = places.with_columns(exon_starts=pl.concat_list("start"), exon_ends=pl.concat_list("end"))
        for chrom, start, end in small.avoid(places).select("chrom", "start", "end").iter_rows():
            if "N" not in (bases := genome.bases(chrom, start, end)):
                yield (
                    GENOME_PIECE,
                    chrom,
                    f"{chrom}:{start // 100_000}",
                    reverse_complement(bases) if start % 2 else bases,
                )


def _piece_lengths(random: np.random.Generator, count: int) -> list[int]:
    """Most are as long as most ptRNAs."""
    return list(np.exp(random.triangular(np.log(40), np.log(130), np.log(420), count)).astype(int))
