"""The default recipe's examples: hosts beside non-hosts, and circles beside decoys of the same host and length."""

import polars as pl

from rnasift.families.chains import Chains
from rnasift.families.circrna.options import CircrnaLabels
from rnasift.inputs.opened import References
from rnasift.training.circrna.examples import GENE, annotated_transcripts, cut_from, dataset, spans, spliced
from rnasift.training.circrna.known import PLACE, on_boundaries, overlaps
from rnasift.training.learners import SEED

_ISOFORMS = 4
_LENGTH_TOLERANCE = 0.25


def build(references: References, known: pl.DataFrame, inputs: CircrnaLabels) -> pl.DataFrame:
    transcripts = _labelled(annotated_transcripts(references, known, inputs), known)
    has_sequence = pl.col("sequence").is_not_null()
    isoforms = transcripts.filter(has_sequence).with_columns(rank=pl.int_range(pl.len()).over(GENE))
    isoforms = isoforms.filter(pl.col("rank") < _ISOFORMS).with_columns(evaluated=pl.col("rank") == 0)
    longest = transcripts.unique(GENE, keep="first", maintain_order=True)
    # Exon and intron lengths need no sequence, so back-splices are learned from every host of the annotation.
    unsequenced = longest.filter(~has_sequence, pl.col("label")).with_columns(evaluated=False)
    hosts = isoforms.filter("evaluated", "label")
    runs = _with_decoys(_inner_runs(hosts, known))
    span_runs = _inner_runs(longest.filter("label"), known).with_columns(length=pl.col("end") - pl.col("start"))
    tables = [
        spliced([isoforms, unsequenced, cut_from(runs, hosts[runs["host"]])], references),
        spans(longest.drop("circles").with_columns(evaluated=True), references),
        spans(_with_decoys(span_runs), references),
    ]
    return dataset(tables, inputs, by_chromosome=True)


def _labelled(transcripts: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """A host has a circle on its exon boundaries, and a non-host overlaps none. The rest are neither."""
    hosted = (
        on_boundaries(transcripts, known)
        .group_by("row")
        .agg(
            is_host=pl.col("primary").any(),
            stem=pl.col("stem").max(),
            circles=pl.struct("start", "end", "primary", "support"),
        )
    )
    rows = transcripts.with_row_index("row").join(hosted, on="row", how="left", maintain_order="left")
    clear = pl.Series(~overlaps(transcripts, known.filter("primary")))
    return rows.with_columns(label=pl.when("is_host").then(True).when(clear).then(False)).drop("row", "is_host")


def _inner_runs(hosts: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """Every candidate circle of the hosts, with what the databases say of it."""
    chains = Chains(hosts)
    first, last = chains.inner_runs()
    runs = hosts.select("chrom", "strand", "gene_id", "biotype")[chains.owner[first]].with_columns(
        host=chains.owner[first],
        start=pl.min_horizontal(pl.lit(chains.start[first]), pl.lit(chains.start[last])),
        end=pl.max_horizontal(pl.lit(chains.end[first]), pl.lit(chains.end[last])),
        length=chains.offset[last] + chains.length[last] - chains.offset[first],
    )
    return runs.join(known, on=PLACE, how="left", maintain_order="left")


def _with_decoys(runs: pl.DataFrame) -> pl.DataFrame:
    """The known circles, and for each a run of its host that is about as long and is in no database."""
    circles = runs.filter("primary").unique(PLACE, keep="first", maintain_order=True).with_row_index("circle")
    rivals = runs.filter(pl.col("support").is_null()).join(
        circles.select("host", "circle", wanted="length"), on="host", maintain_order="left_right"
    )
    alike = rivals.filter((pl.col("length") / pl.col("wanted")).log().abs() <= pl.lit(1 + _LENGTH_TOLERANCE).log())
    decoys = alike.sample(fraction=1, shuffle=True, seed=SEED).unique("circle", keep="first", maintain_order=True)
    has_decoy = pl.col("circle").is_in(decoys["circle"].implode())
    rows = pl.concat(
        [circles.with_columns(label=pl.when(has_decoy).then(True)), decoys.with_columns(label=False)], how="diagonal"
    )
    return rows.sort("host", "circle", maintain_order=True).with_columns(
        id=pl.format("{}:{}-{}:{}", *PLACE), kind=pl.lit("circle"), evaluated=True
    )
