import random

import numpy as np
import polars as pl
import pytest

from rnasift.core.sequences import Sequences
from rnasift.families.ptrna import family_sketch
from rnasift.families.ptrna.columns import PTRNA_CLASSES
from rnasift.families.ptrna.family_columns import NOT_PTRNA
from rnasift.families.ptrna.family_sketch import WEIGHT_UNIT, HiddenClans
from rnasift.families.ptrna.gapped_words import BUCKETS, PLACES, distinct_words
from rnasift.training.ptrna.sketching import FamilyWords
from synthetic_rnas import mutate, random_bases

RNG = random.Random(0)
ANCESTORS = {name: random_bases(RNG, 150) for name in ("snoRNA", "snRNA", "other")}


def family_words(rnas):
    """From each RNA's class, family and sequence."""
    table = pl.DataFrame(list(rnas), ["class", "family", "sequence"], orient="row").with_row_index("cluster")
    table = table.with_columns(clan="family", length=pl.col("sequence").str.len_bytes())
    return FamilyWords(table, np.full(BUCKETS, 1 / BUCKETS))


@pytest.fixture(scope="module")
def words():
    return family_words((name, name, mutate(RNG, text, 0.1)) for name, text in ANCESTORS.items() for _ in range(5))


def naive_likeness(sketch, text):
    """For each family, a word at a time: its likeness, and the most weight on four neighbouring diagonals."""
    _, hashes, places = distinct_words(Sequences([text]))
    entry_hashes = np.repeat(np.arange(BUCKETS), sketch.entries_per_word)
    diagonals = np.zeros((len(sketch.classes), PLACES))
    for hashed, place in zip(hashes, places, strict=True):
        for entry in np.flatnonzero(entry_hashes == hashed):
            diagonals[sketch.family[entry], (place - sketch.place[entry]) % PLACES] += sketch.weight[entry]
    likeness = (diagonals.sum(axis=1) - sketch.chance * len(text)) * WEIGHT_UNIT / len(text) ** 0.5
    bands = [diagonals.take(range(first, first + 4), axis=1, mode="wrap").sum(axis=1) for first in range(PLACES)]
    return likeness, np.max(bands, axis=0) * WEIGHT_UNIT


def naive_features(sketch, text, hidden_family):
    likeness, in_order = naive_likeness(sketch, text)
    likeness[hidden_family] = -9
    ranked = sorted(range(len(likeness)), key=lambda family: -likeness[family])
    candidates = [family for family in ranked if sketch.classes[family] != NOT_PTRNA][:6]
    other = next(family for family in ranked if sketch.classes[family] == NOT_PTRNA)
    found = {f"like_{name}": likeness[sketch.classes == at].max(initial=-9) for at, name in enumerate(PTRNA_CLASSES)}
    for side, family in (("ptrna", candidates[0]), ("other", other)):
        found[f"like_{side}"] = likeness[family]
        found[f"like_{side}_lead"] = likeness[family] - max(0, likeness[candidates[-1]])
        found[f"like_{side}_per_base"] = likeness[family] / len(text) ** 0.5
        found[f"{side}_length_ratio"] = np.log(len(text) / sketch.lengths[family])
        found[f"{side}_length_gap"] = abs(found[f"{side}_length_ratio"])
    return found | {
        "like_margin": likeness[candidates[0]] - likeness[other],
        "like_in_order": in_order[candidates].max(),
        "like_in_order_scaled": in_order[candidates].max() / len(text) ** 0.5,
    }


def test_features_equal_a_sum_over_shared_words(monkeypatch):
    """More ptRNA families than are candidates, all related, so that most words have several entries."""
    rng, classes = random.Random(1), ["snoRNA"] * 6 + ["Y_RNA"] * 3 + ["other"] * 2
    ancestor = random_bases(rng, 400)
    texts = [mutate(rng, ancestor, 0.1)[rng.randrange(100) :] for _ in classes]
    sketch = family_words((name, str(index), texts[index]) for index, name in enumerate(classes)).sketch()
    queries = [*texts[::2], texts[1][200:] + "N" + texts[1][:200], random_bases(rng, 90), "ACAC" * 10]
    hidden = HiddenClans(np.arange(len(queries)), np.arange(len(classes)))
    monkeypatch.setattr(family_sketch, "_CELLS", 2000)  # five sequences to a block

    found = pl.DataFrame(sketch.features(Sequences(queries), hidden)).to_dicts()
    assert found == [pytest.approx(naive_features(sketch, text, at), abs=1e-3) for at, text in enumerate(queries)]
    assert sketch.best(Sequences(queries)) == pytest.approx([naive_likeness(sketch, text)[0].max() for text in queries])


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
