"""What a sequence is made of: its length, its short words, and those of its two ends."""

import numpy as np

from rnasift.core.sequences import BASES, Array, all_words
from rnasift.families.batch import Batch, Columns
from rnasift.families.circrna.learned import CircrnaLearned

_POLYA_SIGNALS = ("AATAAA", "ATTAAA")


def words(batch: Batch, _: CircrnaLearned) -> Columns:
    triplets = batch.sequences.word_counts(3)
    return {
        "log_length": np.log(batch.sequences.lengths),
        **frequencies("", first_bases(triplets, 1)),
        **frequencies("", first_bases(triplets, 2)),
        **frequencies("", triplets),
    }


def ends(batch: Batch, _: CircrnaLearned) -> Columns:
    """A transcript's head shows the promoter's CpG island. A circle's ends lie at its splice sites."""
    sequences = batch.sequences
    starts, stops = sequences.starts, sequences.starts + sequences.lengths
    columns: Columns = {}
    for name, size, first, stop in (
        ("head150", 2, starts, np.minimum(starts + 150, stops)),
        ("head40", 1, starts, np.minimum(starts + 40, stops)),
        ("tail150", 2, np.maximum(stops - 150, starts), stops),
        ("tail40", 1, np.maximum(stops - 40, starts), stops),
    ):
        columns |= frequencies(f"{name}_", first_bases(sequences.triplets_within(first, stop), size))
    for name, places in {"first": starts, "second": starts + 1, "penultimate": stops - 2, "last": stops - 1}.items():
        columns |= {f"{name}_is_{base}": sequences.codes[places] == code for code, base in enumerate(BASES)}
    tails = batch.records["sequence"].str.tail(50)
    return columns | {"polya_signal": tails.str.contains_any(list(_POLYA_SIGNALS)).to_numpy()}


def first_bases(triplet_counts: Array, size: int) -> Array:
    """Counts of the shorter words that triplets start with, which saves a pass over the bases."""
    return np.asarray(triplet_counts.reshape(len(triplet_counts), 4**size, 4 ** (3 - size)).sum(axis=2))


def frequencies(prefix: str, counts: Array, names: list[str] | None = None) -> Columns:
    """Square roots of smoothed shares, whose noise is alike for rare and common words and bounded in short text."""
    kinds = counts.shape[1]
    shares = (counts + 10 / kinds) / (counts.sum(axis=1, keepdims=True) + 10)
    names = names or all_words(kinds.bit_length() // 2)
    return dict(zip((prefix + name for name in names), np.sqrt(shares.T, dtype=np.float32, order="C"), strict=True))
