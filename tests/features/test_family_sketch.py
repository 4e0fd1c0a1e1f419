import random

import numpy as np
import polars as pl
import pytest

from rnasift.features.family_sketch import BUCKETS, WEIGHT_UNIT, distinct_words
from rnasift.sequences import Sequences
from rnasift.training.ptrna.sketching import FamilyWords
from synthetic_rnas import mutate, random_bases

RNG = random.Random(0)
ANCESTORS = {name: random_bases(RNG, 150) for name in ("snoRNA", "snRNA", "other")}


@pytest.fixture(scope="module")
def words():
    rows = [
        {"class": name, "family": name, "clan": name, "cluster": f"{name}{copy}", "sequence": mutate(RNG, text, 0.1)}
        for name, text in ANCESTORS.items()
        for copy in range(5)
    ]
    return FamilyWords(pl.DataFrame(rows).with_columns(length=150), np.full(BUCKETS, 1 / BUCKETS))


def test_likeness_equals_a_sum_over_shared_words(words):
    sketch, query = words.sketch(), mutate(RNG, ANCESTORS["snRNA"], 0.1) + "ACAC" * 10
    entry_words = np.repeat(np.arange(BUCKETS), sketch.entries_per_word)
    shared = np.isin(entry_words, distinct_words(Sequences([query]))[1]) & (sketch.family == 1)
    expected = (sketch.weight[shared].sum() - sketch.chance[1] * 190) * WEIGHT_UNIT / 190**0.5
    assert sketch.features(Sequences([ANCESTORS["other"], query]))["like_snRNA"][1] == pytest.approx(expected, abs=1e-3)


def test_a_relative_is_like_its_family_unless_its_clan_is_hidden(words):
    query = {"sequence": mutate(RNG, ANCESTORS["snoRNA"], 0.2), "length": 150, "clan": "snoRNA"}
    seen, hidden = words.features(words.sketch(), pl.DataFrame(query | {"hidden": [False, True]})).iter_rows(named=True)
    assert seen["like_snoRNA"] > 5 > 1 > max(seen["like_snRNA"], seen["like_other"])
    assert hidden["like_ptrna"] < 1
    assert hidden["like_in_order"] < seen["like_in_order"] / 5


def test_words_out_of_order_count_for_less(words):
    text = ANCESTORS["snoRNA"]
    found = words.sketch().features(Sequences([text, text[100:] + text[50:100] + text[:50]]))
    assert found["like_ptrna"][1] > 0.7 * found["like_ptrna"][0]
    assert found["like_in_order"][1] < 0.5 * found["like_in_order"][0]
