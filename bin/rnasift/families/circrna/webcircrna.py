"""The features of WebCircRNA that come from the sequence: 70 basic ones, word pairs, tandem repeats and the ORF."""

from collections import defaultdict

import numpy as np

from rnasift.core.sequences import Array, Sequences, all_words
from rnasift.families.batch import Batch, Columns
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.families.circrna.reading_frame import longest_orfs

# On a plain chain of bases, GraphProt's subgraphs of radius 0 and 1 are words of one and three bases.
PAIR_SHAPES = [(size, distance) for size in (1, 3) for distance in range(size, 11)]

_REPEAT_WINDOW = 2000  # the search is quadratic in the length of a repeat, so it starts afresh this often


def basic(batch: Batch, _: CircrnaLearned) -> Columns:
    sequences = batch.sequences
    lengths = sequences.lengths
    columns = {"bases": lengths, "gc_content": sequences.word_counts(1)[:, 1:3].sum(axis=1) / lengths}
    for size, chosen in ((2, ("AG", "GT")), (4, ("GTAG", "AGGT")), (3, all_words(3))):
        counts, names = sequences.word_counts(size), all_words(size)
        columns |= {f"frequency_{word}": counts[:, names.index(word)] / lengths for word in chosen}
    return columns


def orf(batch: Batch, _: CircrnaLearned) -> Columns:
    first, stop = longest_orfs(batch.sequences)
    return {"orf_length": stop - first, "orf_share": (stop - first) / batch.sequences.lengths}


def tandem_repeats(batch: Batch, _: CircrnaLearned) -> Columns:
    from pytrf import ATRFinder

    def count(text: str) -> int:
        windows = (text[start : start + _REPEAT_WINDOW] for start in range(0, len(text), _REPEAT_WINDOW))
        return sum(1 for window in windows for _ in ATRFinder("", window))

    return {"tandem_frequency": np.fromiter(map(count, batch.sequences.texts), float) / batch.sequences.lengths}


def word_pairs(batch: Batch, learned: CircrnaLearned) -> Columns:
    """The pairs that training chose, each as its word size, distance and code."""
    by_shape = defaultdict(list)
    for size, distance, code in [] if learned.word_pairs is None else learned.word_pairs.tolist():
        by_shape[size, distance].append(code)
    return {
        pair_name(*shape, code): frequencies
        for shape, codes in by_shape.items()
        for code, frequencies in zip(codes, pair_frequencies(batch.sequences, *shape, codes).T, strict=True)
    }


def pair_frequencies(sequences: Sequences, size: int, distance: int, codes: list[int] | range) -> Array:
    """How often each pair of words starts this far apart, for each base. A pair's code is its two words' codes."""
    words, unknown = sequences.words(size).astype(np.uint16), 4**size
    columns = np.full((unknown + 1, unknown + 1), len(codes))
    columns[np.divmod(np.asarray(codes), unknown)] = np.arange(len(codes))
    slots = columns.ravel()[words[:-distance] * (unknown + 1) + words[distance:]]
    owners = sequences.owners[:-distance]
    slots[owners != sequences.owners[distance:]] = len(codes)
    counts = np.bincount(slots + owners * (len(codes) + 1), minlength=len(sequences) * (len(codes) + 1))
    return np.asarray(counts.reshape(-1, len(codes) + 1)[:, :-1] / sequences.lengths[:, None], np.float32)


def pair_name(size: int, distance: int, code: int) -> str:
    left, right = divmod(code, 4**size)
    return f"pair_{all_words(size)[left]}{'n' * (distance - size)}{all_words(size)[right]}"
