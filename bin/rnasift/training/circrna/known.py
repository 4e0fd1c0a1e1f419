"""Databases of known circles as one table, and how transcripts stand to them."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.core.records import RECORD, conform
from rnasift.core.sequences import Array
from rnasift.families.circrna.options import CircrnaLabels
from rnasift.inputs.formats import FASTA, FORMATS, format_name, read_intervals
from rnasift.inputs.formats.base import located
from rnasift.inputs.references.contigs import contig_key, rename_contigs
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table

PLACE = ("chrom", "start", "end", "strand")

_COLUMNS = {name: RECORD[name] for name in PLACE} | dict.fromkeys(("samples", "in_paper_set"), pl.String())


def read_known(inputs: CircrnaLabels, contigs: Collection[str]) -> pl.DataFrame:
    """One row for each circle of any database. Labels come from the `primary` one; `support` counts them all."""
    assert inputs.circles
    samples = pl.col("samples").str.to_lowercase().str.extract_all(r"[^,;\s]([^,;]*[^,;\s])?")
    primary = read_places(inputs.circles, contigs).with_columns(samples=samples)
    primary = primary.group_by(PLACE, maintain_order=True).agg(
        samples=pl.col("samples").explode().drop_nulls().unique(),
        in_paper_set=pl.col("in_paper_set").fill_null("1").str.contains("(?i)^(1|t|y)").any(),
    )
    primary = primary.with_columns(
        primary=True,
        sample_count=pl.col("samples").list.len(),
        stem=pl.when(pl.col("samples").list.len() > 0).then(
            pl.col("samples").list.contains(inputs.stem_sample.lower())
        ),
    ).drop("samples")
    others = [read_places(path, contigs).select(PLACE).unique(maintain_order=True) for path in inputs.other_circles]
    support = pl.concat([primary.select(PLACE), *others]).group_by(PLACE, maintain_order=True).len("support")
    known = support.join(primary, on=PLACE, how="left", maintain_order="left")
    return known.with_columns(pl.col("primary", "in_paper_set").fill_null(False))


def read_places(path: Path, contigs: Collection[str]) -> pl.DataFrame:
    """A table headed chrom, start, end and strand, in BED's coordinates; or any format of coordinates."""
    table = Table(Source.at(path))
    headings = [name.lower().lstrip("# ") for name in table.header]
    if set(PLACE) <= set(headings):
        columns = {name: headings.index(name) + 1 for name in _COLUMNS if name in headings}
        rows = pl.concat(located(table, block, first_base=0) for block in table.rows(**columns))
    elif (name := format_name(table, None)) != FASTA:
        rows = read_intervals(table, FORMATS[name])
    else:
        raise table.source.error("this is FASTA; training needs coordinates here, as a table or as BED")
    stranded = conform(rows, _COLUMNS).filter(pl.col("strand").is_in(["+", "-"]))
    if stranded.is_empty():
        raise table.source.error("it holds no interval with a strand; give + or - for each")
    return rename_contigs(table.source, stranded, contigs, "the annotation")


def on_chromosomes(rows: pl.DataFrame, names: Collection[str]) -> pl.Series:
    keys = set(map(contig_key, names))
    return rows["chrom"].is_in([chrom for chrom in rows["chrom"].unique() if contig_key(chrom) in keys])


def labelled_part(rows: pl.DataFrame, known: pl.DataFrame, inputs: CircrnaLabels) -> pl.DataFrame:
    """On a contig with no known circle at all nobody has looked, so nothing there may count as a negative."""
    searched = rows["chrom"].is_in(known.filter("primary")["chrom"].unique().implode())
    kept = rows.filter(searched & ~on_chromosomes(rows, inputs.exclude_chromosomes))
    if kept.is_empty():
        raise RnasiftError("no annotated gene is on a chromosome with known circles: check exclude_chromosomes")
    return kept


def overlaps(rows: pl.DataFrame, others: pl.DataFrame) -> Array:
    """Whether each row's span overlaps that of any other, on either strand."""
    found = np.zeros(rows.height, bool)
    for (chrom,), here in others.sort("start").group_by("chrom"):
        chosen = (rows["chrom"] == chrom).to_numpy()
        reach = np.concatenate([[0], here["end"].cum_max()])
        earlier = np.searchsorted(here["start"].to_numpy(), rows["end"].to_numpy()[chosen])
        found[chosen] = reach[earlier] > rows["start"].to_numpy()[chosen]
    return found


def on_boundaries(transcripts: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """The known circles that start and end on each transcript's exon boundaries, with that transcript's `row`."""
    numbered = transcripts.with_row_index("row")
    starts = numbered.select("row", "chrom", "strand", start="exon_starts").explode("start")
    ends = numbered.select("row", end="exon_ends").explode("end")
    return starts.join(known, on=["chrom", "strand", "start"]).join(ends, on=["row", "end"]).sort("row", "start", "end")
