import random
from functools import cache

import numpy as np
import pytest
import RNA

from rnasift.families.ptrna.base_pairs import PAIR_GAIN
from rnasift.families.ptrna.hairpins import LONG, WIDEST, fold_hairpins
from synthetic_rnas import haca_snorna, hairpin, random_bases


def columns(sequences):
    height = max(LONG + 1, *map(len, sequences)) + 1
    return np.array([["ACGTN".index(base) for base in text.ljust(height, "N")] for text in sequences], np.uint8).T


def naive_folds(sequence):
    """The recurrences, a cell at a time: the best hairpin on any outer pair, and the best row in any stretch."""
    codes = ["ACGTN".index(base) for base in sequence]

    @cache
    def closed(i, j):
        if j - i < 4 or sequence[j] == "N":
            return -2000
        inside = max(closed(i + 1, j - 1), looped(i + 1, j - 1), -54 - (j - i) // 2)
        return inside + int(PAIR_GAIN[codes[i], codes[j]])

    @cache
    def looped(i, j):
        if j - i < 4:
            return -2000
        return max(closed(i, j) - 27, looped(i + 1, j - 1) - 2, looped(i + 1, j) - 5, looped(i, j - 1) - 5)

    @cache
    def row(start, stop):
        if start >= stop:
            return 0
        ends = range(start, min(stop, start + WIDEST))
        return max(row(start + 1, stop), *(closed(start, end) + row(end + 1, stop) for end in ends))

    return closed, row


@pytest.mark.parametrize("length", [20, 75, 130])
def test_equals_the_recurrences_whatever_stands_beside_it(length):
    rng = random.Random(length)
    sequence = random_bases(rng, length, (2, 3, 3, 2))
    sequence = sequence[:15] + "N" + sequence[16:]
    folded, (closed, row) = fold_hairpins(columns([random_bases(rng, 150), sequence])), naive_folds(sequence)
    assert folded.after[:length, 1].tolist() == [row(start, length) for start in range(length)]
    assert folded.before[: length + 1, 1].tolist() == [row(0, stop) for stop in range(length + 1)]

    none = (-108, 0)  # a stability and a span
    for at in range(length):
        ending = [(closed(at - span, at), span) for span in range(min(WIDEST, at + 1))]
        starting = [(closed(at, at + span), span) for span in range(LONG, min(WIDEST, length - at))]
        long = max([none, *(found for found in ending[LONG:] if found[0] > none[0])])
        assert (folded.long_ending[at, 1], folded.long_width[at, 1]) == long
        assert folded.short_ending[at, 1] == max([none, *ending[:LONG]])[0]
        assert folded.long_starting[at, 1] == max([none, *starting])[0]


def test_finds_where_a_hairpin_ends_and_its_width():
    folded = fold_hairpins(columns(["A" * 10 + "GCGGCCGCGGGCCCGGCGCC" + "AAAA" + "GGCGCCGGGCCCGCGGCCGC" + "A" * 10]))
    assert folded.long_ending.argmax() == 53
    assert folded.long_width[53, 0] == 43
    assert folded.long_starting.argmax() == 10


def test_follows_the_minimum_free_energy():
    rng = random.Random(0)
    makers = [haca_snorna, lambda rng: random_bases(rng, 100), lambda rng: hairpin(rng, 12, random_bases(rng, 60))]
    sequences = [make(rng) for make in makers for _ in range(15)]
    energies = [RNA.fold(sequence.replace("T", "U"))[1] for sequence in sequences]
    assert np.corrcoef(fold_hairpins(columns(sequences)).total, energies)[0, 1] < -0.95
