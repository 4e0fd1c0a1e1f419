"""Tracks. To add one, write a module with a subclass of `Track`, and list it below."""

import polars as pl

from rnasift.core.records import RECORD
from rnasift.inputs.tracks.base import Track
from rnasift.inputs.tracks.phylop import Phylop
from rnasift.inputs.tracks.repeats import Repeats
from rnasift.inputs.tracks.snps import Snps

# A variant's name lists its tracks in this order.
TRACKS: list[type[Track]] = [Repeats, Phylop, Snps]

# A record as it is prepared: with every track's columns, which are null where the track was not given.
MEASURED = pl.Schema(
    dict(RECORD)
    | {name: pl.Float64() for track in TRACKS for name in track.features}
    | {name: dtype for track in TRACKS for name, dtype in track.other_columns.items()}
)
