import random

import polars as pl
import pytest

from rnasift.families.ptrna.screen import passes_screens
from rnasift.training.ptrna.background import TRANSCRIPT
from rnasift.training.ptrna.sketching import learn_sketches
from synthetic_rnas import mutate, random_bases

RNG = random.Random(0)
ANCESTOR = random_bases(RNG, 350)


def table(sequences, **labels):
    return pl.DataFrame({"sequence": sequences, "length": list(map(len, sequences)), **labels})


@pytest.fixture(scope="module")
def sketches():
    """Two relatives, and an RNA that is the only one of its family."""
    families = ["shared", "shared", "alone"]
    sequences = [mutate(RNG, ANCESTOR, 0.08), mutate(RNG, ANCESTOR, 0.08), random_bases(RNG, 350)]
    rnas = table(sequences, family=families, clan=families, cluster=["a", "b", "c"], hand=[2, 1, 0], hidden=False)
    rnas = rnas.with_columns(pl.lit("RNaseP").alias("class"))
    return learn_sketches(rnas, rnas, table([random_bases(RNG, 400) for _ in range(200)], form=TRANSCRIPT))


def test_a_training_rna_is_never_compared_with_itself(sketches):
    assert (sketches.likeness["like_ptrna"] > 2).to_list() == [True, True, False]
    assert sketches.passed.tolist() == [True, True, False]


def test_the_screen_passes_relatives_and_short_records_and_little_else(sketches):
    sequences = [mutate(RNG, ANCESTOR, 0.15), random_bases(RNG, 300), *(random_bases(RNG, 400) for _ in range(200))]
    passed = passes_screens(table(sequences), sketches.screens)
    assert passed[:2].all()
    assert passed[2:].mean() < 0.06
