"""Repeats and Alu elements, from RepeatMasker's `.out`, UCSC's table of it, with or without `bin`, or BED."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import polars as pl

from rnasift.inputs.formats.base import POSITION, STRAND, located
from rnasift.inputs.references.contigs import Lengths
from rnasift.inputs.text.table import Table
from rnasift.inputs.tracks.base import BED3, IS_BED, Track, open_table, over_exons, wrong_format
from rnasift.inputs.tracks.intron_repeats import INTRON_ALUS, IS_ALU_SIZED, intron_alus
from rnasift.inputs.tracks.layers import Layer, write_layers

_FORMATS = "--repeats takes BED, RepeatMasker's .out, or UCSC's RepeatMasker table"
_LAYERS = ("alu", "alu_sized")
# How the lines of a `.out` start that hold no repeat. They recur in files that were joined.
_OUT_REMARKS = ["SW", "bit", "score", "There"]


class _RepeatLayout(NamedTuple):
    patterns: dict[int, str]
    columns: dict[str, int]
    first_base: int
    alu: str  # a pattern for the `name` of an Alu element


def _ucsc_layout(chrom: int) -> _RepeatLayout:
    patterns = {chrom + 1: POSITION, chrom + 2: POSITION, chrom + 4: STRAND, chrom + 11: ".+"}
    return _RepeatLayout(
        patterns, {"chrom": chrom, "start": chrom + 1, "end": chrom + 2, "name": chrom + 7}, 0, "^Alu$"
    )


_REPEAT_LAYOUTS = (
    _RepeatLayout(
        {6: POSITION, 7: POSITION, 9: "[+C]", 12: r"[-(]?\d+\)?"},
        {"score": 1, "chrom": 5, "start": 6, "end": 7, "name": 11},
        first_base=1,
        alu="/Alu$",
    ),
    _ucsc_layout(chrom=5),
    _ucsc_layout(chrom=6),
    _RepeatLayout(IS_BED, BED3 | {"name": 4}, first_base=0, alu=r"(?i)(^|[/:|])(alu|flam|fram|fam$)"),
)


class Repeats(Track):
    name, description = "repeats", "Repeats, as BED or RepeatMasker's output"
    group, features = "alu", ("alu_frequency",)
    other_columns = {"intron_alus": pl.List(INTRON_ALUS)}  # noqa: RUF012

    def index(self) -> Lengths:
        reach = write_layers(read_repeats(open_table(self.source, _FORMATS)), _LAYERS, self.folder)
        if not self._layers["alu"].origins:
            self.source.note("It names no Alu element, so it gives no Alu frequency.")
        return reach

    def measure(self, records: pl.DataFrame) -> pl.DataFrame:
        frequency = 1000 * pl.col("alus") / pl.col("bases")
        alus = over_exons(records, lambda exons: {"alus": self._layers["alu"].touching(exons)}, alu_frequency=frequency)
        return alus.with_columns(intron_alus(records, self._layers["alu_sized"]))

    @cached_property
    def _layers(self) -> dict[str, Layer]:
        return {name: Layer(self.folder / name) for name in _LAYERS}


def read_repeats(table: Table) -> Iterator[pl.DataFrame]:
    layout = next((layout for layout in _REPEAT_LAYOUTS if table.looks_like(layout.patterns)), None)
    if not layout:
        raise wrong_format(table, _FORMATS)
    is_alu = pl.col("name").str.contains(layout.alu).fill_null(False)
    for rows in table.rows(**layout.columns):
        if "score" in rows.columns:
            rows = rows.filter(~pl.col("score").is_in(_OUT_REMARKS))
        yield located(table, rows, layout.first_base).select(*BED3, alu=is_alu, alu_sized=IS_ALU_SIZED)
