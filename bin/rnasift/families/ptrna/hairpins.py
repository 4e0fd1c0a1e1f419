"""A coarse fold that is hundreds of times cheaper than a full one: the best row of unbranched hairpins.

Sequences of like length stand side by side as the columns of a matrix, so each step is one NumPy call for them all.
A hairpin's span is the distance from its first base to its last. Stabilities are in the units of `base_pairs`.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rnasift.core.sequences import UNKNOWN, Array
from rnasift.families.ptrna.base_pairs import PackedGains

WIDEST = 112  # bases in one hairpin
LONG = 36  # a hairpin of this span could be half of an H/ACA snoRNA
_SHORTEST_SPAN = 4  # one pair around a loop of three bases
_SHORTEST_STABLE_SPAN = 8  # below it, the pairs cannot pay for the loop

# What loops cost.
_HAIRPIN_LOOP = 54  # and one more for every two bases of its span
_OPEN_LOOP = 27  # to start a bulge or an interior loop
_WIDEN_LOOP = 2  # to add a base to both of its sides
_SKEW_LOOP = 5  # to add a base to one side

_FORBIDDEN = -2000  # the stability of what cannot form; a sum of several still fits an int16
_WEAKEST = -2 * _HAIRPIN_LOOP  # reported where there is no better hairpin


@dataclass(frozen=True)
class Hairpins:
    """Stabilities along the sequences. Each array has the shape (positions, sequences)."""

    before: Array  # of the best fold of everything before the position
    after: Array  # of the best fold of the position and everything after it
    short_ending: Array  # of the best hairpin with a span under LONG whose last base is here
    long_ending: Array  # of the best longer one
    long_width: Array  # not a stability: the span of that long hairpin, or 0 without one
    long_starting: Array  # of the best long hairpin whose first base is here

    @property
    def total(self) -> Array:
        """(sequences,): the stability of the whole fold."""
        return np.asarray(self.after[0])


def fold_hairpins(codes: Array) -> Hairpins:
    """Fold base codes of shape (positions, sequences), padded with unknown bases to more than LONG positions."""
    by_start = _closed_stabilities(codes)
    after = _best_rows(by_start)
    long_starting = by_start[LONG:].max(axis=0)

    by_end = _refile_by_end(by_start)
    before = _best_rows(by_end[:, ::-1])[::-1]  # read backwards, a hairpin starts at its last base
    long_ending = by_end[LONG:].max(axis=0)
    long_spans = np.arange(LONG, len(by_end), dtype=np.uint8)[:, None, None]
    widest_of_best = ((by_end[LONG:] == long_ending).view(np.uint8) * long_spans).max(axis=0).astype(np.int16)
    return Hairpins(
        before=before[:-1],
        after=after[:-1],
        short_ending=by_end[:LONG].max(axis=0).clip(_WEAKEST),
        long_ending=long_ending.clip(_WEAKEST),
        long_width=widest_of_best * (long_ending > _WEAKEST),
        long_starting=long_starting.clip(_WEAKEST),
    )


def _closed_stabilities(codes: Array) -> Array:
    """(spans, positions, sequences): the best hairpin whose outer pair joins a position to the one `span` later."""
    length, count = codes.shape
    closed = np.full((min(WIDEST, length), length, count), _FORBIDDEN, np.int16)
    pairs = PackedGains.of(codes)
    unknown_end = (codes == UNKNOWN) * np.int16(_FORBIDDEN)  # so that no hairpin reaches into the padding
    bare_loop = np.full((length, count), -_HAIRPIN_LOOP, np.int16)
    # (starts, sequences): the best hairpin within an interior loop that is still open, at the last two spans.
    open_one_shorter, open_two_shorter = closed[_SHORTEST_SPAN - 1], closed[_SHORTEST_SPAN - 2]
    for span in range(_SHORTEST_SPAN, len(closed)):
        here, one_on = slice(0, length - span), slice(1, length - span + 1)
        outer_pair = pairs.at_span(span)
        outer_pair += unknown_end[span:]
        # The outer pair stacks on another, closes an interior loop, or closes the hairpin's own loop.
        enclosed = np.maximum(closed[span - 2, one_on], open_two_shorter[one_on])
        np.maximum(enclosed, bare_loop[here] - span // 2, out=enclosed)
        np.add(enclosed, outer_pair, out=closed[span, here])
        # An open loop grows on one side, grows on both, or starts at this pair.
        still_open = np.maximum(open_one_shorter[here], open_one_shorter[one_on])
        still_open -= _SKEW_LOOP
        np.maximum(still_open, open_two_shorter[one_on] - _WIDEN_LOOP, out=still_open)
        np.maximum(still_open, closed[span, here] - _OPEN_LOOP, out=still_open)
        open_one_shorter, open_two_shorter = still_open, open_one_shorter
    return closed


def _refile_by_end(closed: Array) -> Array:
    """Move each hairpin of (spans, positions, sequences) from its first base to its last. It overwrites `closed`."""
    for span in range(1, len(closed)):
        closed[span, span:] = closed[span, :-span]
        closed[span, :span] = _FORBIDDEN
    return closed


def _best_rows(closed: Array) -> Array:
    """(positions + 1, sequences): the best row of hairpins from each position on.

    `closed`, of shape (spans, positions, sequences), has the hairpins that start at each position.
    """
    spans, length, count = closed.shape
    best = np.zeros((length + spans + 1, count), np.int16)
    # A view of `best`, indexed like `closed`: the row that can follow each hairpin.
    following = sliding_window_view(best[1:], length, axis=0).transpose(0, 2, 1)
    stable = slice(_SHORTEST_STABLE_SPAN, spans)
    # A stable hairpin ends beyond a group of this many starts, so the whole group is done in one step.
    for stop in range(length, 0, -_SHORTEST_STABLE_SPAN):
        starts = slice(max(0, stop - _SHORTEST_STABLE_SPAN), stop)
        with_hairpin_here = (closed[stable, starts] + following[stable, starts]).max(axis=0)
        best[starts] = np.maximum.accumulate(np.maximum(with_hairpin_here, best[stop])[::-1])[::-1]
    return best[: length + 1]
