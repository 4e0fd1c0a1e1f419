"""The annotation as one table of transcripts, indexed by id and by exon boundary."""

from functools import cached_property

import numpy as np
import polars as pl

from rnasift.inputs.contigs import LONGER_THAN_ANY_CONTIG, Contigs, of_contig
from rnasift.inputs.exons import HAS_EXONS, Exons, spliced_length
from rnasift.inputs.formats import FORMATS, format_name, read_intervals
from rnasift.inputs.names import transcript_key
from rnasift.inputs.table import Table
from rnasift.sequences import Array, ranges

GENE_COLUMNS = ("gene_id", "gene_name", "biotype")
PLACE_COLUMNS = ("chrom", "start", "end", "strand", "exon_starts", "exon_ends")

_TRANSCRIPTS_AT_ONCE = 20_000


def read_transcripts(table: Table) -> pl.DataFrame:
    """The stranded transcripts of a GTF, GFF3, genePred or BED12 file, in its order."""
    name, remedy = format_name(table, None), "--gtf takes GTF, GFF3, genePred or BED12"
    if name not in ("gtf", "gff3", "genepred", "bed"):
        raise table.source.error(f"this is {name}, not an annotation; {remedy}")
    # Small RNAs and pseudogenes often come without exon lines. The span of an mRNA or lncRNA would hide its introns.
    is_one_exon = (
        ~HAS_EXONS & ~pl.col("biotype").is_in(["protein_coding", "lncRNA"]) & (pl.col("start") < pl.col("end"))
    )
    intervals = read_intervals(table, FORMATS[name]).with_columns(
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


class Index:
    """Finds every place of many keys at once, at a cost that hardly grows with the annotation."""

    def __init__(self, keys: Array) -> None:
        self._order = np.argsort(keys, kind="stable")
        self._keys = keys[self._order]

    def find(self, keys: Array) -> tuple[Array, Array]:
        """For each match, the index of the key that was sought and that of the key that was found."""
        firsts = np.searchsorted(self._keys, keys)
        sought, places = ranges(firsts, np.searchsorted(self._keys, keys, "right") - firsts)
        return sought, self._order[places]


class Annotation:
    """`transcripts` has `id`, `length`, `has_sequence`, and the place and gene columns of a record."""

    def __init__(self, transcripts: pl.DataFrame) -> None:
        self.transcripts = transcripts
        self.contigs = Contigs(transcripts["chrom"].unique(maintain_order=True))

    @cached_property
    def exons(self) -> Exons:
        return Exons(self.transcripts)

    def named(self, ids: pl.Series) -> tuple[Array, Array]:
        """Pairs of an id's index and the row of a transcript that it names, whatever its version."""
        return self._by_id.find(_id_keys(ids))

    def exon_runs(self, intervals: pl.DataFrame) -> tuple[Array, Array, Array]:
        """Each run of one transcript's exons that has an interval's ends and strand: the row, first and last exon."""
        rows, firsts = self._by_start.find(self._strand_keys(intervals) + intervals["start"].to_numpy())
        ends = self.exons.rows[firsts] * LONGER_THAN_ANY_CONTIG + intervals["end"].to_numpy()[rows]
        lasts = np.searchsorted(self._transcript_ends, ends).clip(max=len(self._transcript_ends) - 1)
        fits = (self._transcript_ends[lasts] == ends) & (firsts <= lasts)
        return rows[fits], firsts[fits], lasts[fits]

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
    def _transcript_ends(self) -> Array:
        return np.asarray(self.exons.rows * LONGER_THAN_ANY_CONTIG + self.exons.ends)

    @cached_property
    def _by_gene_boundary(self) -> tuple[Index, Array]:
        first_of_gene = pl.col("row").first().over(pl.coalesce("gene_id", "id"), "chrom", "strand")
        genes = self.transcripts.with_row_index("row").select(first_of_gene).to_series().to_numpy()
        parts = []
        for first in range(0, len(genes), _TRANSCRIPTS_AT_ONCE):
            keys, rows = self._boundaries(Exons(self.transcripts.slice(first, _TRANSCRIPTS_AT_ONCE)))
            parts.append(pl.DataFrame({"key": keys, "gene": genes[first + rows]}).unique())
        distinct = pl.concat(parts).unique()
        return Index(distinct["key"].to_numpy()), distinct["gene"].to_numpy()


def _id_keys(ids: pl.Series) -> Array:
    return pl.select(transcript_key(pl.lit(ids)).hash()).to_series().to_numpy()
