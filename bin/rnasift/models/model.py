"""One variant of one classifier: a cross-validation ensemble, and what its scores mean on held-out records."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import polars as pl

from rnasift.core.sequences import Array
from rnasift.models import network, svm  # noqa: F401 (model files name their estimators, which must be known by then)
from rnasift.models.archive import Archive
from rnasift.models.estimators import Estimator

DECIMALS = 4


@dataclass
class Card:
    """What a model is for, what it needs, what it learned from and how well it did."""

    classifier: str
    variant: str
    question: str
    negatives: str  # what its false-positive rates refer to, and what that leaves out
    groups: list[str]
    features: list[str]
    kinds: list[str] = field(default_factory=lambda: ["linear", "circle"])
    evidence: str = "sequence"
    verdict: str = ""  # held-out accuracy in plain words
    metrics: dict[str, Any] = field(default_factory=dict)
    data_checksums: dict[str, str] = field(default_factory=dict)


@dataclass
class Model:
    card: Card
    members: list[Estimator]
    validation: list[Array] = field(default_factory=list)  # each member's sorted outputs on its validation fold
    # Sorted scores of records that the scoring members did not train on.
    negatives: Array = field(default_factory=lambda: np.empty(0))
    positives: Array = field(default_factory=lambda: np.empty(0))

    def matrix(self, features: pl.DataFrame) -> Array:
        return features[self.card.features].to_numpy()

    def score(self, matrix: Array) -> Array:
        """The members' mean fractile, from 0 to 1."""
        fractiles = [
            fractile(member.predict(matrix)[:, 0], reference)
            for member, reference in zip(self.members, self.validation, strict=True)
        ]
        return np.asarray(sum(fractiles) / len(fractiles)).round(DECIMALS)

    def fpr(self, scores: Array) -> Array:
        """The share of held-out negatives that reach each score. The record counts as one more, so it is never 0."""
        reaching = len(self.negatives) - np.searchsorted(self.negatives, scores, side="left")
        return np.asarray(np.ceil((reaching + 1) / (len(self.negatives) + 1) * 1e6) / 1e6)

    @property
    def lowest_fpr(self) -> float:
        return float(self.fpr(np.ones(1))[0])

    def sensitivity(self, fpr: float) -> float:
        """The share of held-out positives that are called at this false-positive rate."""
        return float(np.mean(self.fpr(self.positives) <= fpr))

    def to_archive(self) -> Archive:
        archive = Archive(
            {"card": asdict(self.card), "members": len(self.members)},
            {"negatives": self.negatives, "positives": self.positives},
        )
        archive.arrays.update({f"validation{index}": outputs for index, outputs in enumerate(self.validation)})
        for index, member in enumerate(self.members):
            archive.add(f"member{index}", member.to_archive())
        return archive

    @classmethod
    def from_archive(cls, archive: Archive) -> "Model":
        indices, arrays = range(archive.header["members"]), archive.arrays
        return cls(
            Card(**archive.header["card"]),
            [Estimator.from_archive(archive.part(f"member{index}")) for index in indices],
            [arrays[key] for index in indices if (key := f"validation{index}") in arrays],
            arrays["negatives"],
            arrays["positives"],
        )


def fractile(outputs: Array, reference: Array) -> Array:
    """The share of the sorted reference below each output, with ties counted half."""
    ranks = np.searchsorted(reference, outputs, side="left") + np.searchsorted(reference, outputs, side="right")
    return np.asarray(ranks / (2 * len(reference)))
