"""What a track provides, and what the tracks share."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import ClassVar

import polars as pl

from rnasift.core.arrays import spread
from rnasift.core.errors import RnasiftError
from rnasift.core.exons import HAS_EXONS, Exons
from rnasift.core.records import OK
from rnasift.core.sequences import Array
from rnasift.inputs.formats.base import POSITION
from rnasift.inputs.references.contigs import Lengths
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table

BED3 = {"chrom": 1, "start": 2, "end": 3}
IS_BED = {2: POSITION, 3: POSITION}

_DECIMALS = 6
# A record whose sequence is spliced at unknown places has no bases to measure.
_MEASURABLE = (pl.col("status") == OK) & pl.col("chrom").is_not_null() & (HAS_EXONS | (pl.col("evidence") == "span"))


class Track:
    """Values along the genome. A subclass is a parameter, columns of the record, and a group of circRNA features."""

    name: ClassVar[str]
    description: ClassVar[str]
    group: ClassVar[str]  # written into model files
    features: ClassVar[tuple[str, ...]]  # the columns that the group passes on
    other_columns: ClassVar[Mapping[str, pl.DataType]] = {}
    is_own_index: ClassVar[bool] = False  # so that measuring needs the user's file

    def __init__(self, source: Source, folder: Path) -> None:
        self.source, self.folder = source, folder

    def lengths(self) -> Lengths:
        """Those that the file states of its contigs."""
        return {}

    def index(self) -> Lengths:
        """Read the file, once for a run, into the folder. Gives how far it reaches on each of its contigs."""
        raise NotImplementedError

    def measure(self, records: pl.DataFrame) -> pl.DataFrame:
        """The track's columns. A record's `chrom` is the track's own name for it, or null where it has none."""
        raise NotImplementedError


def over_exons(
    records: pl.DataFrame, sums: Callable[[pl.DataFrame], Mapping[str, Array]], **columns: pl.Expr
) -> pl.DataFrame:
    """Columns computed from each record's `bases`, and from the totals of the `sums` over its exons or its span.

    `sums` is given a table of `chrom`, `start` and `end`, and gives NaN for what it does not know.
    """
    chosen = records.select(_MEASURABLE.fill_null(False)).to_series()
    exons = Exons(records.filter(chosen))
    totals = {name: exons.total(values) for name, values in sums(exons.table()).items()}
    table = pl.DataFrame(totals | {"bases": exons.length(exons.firsts, exons.lasts)}).cast(pl.Float64)
    return spread(table.select(**columns).fill_nan(None).select(pl.all().round(_DECIMALS)), chosen)


def open_table(source: Source, remedy: str) -> Table:
    table = Table(source)
    if not table.first:
        raise source.error(f"the track holds no intervals; {remedy}")
    return table


def wrong_format(table: Table, remedy: str) -> RnasiftError:
    shown = " ".join(table.first)[:60]
    return table.source.error(f"{shown!r} is not in the track's format; {remedy}", table.first_line)
