"""A C/D snoRNA pairs with rRNA just before its D or D' box, and that holds for families that were never seen."""

import numpy as np

from rnasift.core.sequences import Array, Sequences, all_words
from rnasift.families.batch import Columns

WORD = 9
_WORDS_IN_GUIDE = 4
_TAIL = 16  # bases at the 3' end in which a mature snoRNA has its D box
_BOX_MISMATCHES = np.array([sum(map(str.__ne__, word, "CTGA")) for word in all_words(4)] + [4], np.uint8)


def rrna_guides(sequences: Sequences, weights: Array) -> Columns:
    """`weights` says for each word, and last for an unknown one, how conserved its complement is in rRNA."""
    mismatches = _BOX_MISMATCHES.take(sequences.words(4))
    boxes = np.flatnonzero(mismatches <= 1)
    owners = sequences.owners[boxes]
    # The base next to the box need not pair. A word that starts before its sequence counts for nothing.
    starts = boxes - WORD - np.arange(_WORDS_IN_GUIDE + 1)[:, None]
    matches = weights[sequences.words(WORD)[starts.clip(0)]] * (starts >= sequences.starts[owners])
    whole = np.maximum(matches[1:].sum(axis=0), matches[:-1].sum(axis=0))
    in_tail = boxes - sequences.starts[owners] >= sequences.lengths[owners] - _TAIL
    exact = mismatches[boxes] == 0
    columns = {}
    for name, chosen in (("d", exact & in_tail), ("inner_d", exact & ~in_tail), ("weak_d", ~exact & ~in_tail)):
        for measure, values in (("guide", whole), ("guide_core", matches[1])):
            columns[f"{name}_{measure}"] = best = np.zeros(len(sequences), np.int16)
            np.maximum.at(best, owners[chosen], values[chosen].astype(np.int16))
    columns["best_guide"] = np.maximum(columns["d_guide"], columns["inner_d_guide"])
    return columns
