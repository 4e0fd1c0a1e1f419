"""Annotated transcripts and genomic spans as records to train on, for either recipe."""

from collections.abc import Iterable

import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.core.records import OK, conform
from rnasift.core.status import final_status
from rnasift.families.chains import Chains
from rnasift.families.circrna.options import CircrnaLabels
from rnasift.inputs.opened import References
from rnasift.inputs.resolving.intervals import records_of
from rnasift.inputs.tracks import MEASURED
from rnasift.training.circrna.folds import with_folds
from rnasift.training.circrna.known import PLACE, labelled_part, on_chromosomes

# Beside a record's own columns. `label` is null where the truth is unclear, and `evaluated` picks one row a gene.
LABELS = pl.Schema(
    {
        "label": pl.Boolean(),
        "stem": pl.Boolean(),
        "sample_count": pl.Int64(),
        "evaluated": pl.Boolean(),
        "circles": pl.List(pl.Struct({"start": pl.Int64, "end": pl.Int64, "primary": pl.Boolean, "support": pl.Int64})),
    }
)
GENE = ("chrom", "strand", "gene_id")

_LONGEST_SPAN = 1_000_000  # longer circles in the databases are implausible
_SEQUENCED = pl.col("sequence").str.count_matches("N", literal=True) * 100 <= pl.col("length")


def annotated_transcripts(references: References, known: pl.DataFrame, inputs: CircrnaLabels) -> pl.DataFrame:
    """The distinct transcripts of coding and lncRNA genes, longest first, with their sequence where it is known."""
    assert references.annotation
    rows = references.annotation.transcripts.filter(pl.col("biotype").is_in(["protein_coding", "lncRNA"]))
    if rows.is_empty():
        raise RnasiftError("the annotation names no protein_coding or lncRNA gene: training needs genes' biotypes")
    rows = labelled_part(rows, known, inputs).with_columns(pl.col("gene_id").fill_null(pl.col("id")))
    parts = (part.with_columns(sequence=references.transcript_sequences(part)) for part in rows.iter_slices(10_000))
    rows = pl.concat(part.with_columns(pl.when(_SEQUENCED).then("sequence")) for part in parts)
    rows = rows.sort(pl.col("length"), pl.col("sequence").is_not_null(), descending=True, maintain_order=True)
    distinct = rows.unique(["chrom", "strand", "exon_starts", "exon_ends"], keep="first", maintain_order=True)
    return distinct.with_columns(kind=pl.lit("linear"), evidence=pl.lit("exons"))


def spans(rows: pl.DataFrame, references: References) -> pl.DataFrame:
    """The rows whose genomic span is known, as records of that span."""
    labels = [*LABELS, "biotype", "gene_id"]
    rows = conform(rows, MEASURED | LABELS).filter(pl.col("end") - pl.col("start") <= _LONGEST_SPAN)
    if not references.genome:
        return rows.clear()
    bases = references.genome.bases
    is_known = [
        end <= references.genome.lengths.get(chrom, 0) and "N" not in bases(chrom, start, min(end, start + 50))
        for chrom, start, end in rows.select("chrom", "start", "end").iter_rows()
    ]
    rows = rows.filter(pl.Series(is_known, dtype=pl.Boolean)).select("id", "kind", *PLACE, *labels)
    records = pl.concat([MEASURED.to_frame(), *records_of(rows, references, resolve=False)])
    return records.with_columns(*rows.select(labels)).filter(pl.col("status") == OK, _SEQUENCED)


def cut_from(circles: pl.DataFrame, hosts: pl.DataFrame) -> pl.DataFrame:
    """Circles with their exons and sequence, given beside each the transcript whose exons it starts and ends on."""
    circles = circles.hstack(hosts.select(pl.col("sequence", "exon_starts", "exon_ends").name.prefix("host_")))
    chains = Chains(circles.with_columns(exon_starts=None, exon_ends=None))
    first, last = chains.own_runs()
    length = pl.Series(chains.offset[last] + chains.length[last] - chains.offset[first])
    lowest = pl.col("host_exon_starts").sub(pl.col("start")).list.eval(pl.element() < 0).list.sum()
    return circles.with_columns(
        pl.col("host_exon_starts", "host_exon_ends")
        .list.slice(lowest, pl.lit(last - first + 1))
        .name.replace("host_", ""),
        sequence=pl.col("host_sequence").str.slice(pl.lit(chains.offset[first]), length),
        length=length,
        evidence=pl.lit("exons"),
    )


def spliced(tables: Iterable[pl.DataFrame], references: References) -> pl.DataFrame:
    """Rows that have their exons and sequence already, as records with tracks."""
    rows = pl.concat(conform(table, MEASURED | LABELS) for table in tables).with_columns(status=final_status())
    batches = references.measured(conform(rows).iter_slices(20_000))
    return pl.concat(batches).hstack(rows.select(*LABELS))


def dataset(tables: Iterable[pl.DataFrame], inputs: CircrnaLabels, by_chromosome: bool) -> pl.DataFrame:
    rows = pl.concat(conform(table, MEASURED | LABELS) for table in tables).with_columns(sample=pl.lit("training"))
    rows = rows.with_columns(is_test=on_chromosomes(rows, inputs.test_chromosomes) & by_chromosome)
    gc = pl.col("sequence").str.count_matches("C", literal=True) + pl.col("sequence").str.count_matches(
        "G", literal=True
    )
    return with_folds(rows.with_columns(gc=gc / pl.col("length")), by_chromosome)
