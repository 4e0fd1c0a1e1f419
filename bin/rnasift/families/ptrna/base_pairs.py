"""What a pair of bases adds to a stem. Stabilities are integers, about 0.11 kcal/mol each; larger is more stable."""

from dataclasses import dataclass

import numpy as np

from rnasift.core.sequences import UNKNOWN, Array

_GC, _AU, _GU, _MISMATCH = 28, 12, 4, -32
# By the codes of the two bases: A, C, G, T and unknown.
PAIR_GAIN = np.array(
    [
        [_MISMATCH, _MISMATCH, _MISMATCH, _AU, _MISMATCH],
        [_MISMATCH, _MISMATCH, _GC, _MISMATCH, _MISMATCH],
        [_MISMATCH, _GC, _MISMATCH, _GU, _MISMATCH],
        [_AU, _MISMATCH, _GU, _MISMATCH, _MISMATCH],
        [_MISMATCH, _MISMATCH, _MISMATCH, _MISMATCH, _MISMATCH],
    ],
    np.int16,
)

# Every gain is a multiple of four from -32 to 28, so a quarter of it fits a signed nibble.
_DROPPED_BITS = 2
_NIBBLE_BITS = 4
_TOP_SHIFT = 16 - _NIBBLE_BITS
_TOP_NIBBLE = -1 << _TOP_SHIFT
_SHIFTS_TO_TOP = _NIBBLE_BITS * np.arange(UNKNOWN)  # by the partner's code
_NIBBLES = (PAIR_GAIN[:, :UNKNOWN] >> _DROPPED_BITS) % 2**_NIBBLE_BITS
_PACKED_GAINS = (_NIBBLES << (_TOP_SHIFT - _SHIFTS_TO_TOP)).sum(axis=1).astype(np.uint16).view(np.int16)
_SELECTORS = np.append(1 << _SHIFTS_TO_TOP, 0).astype(np.int16)


@dataclass(frozen=True)
class PackedGains:
    """PAIR_GAIN for a matrix of bases, without a table look-up, which would cost more than all the rest of a fold.

    A base carries its gains with A, C, G and T as the four nibbles of an int16. Multiplying that by its partner's
    selector, a power of 16, brings the right one to the top.
    """

    gains: Array  # (positions, sequences)
    selectors: Array  # (positions, sequences)

    @classmethod
    def of(cls, codes: Array) -> "PackedGains":
        """`codes` has the shape (positions, sequences)."""
        return cls(_PACKED_GAINS[codes], _SELECTORS[codes])

    def at_span(self, span: int) -> Array:
        """(positions - span, sequences): the gain of each base with the one `span` later, or 0 if that is unknown."""
        gain: Array = self.gains[:-span] * self.selectors[span:]
        gain &= _TOP_NIBBLE
        gain >>= _TOP_SHIFT - _DROPPED_BITS
        return gain


def helix(first: Array, second: Array) -> Array:
    """The best run of pairs, without bulges, between two windows of codes whose rows face each other.

    Both have the shape (pairs, ...), and the result has the shape (...).
    """
    run = best = np.zeros(first.shape[1:], np.int16)
    for gain in PAIR_GAIN[first, second]:
        run = np.maximum(run + gain, 0)
        best = np.maximum(best, run)
    return best
