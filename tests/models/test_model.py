import numpy as np
import pytest
from scipy.stats import percentileofscore

from rnasift.models.model import Card, Model, fractile

CARD = Card("cp_pcg", "test", "", "", [], [])


def test_a_fractile_equals_scipys_percentile():
    reference, outputs = np.array([0, 1, 1, 1, 2, 5]), np.array([-1, 0, 1, 3, 9])
    assert fractile(outputs, reference) == pytest.approx(percentileofscore(reference, outputs, "mean") / 100)


def test_the_false_positive_rate_counts_ties_and_is_never_zero():
    model = Model(CARD, [], negatives=np.array([0.1, 0.5, 0.5, 0.8]), positives=np.array([0.5, 0.9]))
    assert model.fpr(np.array([0, 0.5, 0.6, 1])) == pytest.approx([1, 0.8, 0.4, 0.2], abs=2e-6)
    assert model.sensitivity(0.25) == 0.5
