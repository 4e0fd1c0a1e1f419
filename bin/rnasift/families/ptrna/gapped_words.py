"""The hashed, gapped words by which an RNA is compared with families, and roughly where each lies."""

from typing import NamedTuple

import numpy as np

from rnasift.core.sequences import Array, Sequences

# A word keeps the base at #, only whether it is a purine at @, and nothing at -. Relatives differ mostly by
# transitions, and gapped words overlap less in what they say, so this finds remote relatives that 10-mers miss.
_PATTERN = "###@#-@#-@###"
_KEPT_BITS = {"#": "11", "@": "01", "-": "00"}  # of a base's code, whose low bit is set for C and T
_PATTERN_MASK = int("".join(_KEPT_BITS[symbol] for symbol in _PATTERN), 2)

_HASH_MULTIPLIER = np.uint32(0x9E3779B1)  # Fibonacci hashing: the top bits of the 32-bit product are well mixed
_HASH_BITS = 20
BUCKETS = 2**_HASH_BITS

_STEP_BITS = 2  # a place is a position in steps of four bases
_PLACE_BITS = 6
PLACES = 2**_PLACE_BITS  # after which places wrap around


class Words(NamedTuple):
    """Three arrays with an element for each word of each sequence, sorted by sequence and then by hash."""

    owners: Array  # the index of the sequence
    hashes: Array  # below BUCKETS
    places: Array  # below PLACES


def distinct_words(sequences: Sequences, wanted: Array | None = None) -> Words:
    """Each sequence's words without an unknown base. A repeated word counts once, at its lowest place.

    `wanted`, of shape (BUCKETS,), is zero for the hashes to leave out.
    """
    codes = sequences.words(len(_PATTERN))
    hashes = ((codes & _PATTERN_MASK) * _HASH_MULTIPLIER) >> (32 - _HASH_BITS)
    known = codes < 4 ** len(_PATTERN)
    positions = np.flatnonzero(known if wanted is None else known & (wanted.take(hashes) > 0))
    counts = np.diff(np.searchsorted(positions, sequences.starts), append=len(positions))
    places = ((positions - np.repeat(sequences.starts, counts)) >> _STEP_BITS) & (PLACES - 1)
    owners = np.repeat(np.arange(len(sequences)), counts)
    return _SortKeys.pack(Words(owners, hashes.take(positions), places)).distinct().unpack()


class _SortKeys(NamedTuple):
    """Each word as one int64, since one array sorts far faster than three. From the top: owner, hash, place."""

    keys: Array

    @classmethod
    def pack(cls, words: Words) -> "_SortKeys":
        """The keys, in order. The steps work in place, since a new array costs as much as the arithmetic."""
        keys = words.owners << _HASH_BITS
        keys |= words.hashes
        keys <<= _PLACE_BITS
        keys |= words.places
        keys.sort()
        return cls(keys)

    def distinct(self) -> "_SortKeys":
        """Only the first of those that differ in nothing but place."""
        unplaced, is_first = self.keys >> _PLACE_BITS, np.ones(len(self.keys), bool)
        is_first[1:] = unplaced[1:] != unplaced[:-1]
        return _SortKeys(self.keys[is_first])

    def unpack(self) -> Words:
        unplaced = self.keys >> _PLACE_BITS
        return Words(owners=unplaced >> _HASH_BITS, hashes=unplaced & (BUCKETS - 1), places=self.keys & (PLACES - 1))
