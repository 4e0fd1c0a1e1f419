"""What the default recipe fits on one fold's training rows, for `ptrna` and for `ptrna_class`.

`matrix` has the shape (rows, features), and `labels` and `weights` have the shape (rows,).
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rnasift.core.sequences import Array
from rnasift.families.ptrna.columns import PTRNA_CLASSES
from rnasift.models.estimators import Estimator, sigmoid
from rnasift.models.network import Network
from rnasift.training.learners import SEED, export_boosted, fit_catboost
from rnasift.training.ptrna.classes import absent_class_bias
from rnasift.training.ptrna.descent import fit_network


@dataclass(frozen=True)
class _Steps:
    """How long a network learns: longer from more rows, up to a limit."""

    fewest: int
    rows_per_step: int
    most: int

    def for_rows(self, rows: int) -> int:
        return min(self.most, self.fewest + rows // self.rows_per_step)


_PTRNA_STEPS = _Steps(fewest=200, rows_per_step=30, most=4000)
_PTRNA_NETWORK: dict[str, Any] = {"dropout": 0.25, "decay": 1.5, "rate": 0.005}
_STEPS_PER_TREE = 6
_TREES: dict[str, Any] = {
    "depth": 6,
    "learning_rate": 0.08,
    "rsm": 0.25,
    "subsample": 0.6,
    "leaf_estimation_iterations": 1,
}
# Most negatives are easy, and a weighted sample of them teaches the trees as much.
_EASIEST_KEPT = 0.1  # the least chance that a negative is in the sample
_CHANCE_PER_PROBABILITY = 40  # so one to which the network gives 2.5% is always in it

_CLASS_STEPS = _Steps(fewest=100, rows_per_step=20, most=600)
_CLASS_WIDTHS = (48, 24)


def fit_ptrna_members(matrix: Array, labels: Array, weights: Array, features: list[str]) -> list[Estimator]:
    """A network and boosted trees. Labels are 1 for a ptRNA, and each member's one output is its log-odds."""
    steps = _PTRNA_STEPS.for_rows(len(labels))
    two_outputs = fit_network(matrix, labels, weights, features, classes=2, steps=steps, **_PTRNA_NETWORK)
    network = replace(two_outputs, weights3=np.diff(two_outputs.weights3), bias3=np.diff(two_outputs.bias3))

    probability = sigmoid(network.predict(matrix)[:, 0])
    chance = np.where(labels, 1, np.clip(_CHANCE_PER_PROBABILITY * probability, _EASIEST_KEPT, 1))
    kept = np.random.default_rng(SEED).random(len(labels)) < chance
    trees = steps // _STEPS_PER_TREE
    booster = fit_catboost(matrix[kept], labels[kept], (weights / chance)[kept], iterations=trees, **_TREES)
    return [network, export_boosted(booster)]


def fit_class_members(matrix: Array, labels: Array, weights: Array, features: list[str], seen: Array) -> list[Network]:
    """A network, from the rows of the mask `seen`. Labels index PTRNA_CLASSES, and rare classes are weighted up."""
    weights = weights / np.sqrt(np.bincount(labels, weights)[labels])
    steps = _CLASS_STEPS.for_rows(len(labels))
    network = fit_network(matrix[seen], labels[seen], weights[seen], features, len(PTRNA_CLASSES), _CLASS_WIDTHS, steps)
    return [replace(network, bias3=network.bias3 + absent_class_bias(labels))]
