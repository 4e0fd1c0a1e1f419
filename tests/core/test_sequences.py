from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rnasift.core.sequences import Sequences, all_words, indices, reverse_complement

TEXTS = st.lists(st.text("ACGTN", max_size=40), max_size=6)


@given(TEXTS, st.integers(1, 6))
def test_word_counts_equal_a_plain_count(texts, size):
    for text, row in zip(texts, Sequences(texts).word_counts(size), strict=True):
        plain = Counter(text[at : at + size] for at in range(len(text) - size + 1))
        assert {word: count for word, count in zip(all_words(size), row, strict=True) if count} == {
            word: count for word, count in plain.items() if "N" not in word
        }


@given(st.text("ACGT", min_size=10, max_size=60), st.integers(0, 5), st.integers(5, 10))
def test_triplets_within_a_range_are_those_that_start_in_it(text, first, stop):
    counts = Sequences([text]).triplets_within(np.array([first]), np.array([stop]))[0]
    starting = [text[at : at + 3] for at in range(first, stop)]
    assert counts.tolist() == [starting.count(word) for word in all_words(3)]


def test_indices_join_runs_with_a_step():
    assert indices(np.array([10, 0, 4]), np.array([2, 0, 3]), step=3).tolist() == [10, 13, 4, 7, 10]


def test_reverse_complement_keeps_unknown_bases():
    assert reverse_complement("AACNG") == "CNGTT"
