import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnasift.core.sequences import Sequences, all_words
from rnasift.families.batch import Batch
from rnasift.families.circrna import webcircrna
from rnasift.families.circrna.learned import CircrnaLearned
from world_records import sequence_records


def test_there_are_seventy_basic_features():
    columns = webcircrna.basic(Batch(sequence_records(["AGGTAGGTAC"])), CircrnaLearned())
    assert len(columns) == 70
    wanted = {"bases": 10, "gc_content": 0.5, "frequency_AG": 0.2, "frequency_AGGT": 0.2, "frequency_GTAG": 0.1}
    assert {name: columns[name][0] for name in wanted} == pytest.approx(wanted)


@given(
    st.lists(st.text("ACGTN", min_size=11, max_size=60), min_size=1, max_size=4),
    st.sampled_from(webcircrna.PAIR_SHAPES),
)
def test_pair_frequencies_equal_a_plain_count(texts, shape):
    size, distance = shape
    words = all_words(size)
    expected = np.zeros((len(texts), 16**size))
    for row, text in enumerate(texts):
        for at in range(len(text)):
            left, right = text[at : at + size], text[at + distance : at + distance + size]
            if left in words and right in words:
                expected[row, words.index(left) * 4**size + words.index(right)] += 1 / len(text)
    np.testing.assert_allclose(webcircrna.pair_frequencies(Sequences(texts), *shape, range(16**size)), expected, 1e-6)


def test_a_pair_is_named_by_its_words_and_gap():
    assert webcircrna.pair_name(3, 5, 64 * 1 + 63) == "pair_AACnnTTT"


def test_tandem_repeats_are_counted():
    unique = "".join(random.Random(1).choices("ACGT", k=300))
    records = sequence_records([unique, unique[:120] + "CAG" * 20 + unique[120:240]])
    assert (webcircrna.tandem_repeats(Batch(records), CircrnaLearned())["tandem_frequency"] * 300).round().tolist() == [
        0,
        1,
    ]
