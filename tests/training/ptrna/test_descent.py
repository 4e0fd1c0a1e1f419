from itertools import pairwise

import numpy as np
import pytest
from scipy.special import log_softmax

from rnasift.training.ptrna.descent import _gradients, fit_network


def test_learns_an_interaction_and_ignores_rows_without_weight():
    matrix = np.random.default_rng(0).normal(size=(4000, 2))
    truth = (matrix[:, 0] * matrix[:, 1] > 0).astype(int)
    is_sound = np.arange(4000) < 1500
    network = fit_network(matrix, np.where(is_sound, truth, 1 - truth), is_sound * 1.0, ["x", "y"], 2, steps=500)
    assert np.mean(network.predict(matrix[1500:]).argmax(axis=1) == truth[1500:]) > 0.9


def cross_entropy(parameters, inputs, labels):
    weights1, bias1, weights2, bias2, weights3, bias3 = parameters
    hidden = np.maximum(np.maximum(inputs @ weights1 + bias1, 0) @ weights2 + bias2, 0)
    return -log_softmax(hidden @ weights3 + bias3, axis=1)[np.arange(len(labels)), labels].mean()


@pytest.mark.parametrize("classes", [2, 6])
def test_gradients_equal_finite_differences(classes):
    random, step = np.random.default_rng(0), 1e-6
    inputs, labels = random.normal(size=(40, 5)), random.integers(classes, size=40)
    layers = pairwise((5, 7, 4, classes))
    parameters = [random.normal(0, 0.5, shape) for size, width in layers for shape in ((size, width), width)]
    for array, gradient in zip(parameters, _gradients(parameters, inputs, labels), strict=True):
        slopes = np.zeros_like(array)
        for index, value in np.ndenumerate(array.copy()):
            for sign in (1, -1):
                array[index] = value + sign * step
                slopes[index] += sign * cross_entropy(parameters, inputs, labels) / (2 * step)
            array[index] = value
        assert slopes.any()
        assert gradient == pytest.approx(slopes, abs=1e-7)
