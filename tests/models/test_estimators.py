import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.neural_network import MLPRegressor

from rnasift.models.archive import Archive
from rnasift.models.estimators import Estimator
from rnasift.training.learners import export_boosted, export_forest, fit_catboost
from rnasift.training.networks import Scale, export_network, fit_quietly

RNG = np.random.default_rng(0)
MATRIX = RNG.normal(size=(6000, 8)).astype(np.float32)
LABELS = (MATRIX[:, 0] * MATRIX[:, 1] + RNG.normal(size=6000) > 0).astype(int)
TRAIN = slice(500)


def saved(estimator, folder):
    estimator.to_archive().save(folder / "model.npz")
    return Estimator.from_archive(Archive.load(folder / "model.npz"))


def test_a_saved_forest_equals_scikit_learn(tmp_path):
    forest = RandomForestClassifier(30, random_state=0).fit(MATRIX[TRAIN], LABELS[TRAIN])
    votes = saved(export_forest(forest.estimators_), tmp_path).predict(MATRIX)[:, 0]
    np.testing.assert_allclose(votes, forest.predict_proba(MATRIX)[:, 1], atol=1e-12)


@pytest.mark.parametrize(("loss", "labels"), [("Logloss", LABELS), ("MultiClass", LABELS + (MATRIX[:, 2] > 1))])
def test_saved_boosted_trees_equal_catboost_in_a_batch_of_any_size(tmp_path, loss, labels):
    booster = fit_catboost(MATRIX[TRAIN], labels[TRAIN], iterations=50, depth=5, loss_function=loss)
    trees = saved(export_boosted(booster), tmp_path)
    together = trees.predict(MATRIX)
    np.testing.assert_allclose(together, booster.predict(MATRIX).reshape(len(MATRIX), -1), atol=5e-4)
    np.testing.assert_array_equal(trees.predict(MATRIX[-1:]), together[-1:])


def test_a_saved_network_equals_scikit_learn(tmp_path):
    scale = Scale.of(MATRIX * 0.5, np.arange(1, 9))
    network = fit_quietly(MLPRegressor(hidden_layer_sizes=(8,), max_iter=3, random_state=0), scale(MATRIX), LABELS)
    outputs = saved(export_network(network, scale), tmp_path).predict(MATRIX)[:, 0]
    np.testing.assert_allclose(outputs, network.predict(scale(MATRIX)), atol=1e-4)
