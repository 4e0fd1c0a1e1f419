"""Likeness to known RNA families, from a sketch: a table of gapped words and their weight in each family.

A sequence's likeness to a family is the weight of the words they share, beyond chance, over the root of its length.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rnasift.core.sequences import Array, Sequences
from rnasift.families.batch import Columns
from rnasift.families.ptrna.family_columns import CLASS_COUNT, NOT_PTRNA, NearestFamilies, family_columns
from rnasift.families.ptrna.gapped_words import PLACES, distinct_words

WEIGHT_UNIT = 1 / 16  # of a natural logarithm
_UNLIKE = -9.0  # the likeness to a hidden family, and to a class that has none
_CANDIDATES = 6  # the nearest ptRNA families, for which the order of the shared words is checked
_NO_SLOT = -1
_CELLS = 2**17  # of a sequences-by-families working array, so that it stays in the processor's cache


@dataclass(frozen=True)
class HiddenClans:
    """How training makes a family look new: a sequence is not compared with the families of its clan."""

    of_sequences: Array  # (sequences,): a clan's number, or a negative one to hide nothing
    of_families: Array  # (families,)


@dataclass(frozen=True)
class _Hits:
    """What a block of consecutive sequences shares with the sketch. A hit is a word that one has with one family."""

    block: slice  # of all the sequences
    cells: Array  # (hits,): the flat index in a table of shape (block, families)
    entries: Array  # (hits,): the index of the sketch's entry
    words: Array  # (hits,): the index in `word_places`
    word_places: Array  # (the block's words,): where each lies in its sequence


@dataclass(frozen=True)
class FamilySketch:
    """An entry is one word of one family. Entries are sorted by the word's hash, and families by class.

    The fields' names are written into model files, and so never change.
    """

    entries_per_word: Array  # (BUCKETS,)
    family: Array  # (entries,)
    weight: Array  # (entries,): in WEIGHT_UNITs
    place: Array  # (entries,): where the word usually lies, for ptRNA families. Empty in a screen's sketch
    classes: Array  # (families,): the index in PTRNA_CLASSES, or NOT_PTRNA
    lengths: Array  # (families,): the members' mean length
    chance: Array  # (families,): the mean weight of a word of an unrelated RNA

    def best(self, sequences: Sequences) -> Array:
        """Each sequence's likeness to its nearest family."""
        tables = (self._likeness(hits, sequences) for hits in self._hits(sequences))
        return np.concatenate([table.max(axis=1) for table in tables])

    def features(self, sequences: Sequences, hidden: HiddenClans | None = None) -> Columns:
        """The `families` feature group."""
        return family_columns(self._nearest(sequences, hidden), sequences.lengths)

    def _nearest(self, sequences: Sequences, hidden: HiddenClans | None) -> NearestFamilies:
        class_starts = np.searchsorted(self.classes, np.arange(CLASS_COUNT + 1))
        likeness = np.full((CLASS_COUNT, len(sequences)), _UNLIKE)
        family = np.zeros(likeness.shape, np.intp)
        rival, in_order = np.zeros((2, len(sequences)))
        for hits in self._hits(sequences):
            block, table = hits.block, self._likeness(hits, sequences)
            if hidden:
                table[hidden.of_sequences[block, None] == hidden.of_families] = _UNLIKE
            for present in np.flatnonzero(np.diff(class_starts)):
                of_class = table[:, class_starts[present] : class_starts[present + 1]]
                family[present, block] = class_starts[present] + of_class.argmax(axis=1)
                likeness[present, block] = of_class.max(axis=1)
            slots, rival[block] = _choose_candidates(table, class_starts[NOT_PTRNA])
            in_order[block] = self._weight_in_order(hits, slots)
        return NearestFamilies(likeness, self.lengths[family], rival.clip(0), in_order)

    @cached_property
    def _entry_stops(self) -> Array:
        """(BUCKETS,): one past each word's last entry."""
        counts = self.entries_per_word.astype(np.int32)
        return np.add.accumulate(counts, out=counts)

    def _hits(self, sequences: Sequences) -> Iterator[_Hits]:
        owners, hashes, places = distinct_words(sequences, wanted=self.entries_per_word)
        families = len(self.classes)
        block_size = max(1, _CELLS // max(families, _CANDIDATES * PLACES))
        for first in range(0, len(sequences), block_size):
            in_block = slice(*np.searchsorted(owners, [first, first + block_size]))
            hits_per_word = self.entries_per_word.take(hashes[in_block]).astype(np.intp)
            words = np.repeat(np.arange(len(hits_per_word)), hits_per_word)
            # A word's hits are consecutive, as are its entries, so one offset leads from the first to the second.
            entries = (self._entry_stops.take(hashes[in_block]) - np.cumsum(hits_per_word)).take(words)
            entries += np.arange(len(entries))
            cells = ((owners[in_block] - first) * families).take(words) + self.family.take(entries)
            yield _Hits(slice(first, first + block_size), cells, entries, words, places[in_block])

    def _likeness(self, hits: _Hits, sequences: Sequences) -> Array:
        """A table of shape (block, families)."""
        lengths = sequences.lengths[hits.block, None]
        shared = np.bincount(hits.cells, self.weight.take(hits.entries), len(lengths) * len(self.classes))
        return np.asarray((shared.reshape(len(lengths), -1) - self.chance * lengths) * (WEIGHT_UNIT / np.sqrt(lengths)))

    def _weight_in_order(self, hits: _Hits, slots: Array) -> Array:
        """(block,): the most weight that a candidate shares within a band of four neighbouring diagonals.

        A hit's diagonal is its place in the sequence less its place in the family, so words in order share one.
        `slots` is from `_choose_candidates`.
        """
        hit_slots = slots.take(hits.cells)
        of_candidates = np.flatnonzero(hit_slots != _NO_SLOT)
        entries = hits.entries[of_candidates]
        diagonals = (hits.word_places[hits.words[of_candidates]] - self.place[entries]) & (PLACES - 1)
        cells = hit_slots[of_candidates].astype(np.intp) * PLACES + diagonals
        by_diagonal = np.bincount(cells, self.weight[entries], len(slots) * _CANDIDATES * PLACES).reshape(-1, PLACES)
        bands = by_diagonal + np.roll(by_diagonal, 1, axis=1)
        bands += np.roll(bands, 2, axis=1)
        return np.asarray(bands.reshape(len(slots), -1).max(axis=1) * WEIGHT_UNIT)


def _choose_candidates(table: Array, ptrna_families: int) -> tuple[Array, Array]:
    """Each sequence's nearest ptRNA families, which are the first columns of a (block, families) table of likeness.

    Gives a table of the same shape, with a slot for each candidate (sequence * _CANDIDATES + rank) and _NO_SLOT
    elsewhere; and the likeness of each sequence's last candidate.
    """
    remaining, sequences = table[:, :ptrna_families].copy(), np.arange(len(table))
    slots = np.full(table.shape, _NO_SLOT, np.int16)
    for rank in range(min(_CANDIDATES, ptrna_families)):
        family = remaining.argmax(axis=1)
        likeness = remaining[sequences, family]
        slots[sequences, family] = np.where(likeness > _UNLIKE, sequences * _CANDIDATES + rank, _NO_SLOT)
        remaining[sequences, family] = -np.inf
    return slots, likeness
