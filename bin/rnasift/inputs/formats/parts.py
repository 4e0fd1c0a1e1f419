"""The exon, CDS, UTR and codon lines of GTF and GFF3, cut down as they are read, since they are most of a file."""

from collections.abc import Callable

import polars as pl

from rnasift.core.exons import LONGER_THAN_ANY_CONTIG
from rnasift.inputs.formats.feature_types import IS_EXON
from rnasift.inputs.formats.loci import along_one_axis


def identity(key: str = "key") -> pl.Expr:
    """One id may stand for copies of a transcript on several contigs or strands. A hash saves memory."""
    return pl.struct(pl.col(key).alias("key"), "chrom", "strand").hash()


class Parts:
    """The places of a file's parts, and stand-ins for the transcripts that have no line of their own.

    Among the latter, the parts' `group` and their exon `number` tell apart the loci that share an id.
    """

    def __init__(self, describe: Callable[[pl.DataFrame], pl.DataFrame], group: pl.Expr, number: pl.Expr) -> None:
        self._describe = describe
        self._marks = {"group": group.hash().cast(pl.UInt32, wrap_numerical=True), "number": number}
        self._places: list[pl.DataFrame] = []
        self._stand_ins: list[pl.DataFrame] = []
        self._owners: list[pl.Series] = []
        self._coding: list[pl.Series] = []

    def add(self, rows: pl.DataFrame, lines: pl.DataFrame) -> None:
        """Take a block's parts, each with its transcript's `key`, and the block's described lines."""
        rows = rows.with_columns(transcript=identity(), is_exon=IS_EXON, has_cds=pl.col("role") == "cds")
        self._owners.append(rows["transcript"].unique())
        self._coding.append(rows["transcript"].filter(rows["has_cds"]).unique())
        # Attributes are slow to read, so a part's are read only if no line at hand names its gene.
        has_line = rows["transcript"].is_in(lines.drop_nulls("gene_id").select(identity()).to_series().implode())
        others = rows.filter(~has_line).with_columns(size=pl.col("attributes").str.len_bytes(), **self._marks)
        place = ("transcript", "start", "end", "is_exon")
        places = [rows.select(place).filter(has_line), others.select(*place, *self._marks)]
        self._places.append(_beyond_exons(pl.concat(places, how="diagonal")))
        chosen = _fullest(others)
        self._stand_ins.append(self._describe(chosen).hstack(chosen.select("transcript", "group", "size", "has_cds")))

    def disown(self, lines: pl.DataFrame) -> None:
        """Make no transcript of these lines, though parts name them."""
        owners = lines.select(transcript=identity())
        self._stand_ins = [pl.concat(self._stand_ins).join(owners, on="transcript", how="anti")]

    def take_places(self) -> pl.DataFrame:
        places, self._places = self._places, []
        return pl.concat(places)

    def take_stand_ins(self) -> pl.DataFrame:
        stand_ins, self._stand_ins = self._stand_ins, []
        return _fullest(pl.concat(stand_ins))

    def are_of(self, transcript: pl.Expr) -> pl.Expr:
        """Whether any part belongs to this identity."""
        return transcript.is_in(pl.concat(self._owners).implode())

    def code_for(self, transcript: pl.Expr) -> pl.Expr:
        """Whether any CDS belongs to this identity."""
        return transcript.is_in(pl.concat(self._coding).implode())


def _beyond_exons(parts: pl.DataFrame) -> pl.DataFrame:
    """The parts without those that an exon of their transcript covers, which add nothing."""
    if parts["is_exon"].all():
        return parts
    is_exon, end = pl.col("is_exon"), along_one_axis("end", "transcript", "group")
    covered_to = pl.when(is_exon).then(end).otherwise(-1).cum_max()
    return parts.sort("transcript", "group", "start", ~is_exon).filter(is_exon | (end > covered_to))


def _fullest(parts: pl.DataFrame) -> pl.DataFrame:
    """For each transcript, the part with the longest attributes, since some programs name the gene on just one."""
    rank = pl.col("size").cast(pl.Int64) * LONGER_THAN_ANY_CONTIG + pl.col("start")
    chosen = (
        parts.with_row_index("row")
        .with_columns(rank=rank)
        .group_by("transcript", "group")
        .agg(pl.col("row").max_by("rank"), pl.col("line").min(), pl.col("has_cds").any())
    )
    return parts[chosen["row"]].with_columns(*chosen.select("line", "has_cds"))
