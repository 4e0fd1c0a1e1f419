"""Held-out figures, with intervals that resample whole genes or clusters."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_curve, roc_curve

from rnasift.core.sequences import Array
from rnasift.models.evaluation import Evaluation, Figure

_RESAMPLES = 200
_CURVE_POINTS = 60


def with_interval(statistic: Callable[[Array], float], groups: Array) -> Figure:
    """A statistic of weighted records, with its bootstrap interval over groups."""
    _, members = np.unique(groups, return_inverse=True)
    count = members.max() + 1
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), _RESAMPLES)
    low, high = np.nanquantile([statistic(draw[members]) for draw in draws], [0.025, 0.975])
    return Figure(value=round(statistic(np.ones(len(groups))), 4), low=round(low, 4), high=round(high, 4))


def auc(labels: Array, scores: Array, groups: Array) -> Figure:
    ranks = np.unique(scores, return_inverse=True)[1]  # sorted once, for all resamples

    def weighted(weights: Array) -> float:
        positives = np.bincount(ranks, weights * labels)
        negatives = np.bincount(ranks, weights) - positives
        pairs = positives.sum() * negatives.sum()
        return float(positives @ (negatives.cumsum() - negatives / 2) / pairs) if pairs else np.nan

    return with_interval(weighted, groups)


def share(hits: Array, groups: Array) -> Figure:
    return with_interval(lambda weights: float(np.average(hits, weights=weights)), groups)


def curves(labels: Array, scores: Array, stated_fprs: Array, call_fpr: float) -> Evaluation:
    """The plots of a two-class model, and its confusion matrix at the rate at which calls are made."""
    labels = labels.astype(bool)
    false_rate, true_rate, _ = roc_curve(labels, scores)
    precision, recall, _ = precision_recall_curve(labels, scores)
    called = stated_fprs <= call_fpr
    return Evaluation(
        counts={"positives": int(labels.sum()), "negatives": int((~labels).sum())},
        roc=_thin(false_rate, true_rate),
        precision_recall=_thin(recall[::-1], precision[::-1]),
        calibration=[
            [rate, round(float(np.mean(stated_fprs[~labels] <= rate)), 5)]
            for rate in (0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
        ],
        confusion={
            name: {"positive": int((called & truth).sum()), "negative": int((~called & truth).sum())}
            for name, truth in (("positive", labels), ("negative", ~labels))
        },
    )


def _thin(xs: Array, ys: Array) -> Any:
    kept = np.unique(np.linspace(0, len(xs) - 1, _CURVE_POINTS).astype(int))
    return np.column_stack([xs[kept], ys[kept]]).round(4).tolist()
