"""A small feed-forward network, as plain arrays."""

from dataclasses import dataclass

import numpy as np

from rnasift.core.sequences import Array
from rnasift.models.estimators import Estimator

_ROWS = 128  # so that the inputs stay in the processor's cache
_DECIMALS = 6  # a matrix product's last bits depend on the size of the batch


@dataclass(frozen=True)
class Network(Estimator):
    """Two rectified hidden layers. The outputs are log-odds."""

    # Each input is one feature, clipped to a range that is then scaled to -1..1. Inputs with narrow ranges are steps,
    # which is how a base code, or a threshold that matters, reaches the network.
    feature: Array
    low: Array
    high: Array
    weights1: Array
    bias1: Array
    weights2: Array
    bias2: Array
    weights3: Array
    bias3: Array

    def predict(self, features: Array) -> Array:
        outputs = np.empty((len(features), len(self.bias3)))
        first_weights = self.weights1.astype(np.float64)
        for first in range(0, len(features), _ROWS):
            inputs = ramps(features[first : first + _ROWS], self.feature, self.low, self.high).astype(np.float64)
            hidden = np.maximum(inputs @ first_weights + self.bias1, 0)
            hidden = np.maximum(hidden @ self.weights2 + self.bias2, 0)
            outputs[first : first + _ROWS] = hidden @ self.weights3 + self.bias3
        return outputs.round(_DECIMALS)


def ramps(features: Array, feature: Array, low: Array, high: Array) -> Array:
    inputs: Array = features.astype(np.float32, copy=False)[:, feature]
    inputs -= (low + high) / 2
    inputs *= 2 / (high - low)
    return np.clip(inputs, -1, 1, out=inputs)
