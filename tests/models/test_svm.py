import numpy as np
import pytest

from rnasift.models.archive import Archive
from rnasift.models.estimators import Estimator
from rnasift.models.svm import scale
from rnasift.training.ptrna.paper import fit_svm, fit_voting_svm

OPTIONS = {"C": 4.0, "gamma": 0.5}


def saved_and_loaded(estimator, folder):
    estimator.to_archive().save(folder / "svm.npz")
    return Estimator.from_archive(Archive.load(folder / "svm.npz"))


def overlapping_classes(classes):
    random = np.random.default_rng(0)
    labels = random.choice(classes, 600)
    return (random.normal(size=(600, 8)) + np.eye(8)[labels]) * np.arange(1, 9), labels


def test_two_classes_score_as_in_scikit_learn(tmp_path):
    matrix, labels = overlapping_classes([0, 1])
    machine, svm = fit_svm(matrix[:300], labels[:300], OPTIONS)
    expected = machine.decision_function(scale(matrix, svm.low, svm.span))
    np.testing.assert_allclose(saved_and_loaded(svm, tmp_path).predict(matrix)[:, 0], expected, atol=1e-6)


@pytest.mark.parametrize("classes", [[0, 1, 2, 3, 4, 5], [0, 2, 5], [1, 4]])
def test_votes_name_the_class_that_scikit_learn_does(tmp_path, classes):
    matrix, labels = overlapping_classes(classes)
    machine, svm = fit_svm(matrix[:300], labels[:300], OPTIONS)
    votes = saved_and_loaded(fit_voting_svm(matrix[:300], labels[:300], OPTIONS), tmp_path).predict(matrix)
    assert votes.argmax(axis=1).tolist() == machine.predict(scale(matrix, svm.low, svm.span)).tolist()


def test_a_single_class_is_always_named():
    matrix, labels = overlapping_classes([3])
    assert set(fit_voting_svm(matrix, labels, OPTIONS).predict(matrix).argmax(axis=1)) == {3}
