"""What a family's training module provides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import polars as pl

from rnasift.models.archive import Archive
from rnasift.models.evaluation import Evaluation
from rnasift.models.model import Model


class Savable(Protocol):
    def to_archive(self) -> Archive: ...


@dataclass
class Trained:
    """One family's part of a model set."""

    learned: Savable  # the feature file
    models: list[Model]
    evaluations: list[Evaluation]


class Trainer(Protocol):
    def build_dataset(self, labels: Any, recipe: str) -> tuple[pl.DataFrame, Savable]:
        """Labelled records, and a feature file that asks for every group that learns nothing."""

    def fit(
        self, records: pl.DataFrame, features: pl.DataFrame, recipe: str, classifiers: Sequence[str]
    ) -> Trained: ...
