import numpy as np

from rnasift.training.ptrna.descent import fit_network


def test_learns_an_interaction_and_ignores_rows_without_weight():
    matrix = np.random.default_rng(0).normal(size=(4000, 2))
    truth = (matrix[:, 0] * matrix[:, 1] > 0).astype(int)
    is_sound = np.arange(4000) < 1500
    network = fit_network(matrix, np.where(is_sound, truth, 1 - truth), is_sound * 1.0, ["x", "y"], 2, steps=500)
    assert np.mean(network.predict(matrix[1500:]).argmax(axis=1) == truth[1500:]) > 0.9
