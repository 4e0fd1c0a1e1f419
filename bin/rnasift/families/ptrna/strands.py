"""Scoring a record on the strand as given, or on the better of its two."""

import numpy as np
import polars as pl

from rnasift.core.sequences import Array
from rnasift.models.model import Model

REVERSE = "reverse_"  # leads the names of the reverse complement's features
EXAMINED = "examined"  # true where a strand has features: it is short enough, and the screen let it through
TOO_LONG = "too_long"  # true where a record is longer than any that the model examines


def strand_scores(model: Model, features: pl.DataFrame, prefix: str = "") -> Array:
    examined = features[prefix + EXAMINED].fill_null(False)
    matrix = features[[prefix + name for name in model.card.features]].filter(examined).to_numpy()
    scores = np.zeros(features.height)
    if len(matrix):
        scores[examined.to_numpy()] = model.score(matrix)
    return scores


def best_strand(model: Model, features: pl.DataFrame, strand: str) -> tuple[Array, Array]:
    """Each record's score, and whether its reverse complement gave it."""
    forward = strand_scores(model, features)
    reverse = strand_scores(model, features, REVERSE) if strand == "both" else forward
    return np.maximum(forward, reverse), reverse > forward


def of_strand(features: pl.DataFrame, names: list[str], is_reverse: pl.Series) -> pl.DataFrame:
    """These features of each record's own reading, or where `is_reverse` holds, of its reverse complement."""
    if not is_reverse.any():
        return features[names]
    return features.select(pl.when(is_reverse).then(REVERSE + name).otherwise(name).alias(name) for name in names)
