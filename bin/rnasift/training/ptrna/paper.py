"""The recipe of ptRNApred (Gupta et al. 2014): two radial SVMs, each with C and gamma from a grid search."""

from dataclasses import asdict, replace
from itertools import combinations
from typing import Any

import numpy as np
import polars as pl
from scipy.special import log_softmax
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from rnasift.core.sequences import Array
from rnasift.families.ptrna.columns import PTRNA_CLASSES
from rnasift.families.ptrna.learned import PtrnaLearned
from rnasift.models.model import Card, Model
from rnasift.models.svm import Svm, VotingSvm, scale
from rnasift.training.contract import Trained
from rnasift.training.learners import SEED
from rnasift.training.metrics import share
from rnasift.training.ptrna.classes import (
    absent_class_bias,
    class_labels,
    conclude_classes,
    evaluate_classes,
    fit_classes,
)
from rnasift.training.ptrna.dataset import IS_POSITIVE, LONGEST, WHOLE
from rnasift.training.ptrna.ensembles import FOLDS, cross_validate
from rnasift.training.ptrna.evaluation import conclude_ptrna, evaluate_ptrna
from rnasift.training.ptrna.labelled import IS_PTRNA, TEST, TRAIN, deal

_GROUPS = ["ptrnapred"]
# Both grids hold the paper's own choices: C 2**15 with gamma 2**-7, and C 2**2 with gamma 2**-1.
_GRID = {
    "C": [2.0**power for power in (0, 2, 4, 7, 11, 15)],
    "gamma": [2.0**power for power in (-7, -5, -3, -2, -1, 0, 1)],
}
_SEARCH_ROWS = 2000
_NEGATIVES = (
    "tRNA, 5S rRNA and pre-miRNA, as in the paper. That leaves out every other kind of RNA and all pieces of "
    "transcripts and genome, of which this model calls far more."
)


def fit_paper(records: pl.DataFrame, features: pl.DataFrame, with_classes: bool) -> Trained:
    is_whole = pl.col("form") == WHOLE
    rows = records.hstack(features).with_columns(
        examined=True, typical=is_whole, representative=is_whole, pool=pl.when(is_whole, ~IS_PTRNA).then(pl.lit("RNAs"))
    )
    train, test = rows.filter(split=TRAIN), rows.filter(pl.col("split") != TRAIN)
    variants = _fit_binary(train.with_columns(fold=deal(train, "cluster", FOLDS)), features.columns)
    evaluation = evaluate_ptrna(variants, train, test)
    if (known := test.filter("typical", split=TEST)).height:
        margins = np.mean([member.predict(variants[0].matrix(known))[:, 0] for member in variants[0].members], axis=0)
        right = (margins > 0) == known.select(IS_PTRNA).to_series().to_numpy()
        evaluation["figures"]["Accuracy at the SVM's own threshold, known families"] = share(
            right, np.arange(len(right))
        )
    conclude_ptrna(variants, evaluation)
    trained = Trained(PtrnaLearned(_GROUPS, LONGEST["paper"]), variants, [evaluation])
    if with_classes:
        model = _fit_six_classes(train.filter(IS_POSITIVE), features.columns)
        evaluation = evaluate_classes(model, train, test)
        conclude_classes(model, evaluation)
        trained.models.append(model)
        trained.evaluations.append(evaluation)
    return trained


def _fit_binary(rows: pl.DataFrame, features: list[str]) -> list[Model]:
    matrix, labels = rows.select(features).to_numpy(), rows.select(IS_POSITIVE).to_series().to_numpy()
    whole = rows["typical"].to_numpy()
    options = _search(matrix[whole], labels[whole])
    card = Card("ptrna", "forward", "Is this a ptRNA?", _NEGATIVES, _GROUPS, features, metrics=dict(options))
    return cross_validate(
        card, rows, matrix, lambda seen: [fit_svm(matrix[seen & whole], labels[seen & whole], options)[1]]
    )


def _fit_six_classes(rows: pl.DataFrame, features: list[str]) -> Model:
    matrix, labels = rows.select(features).to_numpy(), class_labels(rows)
    options = _search(matrix, labels)

    def fit(seen: Array) -> list[VotingSvm]:
        voter = fit_voting_svm(matrix[seen], labels[seen], options)
        return [replace(voter, sharpness=_sharpness(voter.predict(matrix[~seen]), labels[~seen]))]

    model = fit_classes(rows, _GROUPS, features, fit)
    model.card.metrics |= options
    return model


def _search(matrix: Array, labels: Array) -> dict[str, Any]:
    """Rows are one for each cluster, so any folds keep near copies apart."""
    chosen = np.random.default_rng(SEED).permutation(len(labels))[:_SEARCH_ROWS]
    chosen = chosen[np.argsort(labels[chosen], kind="stable")]
    counts = np.unique(labels[chosen], return_counts=True)[1]
    if np.sum(counts > 1) < 2:
        return {"C": 4.0, "gamma": 0.5}
    folds = PredefinedSplit(np.arange(len(chosen)) % FOLDS)
    search = GridSearchCV(SVC(), _GRID, cv=folds, refit=False)
    return dict(search.fit(scale(matrix[chosen], *_ranges(matrix)), labels[chosen]).best_params_)


def _ranges(matrix: Array) -> tuple[Array, Array]:
    spans = np.ptp(matrix, axis=0)
    return matrix.min(axis=0), np.where(spans > 0, spans, 1)


def fit_svm(matrix: Array, labels: Array, options: dict[str, Any]) -> tuple[SVC, Svm]:
    """scikit-learn's machine, and its arrays. With two classes the one output is positive for the second."""
    low, span = _ranges(matrix)
    machine = SVC(**options, break_ties=True).fit(scale(matrix, low, span), labels)
    owners = np.repeat(np.arange(len(machine.classes_)), machine.n_support_)
    coefficients = [
        machine.dual_coef_[second - 1] * (owners == first) + machine.dual_coef_[first] * (owners == second)
        for first, second in combinations(range(len(machine.classes_)), 2)
    ]
    support = machine.support_vectors_.astype(np.float32)
    return machine, Svm(low, span, np.array(options["gamma"]), support, np.transpose(coefficients), machine.intercept_)


def fit_voting_svm(matrix: Array, labels: Array, options: dict[str, Any]) -> VotingSvm:
    present, identity = np.unique(labels), np.eye(len(PTRNA_CLASSES))
    sides = np.reshape([identity[first] - identity[second] for first, second in combinations(present, 2)], (-1, 6))
    if len(present) > 1:
        svm = fit_svm(matrix, labels, options)[1]
    else:
        svm = Svm(*_ranges(matrix), np.array(0.0), matrix[:0], np.empty((0, 0)), np.empty(0))
    sign = -1 if len(present) == 2 else 1
    return VotingSvm(**asdict(svm), sides=sign * sides, sharpness=np.array(1.0), bias=absent_class_bias(labels))


def _sharpness(votes: Array, labels: Array) -> Array:
    """The log-odds for one vote that best fit held-out RNAs."""
    known = votes[np.arange(len(labels)), labels] > -1
    candidates = np.geomspace(0.25, 8, 30)
    fits = [log_softmax(value * votes, axis=1)[np.arange(len(labels)), labels][known].sum() for value in candidates]
    return np.array(candidates[np.argmax(fits)])
