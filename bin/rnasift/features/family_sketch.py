"""Likeness to known RNA families, from a table of hashed, gapped words and their weight in each family."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rnasift.features.batch import Columns
from rnasift.models.archive import Archive
from rnasift.sequences import Array, Sequences
from rnasift.settings import PTRNA_CLASSES

# A word keeps the base at #, only whether it is a purine at @, and nothing at -. Relatives differ mostly by
# transitions, and gapped words overlap less in what they say, so this finds remote relatives that 10-mers miss.
_SEED = "###@#-@#-@###"
_SEED_MASK = int(_SEED.replace("#", "11").replace("@", "01").replace("-", "00"), 2)
_HASH_BITS = 20
BUCKETS = 2**_HASH_BITS
_PLACE_BITS = 6
PLACES = 2**_PLACE_BITS  # positions are kept in steps of four bases, and wrap around
WEIGHT_UNIT = 1 / 16  # of a natural logarithm
NOT_PTRNA = len(PTRNA_CLASSES)
_CANDIDATES = 6  # ptRNA families for which the order of the shared words is checked
_CELLS = 2**17  # of a sequences-by-families working array, so that it stays in the processor's cache
_UNLIKE = -9.0


def distinct_words(sequences: Sequences, wanted: Array | None = None) -> tuple[Array, Array, Array]:
    """Each sequence's index, in order, beside each of its hashed words and that word's place. A repeat counts once."""
    words = sequences.words(len(_SEED))
    hashes = ((words & _SEED_MASK) * np.uint32(0x9E3779B1)) >> (32 - _HASH_BITS)
    known = words < 4 ** len(_SEED)
    positions = np.flatnonzero(known if wanted is None else known & (wanted.take(hashes) > 0))
    counts = np.diff(np.searchsorted(positions, sequences.starts), append=len(positions))
    places = ((positions - np.repeat(sequences.starts, counts)) >> 2) & (PLACES - 1)
    owners = np.repeat(np.arange(len(sequences)) << _HASH_BITS, counts)
    keys = np.sort((owners | hashes.take(positions)) << _PLACE_BITS | places)
    keys = keys[np.diff(keys >> _PLACE_BITS, prepend=-1) != 0]
    return keys >> (_HASH_BITS + _PLACE_BITS), (keys >> _PLACE_BITS) & (BUCKETS - 1), keys & (PLACES - 1)


@dataclass(frozen=True)
class _Hits:
    """Every word that some consecutive sequences share with a family."""

    rows: slice
    cells: Array  # in the table of those sequences by all families
    entries: Array
    words: Array  # indexes `places`
    places: Array


@dataclass(frozen=True)
class FamilySketch:
    """Entries are sorted by word, and families by class."""

    entries_per_word: Array
    family: Array  # of each entry
    weight: Array
    place: Array  # where the word usually lies, for ptRNA families
    classes: Array  # of each family: its place in PTRNA_CLASSES, or NOT_PTRNA
    lengths: Array  # its members' mean length
    chance: Array  # the mean weight of a word of an unrelated RNA

    @classmethod
    def of(cls, archive: Archive) -> "FamilySketch":
        return cls(**archive.arrays)

    def best(self, sequences: Sequences) -> Array:
        """Each sequence's likeness to its nearest family."""
        tables = (self._likeness(hits, sequences.lengths[hits.rows, None]) for hits in self._hits(sequences))
        return np.concatenate([table.max(axis=1) for table in tables])

    def features(self, sequences: Sequences, hidden: tuple[Array, Array] | None = None) -> Columns:
        """Training hides relatives: `hidden` is a clan for each sequence, and the clan of each family."""
        edges = np.searchsorted(self.classes, np.arange(NOT_PTRNA + 2))
        best = np.full((NOT_PTRNA + 1, len(sequences)), _UNLIKE)
        nearest = np.zeros(best.shape, np.intp)
        rival, in_order = np.zeros((2, len(sequences)))
        for hits in self._hits(sequences):
            rows, table = hits.rows, self._likeness(hits, sequences.lengths[hits.rows, None])
            if hidden:
                table[hidden[0][rows, None] == hidden[1]] = _UNLIKE
            for index in np.flatnonzero(np.diff(edges)):
                part = table[:, edges[index] : edges[index + 1]]
                nearest[index, rows] = edges[index] + part.argmax(axis=1)
                best[index, rows] = part.max(axis=1)
            candidates, in_order[rows] = self._in_order(hits, table, edges[NOT_PTRNA])
            # Low-complexity sequence is somewhat like many families, and a true relative is much like one.
            rival[rows] = candidates.clip(0)

        columns = {f"like_{name}": values for name, values in zip(PTRNA_CLASSES, best, strict=False)}
        ptrna_family = np.take_along_axis(nearest, best[:NOT_PTRNA].argmax(axis=0)[None], axis=0)[0]
        root_length = np.sqrt(sequences.lengths)
        sides = ("ptrna", best[:NOT_PTRNA].max(axis=0), ptrna_family), ("other", best[-1], nearest[-1])
        for name, likeness, family in sides:
            ratio = np.log(sequences.lengths / self.lengths[family])
            columns |= {
                f"like_{name}": likeness,
                f"like_{name}_lead": likeness - rival,
                f"like_{name}_per_base": likeness / root_length,
                f"{name}_length_ratio": ratio,
                f"{name}_length_gap": np.abs(ratio),
            }
        columns |= {
            "like_margin": columns["like_ptrna"] - columns["like_other"],
            "like_in_order": in_order,
            "like_in_order_scaled": in_order / root_length,
        }
        return {name: values.round(3).astype(np.float32) for name, values in columns.items()}

    @cached_property
    def _ends(self) -> Array:
        return np.add.accumulate(ends := self.entries_per_word.astype(np.int32), out=ends)

    def _hits(self, sequences: Sequences) -> Iterator[_Hits]:
        owners, words, places = distinct_words(sequences, self.entries_per_word)
        families = len(self.classes)
        step = max(1, _CELLS // max(families, _CANDIDATES * PLACES))
        for first in range(0, len(sequences), step):
            held = slice(*np.searchsorted(owners, [first, first + step]))
            counts = self.entries_per_word.take(words[held]).astype(np.intp)
            source = np.repeat(np.arange(len(counts)), counts)
            entries = (self._ends.take(words[held]) - np.cumsum(counts)).take(source)
            entries += np.arange(len(entries))
            cells = ((owners[held] - first) * families).take(source) + self.family.take(entries)
            yield _Hits(slice(first, first + step), cells, entries, source, places[held])

    def _likeness(self, hits: _Hits, lengths: Array) -> Array:
        """Sequences by families: the weight of shared words beyond chance, over the root of the length."""
        shared = np.bincount(hits.cells, self.weight.take(hits.entries), len(lengths) * len(self.classes))
        return np.asarray((shared.reshape(len(lengths), -1) - self.chance * lengths) * (WEIGHT_UNIT / np.sqrt(lengths)))

    def _in_order(self, hits: _Hits, table: Array, ptrna_families: int) -> tuple[Array, Array]:
        """The likeness of the last candidate family, and the most weight that one of them has near one diagonal."""
        remaining, rows = table[:, :ptrna_families].copy(), np.arange(len(table))
        slots = np.full(table.shape, -1, np.int16)
        for rank in range(min(_CANDIDATES, ptrna_families)):
            family = remaining.argmax(axis=1)
            likeness = remaining[rows, family]
            slots[rows, family] = np.where(likeness > _UNLIKE, rows * _CANDIDATES + rank, -1)
            remaining[rows, family] = -np.inf
        slots = slots.take(hits.cells)
        chosen = np.flatnonzero(slots >= 0)
        entries = hits.entries[chosen]
        diagonals = (hits.places[hits.words[chosen]] - self.place[entries]) & (PLACES - 1)
        cells = slots[chosen].astype(np.intp) * PLACES + diagonals
        weights = np.bincount(cells, self.weight[entries], len(rows) * _CANDIDATES * PLACES).reshape(-1, PLACES)
        bands = weights + np.roll(weights, 1, axis=1)
        bands += np.roll(bands, 2, axis=1)
        return likeness, bands.reshape(len(rows), -1).max(axis=1) * WEIGHT_UNIT
