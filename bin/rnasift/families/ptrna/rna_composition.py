"""What a short RNA is made of."""

import numpy as np

from rnasift.core.sequences import BASES, Sequences, all_words
from rnasift.families.batch import Columns

_STOPS = [all_words(3).index(codon) for codon in ("TAA", "TAG", "TGA")]


def rna_composition(sequences: Sequences) -> Columns:
    lengths = sequences.lengths
    bases = dict(zip(BASES, sequences.word_counts(1).T / lengths, strict=True))
    columns = {"bases": lengths, "gc": bases["C"] + bases["G"], "keto": bases["G"] + bases["T"]}
    columns |= {f"share_{base}": share for base, share in bases.items()}
    for word, counts in zip(all_words(2), sequences.word_counts(2).T, strict=True):
        columns[f"excess_{word}"] = (counts + 1) / (lengths * bases[word[0]] * bases[word[1]] + 1)

    triplets = sequences.word_counts(3)
    columns["repetitiveness"] = (triplets * (triplets - 1)).sum(axis=1) / lengths**2
    runs = sequences.words(4)
    for code, base in enumerate(BASES):
        columns[f"runs_{base}"] = np.bincount(sequences.owners[runs == code * 0b1010101], minlength=len(lengths))

    stops = np.flatnonzero(np.isin(sequences.words(3), _STOPS))
    owners = sequences.owners[stops]
    frames = 3 * owners + (stops - sequences.starts[owners]) % 3
    columns["fewest_stops"] = np.bincount(frames, minlength=3 * len(lengths)).reshape(-1, 3).min(axis=1) / lengths
    return {name: values.astype(np.float32) for name, values in columns.items()}
