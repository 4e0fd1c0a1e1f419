"""The annotation as one table of transcripts, indexed by id and by exon boundary."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import polars as pl

from rnasift.core.exons import HAS_EXONS, LONGER_THAN_ANY_CONTIG, Exons, spliced_length
from rnasift.core.sequences import Array, ranges
from rnasift.inputs.formats import FORMATS, format_name, named, read_intervals
from rnasift.inputs.references.contigs import Contigs, of_contig
from rnasift.inputs.text.names import transcript_key
from rnasift.inputs.text.table import Table

GENE_COLUMNS = ("gene_id", "gene_name", "biotype")
PLACE_COLUMNS = ("chrom", "start", "end", "strand", "exon_starts", "exon_ends")

_TRANSCRIPTS_AT_ONCE = 20_000
_RUNS_AT_ONCE = 500_000
_GENES_OF_A_BOUNDARY = 8


def read_transcripts(table: Table) -> pl.DataFrame:
    """The stranded transcripts of a GTF, GFF3, genePred or BED12 file, in its order."""
    name, remedy = format_name(table, None), "--gtf takes GTF, GFF3, genePred or BED12"
    if name not in ("gtf", "gff3", "genepred", "bed"):
        raise table.source.error(f"this is {name}, not an annotation; {remedy}")
    # Small RNAs and pseudogenes often come without exon lines. The span of an mRNA or lncRNA would hide its introns.
    is_one_exon = (
        ~HAS_EXONS & ~pl.col("biotype").is_in(["protein_coding", "lncRNA"]) & (pl.col("start") < pl.col("end"))
    )
    intervals = named(read_intervals(table, FORMATS[name])).with_columns(
        pl.col(f"exon_{side}s").fill_null(pl.when(is_one_exon).then(pl.concat_list(side))) for side in ("start", "end")
    )
    usable = intervals.filter(HAS_EXONS, pl.col("strand").is_not_null(), pl.col("status").is_null())
    if usable.is_empty():
        raise table.source.error(f"it holds no transcript with exons and a strand; {remedy}")
    if left_out := intervals.height - usable.height:
        table.source.note(
            f"Left out {left_out:,} of {intervals.height:,} transcripts that lack a strand or sound exons."
        )
    return usable.select("id", *PLACE_COLUMNS, *GENE_COLUMNS, length=spliced_length()).rechunk()


def in_fixed_order(transcripts: pl.DataFrame) -> pl.DataFrame:
    """Ties go to the earlier row, which must not depend on the order of the file's lines."""
    exons = pl.col("exon_starts", "exon_ends").list.sum()
    return transcripts.sort("chrom", "start", "end", "strand", "id", exons, *GENE_COLUMNS)


class Index:
    """Finds every place of many keys at once, at a cost that hardly grows with the annotation."""

    def __init__(self, keys: Array) -> None:
        self._order = np.argsort(keys, kind="stable")
        self._keys = keys[self._order]

    def count(self, keys: Array) -> Array:
        return self._ranges(keys)[1]

    def find(self, keys: Array) -> tuple[Array, Array]:
        """For each match, the index of the key that was sought and that of the key that was found."""
        sought, places = ranges(*self._ranges(keys))
        return sought, self._order[places]

    def _ranges(self, keys: Array) -> tuple[Array, Array]:
        """Where each key's matches start, and how many there are. A search for sorted keys stays in the cache."""
        distinct, inverse = np.unique(keys, return_inverse=True)
        firsts = np.searchsorted(self._keys, distinct)
        return firsts[inverse], (np.searchsorted(self._keys, distinct, "right") - firsts)[inverse]


class Annotation:
    """`transcripts` has `id`, `length`, `has_sequence`, and the place and gene columns of a record."""

    def __init__(self, transcripts: pl.DataFrame) -> None:
        self.transcripts = transcripts.rechunk()  # or Polars joins the chunks again for each look-up
        self.contigs = Contigs(transcripts["chrom"].unique(maintain_order=True))

    @cached_property
    def exons(self) -> Exons:
        return Exons(self.transcripts)

    def named(self, ids: pl.Series) -> tuple[Array, Array]:
        """Pairs of an id's index and the row of a transcript that it names, whatever its version."""
        return self._by_id.find(_id_keys(ids))

    def exon_runs(self, intervals: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """Each run of one transcript's exons that has an interval's ends and strand, in tables of bounded size.

        A run has the interval's `row` and the `transcript`'s, its `first` exon and `count` of them, a `chain` that
        equal runs share, and the bases of the transcript that lie `before` and `after` it along the genome.
        """
        exons, strands = self.exons, self._strand_keys(intervals)
        starts, ends = intervals["start"].to_numpy(), intervals["end"].to_numpy()
        # Thousands of isoforms may share one end, so each search sets out from the end that fewer have.
        by_start, by_end = self._by_start.count(strands + starts), self._by_end.count(strands + ends)
        work = np.minimum(by_start, by_end)
        for rows in np.split(np.arange(len(work)), np.flatnonzero(np.diff(work.cumsum() // _RUNS_AT_ONCE)) + 1):
            forward, backward = rows[by_start[rows] <= by_end[rows]], rows[by_start[rows] > by_end[rows]]
            sought, firsts = self._by_start.find((strands + starts)[forward])
            forward = forward[sought]
            sought, lasts = self._by_end.find((strands + ends)[backward])
            backward = backward[sought]
            firsts, lasts = (
                np.concatenate([firsts, exons.sibling_starting(lasts, starts[backward])]),
                np.concatenate([exons.sibling_ending(firsts, ends[forward]), lasts]),
            )
            fits = (firsts >= 0) & (firsts <= lasts)
            firsts, lasts = firsts[fits], lasts[fits]
            hosts = exons.rows[firsts]
            yield pl.DataFrame(
                {
                    "row": np.concatenate([forward, backward])[fits],
                    "transcript": hosts,
                    "first": firsts - exons.firsts[hosts],
                    "count": lasts - firsts + 1,
                    "chain": exons.fingerprint(firsts, lasts),
                    "before": exons.length(exons.firsts[hosts], firsts - 1),
                    "after": exons.length(lasts + 1, exons.lasts[hosts]),
                }
            )

    def strands_around(self, intervals: pl.DataFrame) -> pl.Series:
        """The strand of the transcripts that span each interval, where they are all on one."""
        starts, reach = self._spans

        def spanned(strand: str) -> pl.Series:
            origins = self._strand_keys(intervals.with_columns(strand=pl.lit(strand)))
            earlier = np.searchsorted(starts, origins + intervals["start"].to_numpy(), "right")
            return pl.Series((earlier > 0) & (reach[earlier - 1] >= origins + intervals["end"].to_numpy()))

        return only_strand(spanned("+"), spanned("-"))

    def shared_boundaries(self, intervals: pl.DataFrame) -> tuple[Array, Array]:
        """For each exon boundary that an interval shares with a same-strand gene: its row, and a transcript's."""
        index, genes = self._by_gene_boundary
        keys, rows = self._boundaries(Exons(intervals))
        sought, found = index.find(keys)
        return rows[sought], genes[found]

    def _strand_keys(self, intervals: pl.DataFrame) -> Array:
        contig = of_contig(self.contigs.codes)
        strands = intervals.select((2 * contig + (pl.col("strand") == "-")).fill_null(-1)).to_series()
        return np.asarray(strands.to_numpy() * LONGER_THAN_ANY_CONTIG)

    def _boundaries(self, exons: Exons) -> tuple[Array, Array]:
        strands = self._strand_keys(exons.intervals)[exons.rows]
        return np.concatenate([strands + 2 * exons.starts, strands + 2 * exons.ends + 1]), np.tile(exons.rows, 2)

    @cached_property
    def _by_id(self) -> Index:
        return Index(_id_keys(self.transcripts["id"]))

    @cached_property
    def _by_start(self) -> Index:
        return Index(self._strand_keys(self.transcripts)[self.exons.rows] + self.exons.starts)

    @cached_property
    def _by_end(self) -> Index:
        return Index(self._strand_keys(self.transcripts)[self.exons.rows] + self.exons.ends)

    @cached_property
    def _spans(self) -> tuple[Array, Array]:
        """The transcripts' starts in order, and the furthest that any up to each one reaches."""
        origins = self._strand_keys(self.transcripts)
        starts, ends = (origins + self.transcripts[name].to_numpy() for name in ("start", "end"))
        order = np.argsort(starts)
        return starts[order], np.maximum.accumulate(ends[order])

    @cached_property
    def _by_gene_boundary(self) -> tuple[Index, Array]:
        first_of_gene = pl.col("row").first().over(pl.coalesce("gene_id", "id"), "chrom", "strand")
        genes = self.transcripts.with_row_index("row").select(first_of_gene).to_series().to_numpy()
        parts = []
        for first in range(0, len(genes), _TRANSCRIPTS_AT_ONCE):
            keys, rows = self._boundaries(Exons(self.transcripts.slice(first, _TRANSCRIPTS_AT_ONCE)))
            parts.append(pl.DataFrame({"key": keys, "gene": genes[first + rows]}).unique())
        # Where each isoform is a gene of its own, as in UCSC's files, thousands may share a boundary.
        distinct = pl.concat(parts).unique().sort("key", "gene")
        distinct = distinct.filter(pl.col("key").ne_missing(pl.col("key").shift(_GENES_OF_A_BOUNDARY)))
        return Index(distinct["key"].to_numpy()), distinct["gene"].to_numpy()


def only_strand(on_plus: pl.Series, on_minus: pl.Series) -> pl.Series:
    """The one strand on which something holds, or null where it holds on both or on neither."""
    return pl.select(pl.when(on_plus & ~on_minus).then(pl.lit("+")).when(on_minus & ~on_plus).then(pl.lit("-")))[:, 0]


def _id_keys(ids: pl.Series) -> Array:
    return pl.select(transcript_key(pl.lit(ids)).hash()).to_series().to_numpy()
