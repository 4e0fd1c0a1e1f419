"""The default recipe: networks and boosted trees on boxes, stems, composition and likeness to known families.

A model that has only seen RNAs whose relatives are in the sketch learns to trust likeness alone. So each RNA is
shown twice: with its own cluster left out of the sketch, and with its whole clan hidden, as a new family would be.
"""

import logging
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from rnasift.features.ptrna import group_features
from rnasift.features.ptrna_screen import passes_screens
from rnasift.models.archive import Archive
from rnasift.models.estimators import Estimator, sigmoid
from rnasift.models.model import Card, Model
from rnasift.models.network import Network
from rnasift.sequences import Array
from rnasift.settings import PTRNA_CLASSES
from rnasift.training.contract import Trained
from rnasift.training.learners import SEED, export_boosted, fit_catboost
from rnasift.training.ptrna.background import BACKGROUND
from rnasift.training.ptrna.classes import (
    absent_class_bias,
    class_labels,
    conclude_classes,
    evaluate_classes,
    fit_classes,
)
from rnasift.training.ptrna.dataset import ANTISENSE, FLANKED, IS_POSITIVE, LONGEST, MUTATED, WHOLE
from rnasift.training.ptrna.descent import fit_network
from rnasift.training.ptrna.ensembles import FOLDS, cross_validate
from rnasift.training.ptrna.evaluation import IS_USUAL_PIECE, conclude_ptrna, evaluate_ptrna
from rnasift.training.ptrna.labelled import IS_DIVERSE, IS_PTRNA, RRNA, TRAIN, deal
from rnasift.training.ptrna.sketching import HANDS, guide_weights, learn_sketches

_IS_WHOLE = pl.col("form") == WHOLE
_IS_SCORED = pl.col("length") <= LONGEST["default"]
_IS_BACKGROUND = pl.col("class") == BACKGROUND
_CLUSTER_MEMBERS = 4  # of a ptRNA's cluster that are learned from; a negative's cluster gives one
_CLASS_FEATURES = (
    "bases",
    "gc",
    "mature_cd",
    "mature_haca",
    "four_boxes",
    "end_to_end_stem",
    "fold_stability_per_base",
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Fitted:
    learned: Archive
    rows: pl.DataFrame  # what was learned from, with every feature
    variants: list[Model]
    classes: Model | None


def fit_default(records: pl.DataFrame, features: pl.DataFrame, with_classes: bool) -> Trained:
    """Fit on the training split and test on the rest, then fit the same recipe on everything."""
    rows = records.select("sequence", "length", "class", "family", "clan", "cluster", "split", "form", "origin")
    rows = rows.hstack(features).with_columns(
        representative=_IS_WHOLE & pl.struct("cluster", "form").is_first_distinct()
    )
    log.info("ptRNA: fitting on the training split")
    tested = _fit(rows.filter(split=TRAIN), features.columns, with_classes)
    test = rows.filter(_IS_SCORED, pl.col("split") != TRAIN)
    test = test.hstack(group_features(test, tested.learned, ["rrna_guides", "families"]))
    test = test.with_columns(examined=passes_screens(test, tested.learned))
    train = tested.rows.filter("natural")
    evaluations = [evaluate_ptrna(tested.variants, train, test)]
    if tested.classes:
        evaluations.append(evaluate_classes(tested.classes, tested.rows.filter(~pl.col("hidden")), test))
    del tested, train, test

    log.info("ptRNA: fitting on all labelled RNAs")
    final = _fit(rows, features.columns, with_classes)
    conclude_ptrna(final.variants, evaluations[0])
    for variant in final.variants:
        final.learned.add(variant.card.variant, variant.to_archive())
    if final.classes:
        conclude_classes(final.classes, evaluations[1])
    return Trained(final.learned, [*final.variants, *filter(None, [final.classes])], evaluations)


def _fit(rows: pl.DataFrame, features: list[str], with_classes: bool) -> _Fitted:
    rrnas = rows.filter(_IS_WHOLE, pl.col("class") == RRNA)
    rows = _with_folds(rows.filter(_IS_SCORED))
    views = _views(rows)
    sketches = learn_sketches(rows.filter(_IS_WHOLE), views, rows.filter(_IS_BACKGROUND))
    learned, groups = sketches.learned, ["composition", "sno_boxes", "rrna_guides", "families"]
    learned.header |= {"groups": groups, "longest": LONGEST["default"]}
    learned.add("rrna_guides", Archive(arrays={"weights": guide_weights(rrnas)}))
    computed = group_features(views, learned, ["rrna_guides"]).hstack(sketches.likeness)
    views = views.drop("sequence").hstack(computed).with_columns(examined=sketches.passed)
    features = features + computed.columns

    negatives = (
        "Whichever is called most: other RNAs (a third of new families), or 60-300 nt pieces of mRNA, lncRNA or "
        "genome. That leaves out ptRNA pseudogenes, many of which are called."
        if views.select(IS_USUAL_PIECE.any()).item()
        else "The labelled RNAs of other classes. That leaves out pieces of transcripts and genome."
    )
    card = Card("ptrna", "forward", "Is this a ptRNA?", negatives, groups, features)
    matrix = views.select(pl.col(features).cast(pl.Float32)).to_numpy(order="c")
    labels, weights = (views.select(column).to_series().to_numpy() for column in (IS_POSITIVE, _weight()))

    def fit(seen: Array) -> list[Estimator]:
        seen = seen & (weights > 0)
        return _fit_members(matrix[seen], labels[seen].astype(int), weights[seen], features)

    variants = cross_validate(card, views, matrix, fit)
    return _Fitted(learned, views, variants, _fit_six_classes(views, groups, features) if with_classes else None)


def _with_folds(rows: pl.DataFrame) -> pl.DataFrame:
    """A third of a diverse class's clans are `novel`: each is held out whole. Other clans are held out by cluster."""
    third = deal(rows, "clan", 3 * FOLDS)
    rows = rows.with_columns(diverse=IS_DIVERSE & ~_IS_BACKGROUND).with_columns(
        novel=pl.col("diverse") & (third < FOLDS), hand=deal(rows, "cluster", HANDS)
    )
    fold = pl.when("novel").then(third).otherwise(deal(rows, "cluster", FOLDS, SEED + 1))
    return rows.with_columns(
        fold=fold,
        cluster_size=pl.len().over("cluster", "form"),
        member=pl.int_range(pl.len()).over("cluster", "form"),
        family_size=pl.col("cluster").n_unique().over("family"),
    ).with_columns(pl.col("fold").first().over("cluster"))


def _views(rows: pl.DataFrame) -> pl.DataFrame:
    """Each record in its `natural` view, which is how it is validated, and some in the other view too."""
    rows = rows.filter(_IS_BACKGROUND | (pl.col("member") < pl.when(IS_PTRNA).then(_CLUSTER_MEMBERS).otherwise(1)))
    twice = rows.filter(pl.col("diverse"), _IS_WHOLE | IS_POSITIVE)
    views = pl.concat(
        [rows.with_columns(hidden="novel", natural=True), twice.with_columns(hidden=~pl.col("novel"), natural=False)]
    )
    typical = pl.col("natural") & pl.col("representative")
    pool = pl.when(typical, ~IS_PTRNA).then(pl.lit("RNAs")).when(IS_USUAL_PIECE).then("form")
    return views.filter((pl.col("form") != MUTATED) | pl.col("hidden")).with_columns(typical=typical, pool=pool)


def _weight() -> pl.Expr:
    """Chosen by cross-validation. Most of the weight goes to what is hard: new families, of either label."""
    hidden, form = pl.col("hidden"), pl.col("form")
    # Cut short, an RNA of a new family has lost the boxes that it could be known by.
    as_new = form.replace_strict({WHOLE: 1.0, MUTATED: 1.0, FLANKED: 0.25}, default=0.0)
    as_known = form.replace_strict({WHOLE: 0.7, MUTATED: 0.0}, default=0.4)
    positive = pl.when(hidden).then(as_new * (pl.col("family_size") / 10) ** -0.2).otherwise(as_known)
    return (
        pl.when(IS_POSITIVE)
        .then(positive / pl.col("cluster_size").clip(upper_bound=_CLUSTER_MEMBERS))
        .when(form == ANTISENSE)
        .then(pl.when(IS_PTRNA).then(0.4).otherwise(0.12))
        .when(_IS_BACKGROUND)
        .then(0.35)
        .when(_IS_WHOLE & hidden)
        .then(1.0)
        .otherwise(0.7)
    )


def _fit_members(matrix: Array, labels: Array, weights: Array, features: list[str]) -> list[Estimator]:
    steps = min(4000, 200 + len(labels) // 30)
    network = fit_network(matrix, labels, weights, features, 2, steps=steps, dropout=0.25, decay=1.5, rate=0.005)
    network = replace(network, weights3=np.diff(network.weights3), bias3=np.diff(network.bias3))
    # Most negatives are easy, and a weighted tenth of them teaches the trees as much.
    chance = np.where(labels, 1, np.clip(40 * sigmoid(network.predict(matrix)[:, 0]), 0.1, 1))
    kept = np.random.default_rng(SEED).random(len(labels)) < chance
    options: dict[str, Any] = {
        "depth": 6,
        "learning_rate": 0.08,
        "rsm": 0.25,
        "subsample": 0.6,
        "leaf_estimation_iterations": 1,
    }
    booster = fit_catboost(matrix[kept], labels[kept], (weights / chance)[kept], iterations=steps // 6, **options)
    return [network, export_boosted(booster)]


def _fit_six_classes(views: pl.DataFrame, groups: list[str], features: list[str]) -> Model:
    rows = views.filter(IS_POSITIVE, _IS_WHOLE | ~pl.col("hidden"))
    rows = rows.with_columns(pl.col("representative") & ~pl.col("hidden"))
    features = [name for name in features if name.startswith(("like_", "ptrna_")) or name in _CLASS_FEATURES]
    matrix, labels = rows.select(features).to_numpy(), class_labels(rows)
    weights = rows.select(_weight()).to_series().to_numpy()
    weights = weights / np.sqrt(np.bincount(labels, weights)[labels])

    def fit(seen: Array) -> list[Network]:
        steps = min(600, 100 + len(labels) // 20)
        network = fit_network(matrix[seen], labels[seen], weights[seen], features, len(PTRNA_CLASSES), (48, 24), steps)
        return [replace(network, bias3=network.bias3 + absent_class_bias(labels))]

    return fit_classes(rows, groups, features, fit)
