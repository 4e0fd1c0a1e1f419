"""Sets of intervals as sorted arrays on disk, so that a query costs two look-ups however long it is.

Starts and ends are sorted apart. That keeps how many intervals touch any place, which is all that is asked.
"""

import json
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from rnasift.core.exons import LONGER_THAN_ANY_CONTIG
from rnasift.core.sequences import Array
from rnasift.inputs.references.contigs import contig_key, of_contig

_BOUNDS = np.array([0, 2**62])  # two empty intervals, so that every place has one before it and one after


def write_layers(blocks: Iterable[pl.DataFrame], layers: Sequence[str], folder: Path) -> dict[str, int]:
    """Index rows of `chrom`, `start`, `end` and, for each layer, whether they are in it. Gives each contig's reach."""
    reach: dict[str, int] = {}
    origins: dict[str, int] = {}
    by_key: dict[str, int] = {}
    contigs: dict[str, set[int]] = {layer: set() for layer in layers}
    for layer in layers:
        for side in ("start", "end"):
            (folder / f"{layer}.{side}").write_bytes(_BOUNDS.tobytes())
    for block in blocks:
        for name, end in block.group_by("chrom", maintain_order=True).agg(pl.col("end").max()).rows():
            reach[name] = max(end, reach.get(name, 0))
            origins[name] = by_key.setdefault(contig_key(name), len(by_key) * LONGER_THAN_ANY_CONTIG)
        rows = block.filter(pl.col("start") < pl.col("end")).with_columns(origin=of_contig(origins))
        for layer in layers:
            members = rows.filter(layer)
            contigs[layer].update(members["origin"].unique())
            for side in ("start", "end"):
                with (folder / f"{layer}.{side}").open("ab") as file:
                    file.write((members["origin"] + members[side]).to_numpy().tobytes())
    for layer, present in contigs.items():
        _sort(folder / layer)
        (folder / f"{layer}.json").write_text(json.dumps({name: at for name, at in origins.items() if at in present}))
    return reach


def _sort(layer: Path) -> None:
    """In the files themselves, since a track of variants may not fit in memory."""
    shutil.copyfile(layer.with_suffix(".start"), layer.with_suffix(".covered"))
    starts, ends, covered = _arrays(layer, writable=True)
    starts.sort()
    ends.sort()
    # Each interval adds what lies past the end of the one before it.
    np.maximum(starts[1:], ends[:-1], out=covered[1:])
    np.subtract(ends[1:], covered[1:], out=covered[1:])
    np.cumsum(covered, out=covered)


def _arrays(layer: Path, writable: bool = False) -> list[Array]:
    paths = (layer.with_suffix(suffix) for suffix in (".start", ".end", ".covered"))
    return [np.asarray(np.memmap(path, np.int64, "r+" if writable else "r")) for path in paths]


class Layer:
    """Contigs lie end to end along one axis, on which a place is its contig's origin plus its position."""

    def __init__(self, path: Path) -> None:
        self.origins: dict[str, int] = json.loads(path.with_suffix(".json").read_bytes())
        self._starts, self._ends, self._covered_by_end = _arrays(path)

    def touching(self, intervals: pl.DataFrame) -> Array:
        """How many of the layer's intervals overlap each of these: NaN on a contig where it has none."""
        starts, ends, unknown = self._places(intervals)
        return np.asarray(np.searchsorted(self._starts, ends) - np.searchsorted(self._ends, starts, "right") + unknown)

    def covered(self, intervals: pl.DataFrame) -> Array:
        """How many bases of each interval the layer covers: NaN on a contig where it has none."""
        starts, ends, unknown = self._places(intervals)
        return np.asarray(self._covered_up_to(ends) - self._covered_up_to(starts) + unknown)

    def _places(self, intervals: pl.DataFrame) -> tuple[Array, Array, Array]:
        origins = intervals.select(of_contig(self.origins)).to_series()
        starts, ends = ((origins.fill_null(0) + intervals[side]).to_numpy() for side in ("start", "end"))
        return starts, ends, np.where(origins.is_null(), np.nan, 0)

    def _covered_up_to(self, places: Array) -> Array:
        ended = np.searchsorted(self._ends, places, "right") - 1
        resumes = np.maximum(self._starts[ended + 1], self._ends[ended])
        return np.asarray(self._covered_by_end[ended] + (places - resumes).clip(0))
