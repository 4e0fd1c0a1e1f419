import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from rnasift.training.metrics import auc, share

RNG = np.random.default_rng(0)


def test_auc_equals_scikit_learn_with_ties():
    labels = RNG.random(500) < 0.3
    scores = (labels + RNG.normal(size=500)).round()
    figure = auc(labels, scores, np.arange(500))
    assert figure["value"] == pytest.approx(roc_auc_score(labels, scores), abs=1e-4)
    assert figure["low"] < figure["value"] < figure["high"]


def test_copies_within_a_group_do_not_narrow_the_interval():
    hits = RNG.random(50) < 0.5
    assert share(np.repeat(hits, 20), np.repeat(np.arange(50), 20)) == share(hits, np.arange(50))
