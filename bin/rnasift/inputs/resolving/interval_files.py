"""A file of coordinates, settled against the references: its kind, numbering and strands."""

import polars as pl

from rnasift.inputs.formats import named, read_intervals
from rnasift.inputs.formats.base import Format
from rnasift.inputs.opened import References
from rnasift.inputs.references.checks import check_coordinates, start_shift
from rnasift.inputs.resolving.kinds import kind_of_intervals, refuse_sign, sign_in_names
from rnasift.inputs.resolving.strands import with_strands
from rnasift.inputs.text.table import Table


def settled_intervals(table: Table, format: Format, stated_kind: str | None, references: References) -> pl.DataFrame:
    """The file's intervals with their `kind`, on the references' contigs, and checked against them."""
    source, genome, annotation = table.source, references.genome, references.annotation
    intervals = read_intervals(table, format).with_columns(file_chrom="chrom")
    intervals = references.with_own_contig_names(source, intervals)
    if format.numbering_varies and (shift := start_shift(intervals, genome, annotation)):
        source.note(f"Its starts count from {int(shift < 0)}, as the references show.")
        intervals = intervals.with_columns(pl.col("start") + shift)
    intervals = intervals.with_columns(kind=pl.lit(stated_kind or _kind(table, format, intervals, references)))
    intervals = with_strands(source, intervals, genome, annotation)
    check_coordinates(source, intervals, genome, annotation)
    return named(intervals, "file_chrom").drop("file_chrom")


def _kind(table: Table, format: Format, intervals: pl.DataFrame, references: References) -> str:
    if format.kind == "circle":
        return "circle"
    if format.kind == "either":
        sign = f"it has the layout of {format.name}, which holds circles"
        return kind_of_intervals(table.source, intervals, references, sign) or "circle"
    named_sign = sign_in_names(table.source, intervals["id"])
    if kind := kind_of_intervals(table.source, intervals, references, named_sign):
        return kind
    refuse_sign(table.source, named_sign)
    return "linear"
