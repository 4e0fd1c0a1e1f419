"""Training of `ptrna` and `ptrna_class`."""

from collections.abc import Collection

import polars as pl

from rnasift.training.contract import Trained
from rnasift.training.ptrna.dataset import build_dataset
from rnasift.training.ptrna.default import fit_default
from rnasift.training.ptrna.paper import fit_paper

__all__ = ["build_dataset", "fit"]


def fit(records: pl.DataFrame, features: pl.DataFrame, recipe: str, classifiers: Collection[str]) -> Trained:
    """`ptrna` is always trained, since a class is given only to what it calls."""
    features = features.drop("family", "sample", "id", "examined", "too_long", "mfe", "structure", strict=False)
    return (fit_paper if recipe == "paper" else fit_default)(records, features, "ptrna_class" in classifiers)
