"""Many sequences as one array, so that a feature costs a few NumPy passes and no Python loop over bases."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

BASES = "ACGT"
UNKNOWN = 4
_ENCODE = bytes(BASES.find(chr(byte)) % 5 for byte in range(256))
_COMPLEMENT = str.maketrans("ACGT", "TGCA")


def reverse_complement(sequence: str) -> str:
    return sequence.translate(_COMPLEMENT)[::-1]


@cache
def all_words(size: int) -> list[str]:
    """Every word of this size, in the order of its code."""
    return ["".join(letters) for letters in product(BASES, repeat=size)]


def ranges(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """For runs of consecutive indices: the run that each index belongs to, and the indices."""
    return np.repeat(np.arange(len(counts)), counts), indices(firsts, counts)


def indices(firsts: Array, counts: Array, step: int = 1) -> Array:
    """Runs of evenly spaced indices, end to end."""
    places = np.repeat(firsts - step * (np.cumsum(counts) - counts), counts)
    places += np.arange(0, step * len(places), step)
    return places


def tally(words: Array, counts: Array, size: int) -> Array:
    """Word counts for each run of a list of word codes: one row for each run, one column for each known word."""
    bins = 4**size + 1
    slots = np.repeat(np.arange(len(counts)) * bins, counts)
    slots += words
    return np.bincount(slots, minlength=len(counts) * bins).reshape(len(counts), bins)[:, :-1]


class Sequences:
    """Base codes (A, C, G, T as 0-3) end to end. An unknown base follows each sequence, so no word spans two."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self.codes: Array = np.frombuffer("N".join([*texts, ""]).encode().translate(_ENCODE), np.uint8)
        self.lengths: Array = np.fromiter(map(len, texts), np.int64, len(texts))
        self.starts: Array = np.cumsum(self.lengths + 1) - self.lengths - 1
        self._words: dict[int, Array] = {}
        self._raw = {1: (self.codes & 3, self.codes == UNKNOWN)}

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def owners(self) -> Array:
        """For each position, the index of its sequence."""
        return np.repeat(np.arange(len(self)), self.lengths + 1)

    def words(self, size: int) -> Array:
        """The code of the word that starts at each position, or 4**size where it holds an unknown base."""
        if size not in self._words:
            codes, unknown = self._raw_words(size)
            words = codes.astype(np.min_scalar_type(4**size))
            words[np.flatnonzero(unknown)] = 4**size
            words.flags.writeable = False
            self._words[size] = words
        return self._words[size]

    def word_counts(self, size: int) -> Array:
        """How often each sequence holds each word: one row for each sequence, one column for each code."""
        return tally(self.words(size), self.lengths + 1, size)

    def triplets_within(self, firsts: Array, stops: Array) -> Array:
        """Counts of the triplets that start in each range of positions."""
        return tally(self.words(3)[indices(firsts, stops - firsts)], stops - firsts, 3)

    def _raw_words(self, size: int) -> tuple[Array, Array]:
        # A word is its two halves, so long words take few passes and share them with short ones.
        if size not in self._raw:
            head_size, tail_size = size - size // 2, size // 2
            head, head_unknown = self._raw_words(head_size)
            tail, tail_unknown = self._raw_words(tail_size)
            codes, unknown = head.astype(np.min_scalar_type(4**size - 1)), head_unknown.copy()
            codes *= 4**tail_size
            codes[:-head_size] |= tail[head_size:]
            unknown[:-head_size] |= tail_unknown[head_size:]
            self._raw[size] = codes, unknown
        return self._raw[size]
