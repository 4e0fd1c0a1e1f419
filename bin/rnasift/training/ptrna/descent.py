"""Fit a `Network` by gradient descent. scikit-learn's has no dropout, without which it learns families by heart."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from rnasift.core.sequences import Array
from rnasift.models.network import Network, ramps
from rnasift.training.learners import SEED

_BATCH = 256
# The quantiles between which a feature is cut into ramps. Likeness says little until it is far above chance.
_KNOTS = (0.005, 0.3, 0.75, 0.995)
_LIKENESS_KNOTS = (0.01, 0.25, 0.5, 0.75, 0.85, 0.92, 0.99)


def fit_network(
    features: Array,
    labels: Array,
    weights: Array,
    names: Sequence[str],
    classes: int,
    widths: tuple[int, int] = (96, 32),
    steps: int = 3000,
    dropout: float = 0.15,
    decay: float = 0.4,
    rate: float = 0.003,
    seed: int = SEED,
) -> Network:
    """Minimise the cross-entropy with AdamW, on batches drawn in proportion to the weights."""
    random = np.random.default_rng(seed)
    draws = random.choice(len(labels), (steps, _BATCH), p=weights / weights.sum())
    feature, low, high = _choose_ramps(features[draws[:40].ravel()], names)
    inputs = np.ascontiguousarray(ramps(features, feature, low, high))
    centre = inputs[draws[:40].ravel()].mean(axis=0)
    inputs -= centre
    parameters: list[Array] = []
    for size, next_size in pairwise((len(feature), *widths, classes)):
        parameters += [random.normal(0, size**-0.5, (size, next_size)).astype(np.float32), np.zeros(next_size, "f")]
    means, squares = ([np.zeros_like(array) for array in parameters] for _ in range(2))
    masks = (random.random((8 * _BATCH, features.shape[1])) >= dropout)[:, feature] / np.float32(1 - dropout)
    masks = np.ascontiguousarray(masks)

    for step, rows in enumerate(draws, 1):
        first = random.integers(len(masks) - _BATCH)
        gradients = _gradients(parameters, inputs[rows] * masks[first : first + _BATCH], labels[rows])
        pace = rate * min(step / 100, 1) * (1 - step / (steps + 1))
        for array, gradient, mean, square in zip(parameters, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient + 1e-14 - square)
            array *= 1 - pace * decay
            array -= pace * mean / np.sqrt(square)
    parameters[1] -= centre @ parameters[0]
    parameters[0] = parameters[0].astype(np.float16)  # nearly all of the file
    return Network(feature, low, high, *parameters)


def _gradients(parameters: list[Array], inputs: Array, labels: Array) -> list[Array]:
    layers = [inputs]
    for weights, bias in (parameters[0:2], parameters[2:4]):
        layers.append(np.maximum(layers[-1] @ weights + bias, 0))
    log_odds = layers[-1] @ parameters[4] + parameters[5]
    error = np.exp(log_odds - log_odds.max(axis=1, keepdims=True)) + 1e-9  # tiny numbers make processors crawl
    error /= error.sum(axis=1, keepdims=True)
    error[np.arange(len(labels)), labels] -= 1
    error /= len(labels)
    gradients: list[Array] = []
    for depth in (2, 1, 0):
        gradients[:0] = layers[depth].T @ error, error.sum(axis=0)
        if depth:
            error = (error @ parameters[2 * depth].T) * (layers[depth] > 0)
    return gradients


def _choose_ramps(sample: Array, names: Sequence[str]) -> tuple[Array, Array, Array]:
    chosen = []
    for index, (name, values) in enumerate(zip(names, sample.T, strict=True)):
        if name.startswith("base_"):
            knots = np.arange(4.0)
        else:
            levels = _LIKENESS_KNOTS if name.startswith("like_") else _KNOTS
            knots = np.unique(np.quantile(values, levels).astype(np.float32))
        chosen += [(index, low, high) for low, high in pairwise(knots)]
    feature, low, high = np.array(chosen).T
    return feature.astype(np.int32), low.astype(np.float32), high.astype(np.float32)
