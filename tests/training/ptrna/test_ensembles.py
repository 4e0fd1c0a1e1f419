from dataclasses import dataclass

import numpy as np
import polars as pl
import pytest

from rnasift.models.model import Card
from rnasift.training.ptrna.ensembles import cross_validate


@dataclass
class FirstColumn:
    def predict(self, features):
        return features


@pytest.fixture(scope="module")
def variants():
    """Easy negatives, hard ones one standard deviation higher, and an independent other strand for each."""
    count = 4000
    kinds = pl.DataFrame({"class": ["snoRNA", "other", "other"], "pool": [None, "easy", "hard"], "mean": [4, 0, 1]})
    rows = kinds[np.repeat(range(3), count)].with_row_index("origin").with_columns(form=pl.lit("whole"), typical=True)
    rows = pl.concat([rows, rows.with_columns(form=pl.lit("antisense"), typical=False, pool=pl.lit(None, pl.String))])
    rows = rows.with_columns(fold=pl.col("origin") % 5, examined=True)
    matrix = np.random.default_rng(0).normal(rows["mean"].to_numpy())[:, None]
    return cross_validate(Card("ptrna", "forward", "", "", [], []), rows, matrix, lambda _: [FirstColumn()])


def test_the_stated_rate_holds_for_the_hardest_negatives_and_either_strand(variants):
    forward, both = variants
    strands = [forward.score(values) for values in np.random.default_rng(1).normal(1, size=(2, 20_000, 1))]
    assert np.mean(forward.fpr(strands[0]) <= 0.05) == pytest.approx(0.05, abs=0.01)
    assert np.mean(both.fpr(np.maximum(*strands)) <= 0.05) == pytest.approx(0.05, abs=0.01)


def test_no_rate_is_zero(variants):
    assert all(model.fpr(np.array([1.0]))[0] > 0 for model in variants)
