"""Fit scikit-learn's one-layer networks on standardised features, and keep only the arrays that scoring needs."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from rnasift.core.sequences import Array
from rnasift.models.network import Network

_REACH = 5  # standard deviations, at which a feature is clipped


@dataclass(frozen=True)
class Scale:
    mean: Array
    deviation: Array
    emphasis: Array  # under weight decay, an input that is scaled up is trusted more

    @classmethod
    def of(cls, matrix: Array, emphasis: Array) -> "Scale":
        return cls(matrix.mean(axis=0, dtype=float), matrix.std(axis=0, dtype=float).clip(1e-3), emphasis)

    def __call__(self, matrix: Array) -> Array:
        return np.asarray(((matrix - self.mean) / self.deviation).clip(-_REACH, _REACH) * self.emphasis, np.float32)


def fit_quietly(network: Any, inputs: Array, targets: Array, weights: Array | None = None) -> Any:
    """A fixed, small number of epochs is part of the regularisation, so not converging is no news."""
    network.batch_size = min(200, len(inputs))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return network.fit(inputs, targets, sample_weight=weights)


def export_network(network: Any, scale: Scale) -> Network:
    """Inputs beyond those of the scale keep their rows of weights as they are."""
    (first, last), (first_bias, last_bias) = network.coefs_, network.intercepts_
    first = first.astype(np.float32)
    first[: len(scale.mean)] *= _REACH * scale.emphasis[:, None]
    return Network(
        feature=np.arange(len(scale.mean), dtype=np.int16),
        low=(scale.mean - _REACH * scale.deviation).astype(np.float32),
        high=(scale.mean + _REACH * scale.deviation).astype(np.float32),
        weights1=first,
        bias1=first_bias,
        weights2=np.eye(len(first_bias), dtype=np.float32),  # rectifying twice changes nothing
        bias2=np.zeros_like(first_bias),
        weights3=last,
        bias3=last_bias,
    )
