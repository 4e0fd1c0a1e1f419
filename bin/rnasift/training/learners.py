"""Fit with scikit-learn or CatBoost, and keep only the arrays that scoring needs."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from catboost import CatBoost
from sklearn.tree import DecisionTreeClassifier

from rnasift.core.sequences import Array
from rnasift.core.threads import thread_count
from rnasift.models.estimators import BoostedTrees, Forest

SEED = 0
_LEAF_GRID = 2.0**-16


def fit_catboost(
    features: Array, labels: Array, weights: Array | None = None, baseline: Array | None = None, **options: Any
) -> CatBoost:
    defaults = {
        "loss_function": "Logloss",
        "border_count": 32,
        "random_seed": SEED,
        "thread_count": thread_count(),
        "logging_level": "Silent",
        "allow_writing_files": False,
    }
    return CatBoost(defaults | options).fit(
        features.astype(np.float32), labels, sample_weight=weights, baseline=baseline
    )


def export_boosted(booster: CatBoost) -> BoostedTrees:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "booster.json")
        booster.save_model(str(path), format="json")
        dump = json.loads(path.read_text())
    scale, bias = dump["scale_and_bias"]
    trees = dump["oblivious_trees"]
    splits = [[(split["float_feature_index"], split["border"]) for split in tree["splits"] or []] for tree in trees]
    never = (0, np.inf)  # pads a tree that stopped short of the others' depth
    questions = {question: index for index, question in enumerate(sorted({never}.union(*splits)))}
    depth = max(1, *map(len, splits))
    leaves = np.zeros((len(trees), 2**depth, len(bias)))
    for padded, tree in zip(leaves, trees, strict=True):
        values = np.reshape(tree["leaf_values"], (-1, len(bias)))
        padded[: len(values)] = np.round(values * scale / _LEAF_GRID) * _LEAF_GRID
    return BoostedTrees(
        feature=np.array([feature for feature, _ in questions], np.int32),
        threshold=np.array([threshold for _, threshold in questions], np.float32),
        question=np.array([[questions[split] for split in [*tree, *[never] * depth][:depth]] for tree in splits]),
        leaves=leaves.astype(np.float32),
        bias=np.array(bias),
    )


def export_forest(estimators: Sequence[DecisionTreeClassifier]) -> Forest:
    trees = [estimator.tree_ for estimator in estimators]
    exact = np.concatenate([np.where(tree.feature < 0, tree.value[:, 0, 1], tree.threshold) for tree in trees])
    # Features are single precision, so a threshold that is rounded down splits them just as before.
    value = exact.astype(np.float32)
    value = np.where(value > exact, np.nextafter(value, np.float32(-np.inf)), value)
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    return Forest(
        roots=roots,
        feature=np.concatenate([tree.feature for tree in trees]).astype(np.int16),
        value=value,
        right=np.concatenate(
            [np.where(tree.feature < 0, 0, tree.children_right + root) for tree, root in zip(trees, roots, strict=True)]
        ).astype(np.int32),
    )
