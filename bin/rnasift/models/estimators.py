"""Fitted estimators as plain arrays.

Training libraries take seconds to import and their files age badly, so scoring uses neither. Every estimator maps
a matrix with one row for each record to a matrix with one column for each output.
"""

from dataclasses import dataclass, fields
from typing import ClassVar

import numpy as np

from rnasift.core.sequences import Array
from rnasift.models.archive import Archive

_ROWS = 4096
_CELLS = 2**16  # of a trees-by-records working array, so that it stays in the processor's cache


@dataclass(frozen=True)
class Estimator:
    """A subclass's fields are its arrays. Its name is written into model files, and so never changes."""

    kinds: ClassVar[dict[str, type["Estimator"]]] = {}

    def __init_subclass__(cls) -> None:
        Estimator.kinds[cls.__name__] = cls

    def predict(self, features: Array) -> Array:
        raise NotImplementedError

    def to_archive(self) -> Archive:
        arrays = {field.name: np.asarray(getattr(self, field.name)) for field in fields(self)}
        return Archive({"estimator": type(self).__name__}, arrays)

    @staticmethod
    def from_archive(archive: Archive) -> "Estimator":
        return Estimator.kinds[archive.header["estimator"]](**archive.arrays)


@dataclass(frozen=True)
class BoostedTrees(Estimator):
    """Symmetric trees: each level asks one question of every record, so the answers spell the leaf's index."""

    feature: Array  # for each distinct question, in ascending order
    threshold: Array
    question: Array  # trees x levels
    leaves: Array  # trees x 2**levels x outputs, in log-odds
    bias: Array

    def predict(self, features: Array) -> Array:
        total = np.empty((len(features), self.leaves.shape[2]))
        for first in range(0, len(features), _ROWS):
            total[first : first + _ROWS] = self._sum_leaves(features[first : first + _ROWS]).T
        return np.asarray(total + self.bias)

    def _sum_leaves(self, features: Array) -> Array:
        columns = np.ascontiguousarray(features.T, dtype=np.float32)
        answers = np.empty((len(self.feature), len(features)), np.uint8)
        for feature, first, count in zip(*np.unique(self.feature, return_index=True, return_counts=True), strict=True):
            asked = slice(first, first + count)
            np.greater(columns[feature], self.threshold[asked, None], out=answers[asked].view(bool))
        trees, width, outputs = self.leaves.shape
        total = np.zeros((outputs, len(features)))
        step = int(np.clip(_CELLS // len(features), 1, 2**16 // width))
        for first in range(0, trees, step):
            questions = self.question[first : first + step]
            leaf = answers[questions[:, -1]]
            for level in questions.T[-2::-1]:
                leaf += leaf
                leaf += answers[level]
            places = (leaf + np.arange(0, len(questions) * width, width, dtype=np.uint16)[:, None]).astype(np.intp)
            for output in range(outputs):
                # Leaves lie on a binary grid, so their sum is exact and the same in a batch of any size.
                total[output] += self.leaves[first : first + step, :, output].ravel().take(places, mode="wrap").sum(0)
        return total


@dataclass(frozen=True)
class Forest(Estimator):
    """A two-class random forest, with the nodes of all trees end to end. Its output is the mean vote."""

    roots: Array
    feature: Array  # negative at a leaf
    value: Array  # a split's threshold, or a leaf's share of positives
    right: Array  # the left child is the next node

    def predict(self, features: Array) -> Array:
        votes = np.empty((len(features), 1))
        step = max(1, _CELLS // len(self.roots))
        for first in range(0, len(features), step):
            votes[first : first + step, 0] = self._leaves(features[first : first + step]).mean(axis=1, dtype=float)
        return votes

    def _leaves(self, features: Array) -> Array:
        flat = features.astype(np.float32).ravel()
        nodes = np.tile(self.roots, len(features))
        offsets = np.repeat(np.arange(len(features)) * features.shape[1], len(self.roots))
        walking = np.flatnonzero(self.feature[nodes] >= 0)
        while len(walking):
            here = nodes[walking]
            goes_left = flat[offsets[walking] + self.feature[here]] <= self.value[here]
            nodes[walking] = here = np.where(goes_left, here + 1, self.right[here])
            walking = walking[self.feature[here] >= 0]
        return np.asarray(self.value[nodes]).reshape(len(features), -1)


def sigmoid(log_odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))
