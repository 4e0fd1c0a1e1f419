"""Cross-validation ensembles, and false-positive rates that hold for every kind of negative and for either strand."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from rnasift.core.sequences import Array
from rnasift.models.estimators import Estimator
from rnasift.models.model import DECIMALS, Card, Model, fractile
from rnasift.training.ptrna.dataset import ANTISENSE, IS_POSITIVE

FOLDS = 5
_SMALLEST_POOL = 500  # negatives of one kind, for their own rate to be worth knowing
_MOST_NEGATIVES = 20_000


def cross_validate(
    card: Card, rows: pl.DataFrame, matrix: Array, fit: Callable[[Array], Sequence[Estimator]]
) -> list[Model]:
    """The `forward` and `both` variants of `ptrna`. `fit` is given a mask of the rows that it may learn from.

    Rows have a `fold`; `examined`; `typical`, for those against which scores are fractiles; and a `pool`, which names
    the kind of each negative that calibrates.
    """
    folds, typical, examined = (rows[name].to_numpy() for name in ("fold", "typical", "examined"))
    members: list[Estimator] = []
    validation = []
    scores = np.zeros(rows.height)
    for fold in np.unique(folds[typical]):
        held_out, fitted = folds == fold, fit(folds != fold)
        for member in fitted:
            outputs = member.predict(matrix[held_out])[:, 0]
            validation.append(np.sort(outputs[typical[held_out]]))
            scores[held_out] += fractile(outputs, validation[-1]) / len(fitted)
        members += fitted
    scored = rows.select("class", "form", "origin", "typical", "pool").with_columns(
        score=(scores * examined).round(DECIMALS)
    )
    either = with_reverse_score(scored).with_columns(score=pl.max_horizontal("score", "reverse"))
    return [
        Model(card, members, validation, _strictest(scored), _positives(scored)),
        Model(replace(card, variant="both"), [], [], _strictest(either.drop_nulls("reverse")), _positives(either)),
    ]


def with_reverse_score(scored: pl.DataFrame) -> pl.DataFrame:
    """Add `reverse`: the score of each record's antisense copy, where it has one."""
    reverse = scored.filter(form=ANTISENSE).select("origin", reverse="score")
    return scored.join(reverse, on="origin", how="left", maintain_order="left")


def _positives(scored: pl.DataFrame) -> Array:
    return np.sort(scored.filter(IS_POSITIVE, "typical")["score"].to_numpy())


def _strictest(scored: pl.DataFrame) -> Array:
    """Sorted scores that reach each level as often as the most troublesome kind of negative does."""
    negatives = scored.drop_nulls("pool")
    pools = [pool["score"] for pool in negatives.partition_by("pool") if pool.height >= _SMALLEST_POOL]
    pools = pools or [negatives["score"]]
    size = min(_MOST_NEGATIVES, *map(len, pools))
    levels = np.arange(1, size + 1) / size
    return np.asarray(np.max([np.quantile(pool, levels, method="inverted_cdf") for pool in pools], axis=0))
