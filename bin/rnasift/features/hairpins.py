"""A coarse fold that is hundreds of times cheaper than a full one: the best row of unbranched hairpins.

Sequences of like length stand side by side as the columns of a matrix, so each step is one NumPy call for them all.
Stabilities are integers, about 0.11 kcal/mol each, and larger is more stable.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rnasift.sequences import UNKNOWN, Array

WIDEST = 112  # bases in one hairpin
LONG = 36  # a hairpin this wide could be half of an H/ACA snoRNA
_NARROWEST, _NARROWEST_STABLE = 4, 8
_HAIRPIN_LOOP, _OPEN_LOOP, _WIDEN_LOOP, _SKEW_LOOP = 54, 27, 2, 5
_FORBIDDEN = -2000

PAIR_GAIN = np.array(
    [
        [-32, -32, -32, 12, -32],
        [-32, -32, 28, -32, -32],
        [-32, 28, -32, 4, -32],
        [12, -32, 4, -32, -32],
        [-32, -32, -32, -32, -32],
    ],
    np.int16,
)
# A table look-up for each cell would cost more than all the rest. So a base carries its four gains as the nibbles of
# one integer, and multiplying by its partner's power of 16 brings the right one to the top.
_NIBBLES = (((PAIR_GAIN[:, :4] // 4) & 15).astype(np.uint16) << np.array([12, 8, 4, 0], np.uint16)).sum(1)
_NIBBLES = _NIBBLES.astype(np.uint16).view(np.int16)
_SELECTORS = np.array([1, 16, 256, 4096, 0], np.int16)


@dataclass(frozen=True)
class Hairpins:
    """Stabilities along the sequences. Each array has a row for each position and a column for each sequence."""

    before: Array  # of the best fold of everything before the position
    after: Array  # of the position and everything after it
    short_ending: Array  # of the best hairpin whose last base is here
    long_ending: Array
    long_width: Array  # of that long hairpin
    long_starting: Array

    @property
    def total(self) -> Array:
        return np.asarray(self.after[0])


def fold_hairpins(codes: Array) -> Hairpins:
    """Fold each column of base codes. Columns are padded with unknown bases, to more than LONG rows."""
    closed = _closed_stabilities(codes)
    after = _best_rows(closed)
    long_starting = closed[LONG:].max(axis=0)
    for span in range(1, len(closed)):  # from here on, hairpins are filed under their last base
        closed[span, span:] = closed[span, :-span]
        closed[span, :span] = _FORBIDDEN
    before = _best_rows(closed[:, ::-1])[::-1]
    long_ending = closed[LONG:].max(axis=0)
    spans = np.arange(LONG, len(closed), dtype=np.uint8)[:, None, None]
    long_width = ((closed[LONG:] == long_ending).view(np.uint8) * spans).max(axis=0).astype(np.int16)
    floor = -2 * _HAIRPIN_LOOP
    return Hairpins(
        before=before[:-1],
        after=after[:-1],
        short_ending=closed[:LONG].max(axis=0).clip(floor),
        long_ending=long_ending.clip(floor),
        long_width=long_width * (long_ending > floor),
        long_starting=long_starting.clip(floor),
    )


def _best_rows(closed: Array) -> Array:
    """For each position and one past the end, the best row of hairpins from there on."""
    widths, length, count = closed.shape
    best = np.zeros((length + widths + 1, count), np.int16)
    beyond = sliding_window_view(best[1:], length, axis=0).transpose(0, 2, 1)  # [span, start], like `closed`
    # Narrower hairpins gain nothing, so this many positions depend on none of their own number.
    for stop in range(length, 0, -_NARROWEST_STABLE):
        starts = slice(max(0, stop - _NARROWEST_STABLE), stop)
        opened = (closed[_NARROWEST_STABLE:, starts] + beyond[_NARROWEST_STABLE:widths, starts]).max(axis=0)
        best[starts] = np.maximum.accumulate(np.maximum(opened, best[stop])[::-1])[::-1]
    return best[: length + 1]


def _closed_stabilities(codes: Array) -> Array:
    """[span, start, sequence]: the best hairpin whose outer pair joins `start` and `start + span`."""
    length, count = codes.shape
    closed = np.full((min(WIDEST, length), length, count), _FORBIDDEN, np.int16)
    nibbles, selectors = _NIBBLES[codes], _SELECTORS[codes]
    barrier = (codes == UNKNOWN) * np.int16(_FORBIDDEN)
    bare_loop = np.full((length, count), -_HAIRPIN_LOOP, np.int16)
    # The best hairpin inside an interior loop that has grown to this span, and to the one before.
    looped, looped_before = closed[_NARROWEST - 1], closed[_NARROWEST - 2]
    for span in range(_NARROWEST, len(closed)):
        cells = length - span
        gain = nibbles[:cells] * selectors[span:]
        gain &= -4096
        gain >>= 10
        gain += barrier[span:]
        inner_loop = looped_before[1 : cells + 1]
        inside = np.maximum(closed[span - 2, 1 : cells + 1], inner_loop)
        np.maximum(inside, bare_loop[:cells] - span // 2, out=inside)
        np.add(inside, gain, out=closed[span, :cells])
        grown = np.maximum(looped[:cells], looped[1 : cells + 1])
        grown -= _SKEW_LOOP
        np.maximum(grown, inner_loop - _WIDEN_LOOP, out=grown)
        np.maximum(grown, closed[span, :cells] - _OPEN_LOOP, out=grown)
        looped, looped_before = grown, looped
    return closed


def helix(first: Array, second: Array) -> Array:
    """The best run of pairs, without bulges, between two windows of codes whose rows face each other."""
    run = best = np.zeros(first.shape[1:], np.int16)
    for gain in PAIR_GAIN[first, second]:
        run = np.maximum(run + gain, 0)
        best = np.maximum(best, run)
    return best
