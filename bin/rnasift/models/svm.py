"""A support vector machine with a radial kernel, as plain arrays."""

from dataclasses import dataclass

import numpy as np

from rnasift.core.sequences import Array
from rnasift.models.estimators import Estimator

_ROWS = 256
_DECIMALS = 6  # a matrix product's last bits depend on the size of the batch


@dataclass(frozen=True)
class Svm(Estimator):
    """One output for each pair of classes, positive where the pair's first class wins."""

    low: Array  # features are scaled from this range to 0-1
    span: Array
    gamma: Array
    support: Array
    coefficients: Array  # support vectors x pairs
    intercepts: Array

    def predict(self, features: Array) -> Array:
        scaled, support = scale(features, self.low, self.span), self.support.astype(np.float64)
        norms = (support**2).sum(axis=1)
        decisions = np.empty((len(features), len(self.intercepts)))
        for first in range(0, len(features), _ROWS):
            rows = scaled[first : first + _ROWS]
            distances = (rows**2).sum(axis=1, keepdims=True) - 2 * rows @ support.T + norms
            decisions[first : first + _ROWS] = np.exp(-self.gamma * distances) @ self.coefficients + self.intercepts
        return decisions.round(_DECIMALS)


@dataclass(frozen=True)
class VotingSvm(Svm):
    """Log-odds for each class, from the pairs' votes. The margins break ties, as in scikit-learn."""

    sides: Array  # pairs x classes: 1 for the pair's first class, -1 for its second
    sharpness: Array  # log-odds for one vote
    bias: Array  # far below zero for a class that training never saw

    def predict(self, features: Array) -> Array:
        decisions = super().predict(features)[:, :, None] * self.sides
        margins = decisions.sum(axis=1)
        votes = (decisions > 0).sum(axis=1) + margins / (3 * (np.abs(margins) + 1))
        return np.asarray(self.sharpness * votes + self.bias)


def scale(features: Array, low: Array, span: Array) -> Array:
    """In single precision, so that support vectors can be stored at half the size with no loss."""
    return np.asarray(((features - low) / span).astype(np.float32), np.float64)
