"""From a way to fit one estimator to a calibrated five-fold model, with its held-out evaluation."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

from rnasift.core.sequences import Array
from rnasift.families.circrna.options import CircrnaSettings
from rnasift.models.estimators import Estimator
from rnasift.models.evaluation import Evaluation, Figure
from rnasift.models.model import DECIMALS, Card, Model, fractile
from rnasift.training.circrna.folds import FOLDS, Round
from rnasift.training.learners import SEED
from rnasift.training.metrics import auc, curves, share

Learner = Callable[[Round], Estimator]
Fitted = tuple[Model, Evaluation]

CALL_FPR = CircrnaSettings.circ_fpr

_FEWEST = 10  # of each class, to train or to evaluate at all
_FEWEST_TESTED = 100  # positives on the test chromosomes, below which cross-validation says more
_PERMUTED_ROWS = 400  # of each fold
_IMPORTANT = 25

log = logging.getLogger(__name__)


@dataclass
class Examples:
    """Rows with `label`, `fold`, `is_test`, `region`, `length` and `gc`, and their features."""

    rows: pl.DataFrame
    matrix: Array

    @classmethod
    def of(cls, rows: pl.DataFrame, features: pl.DataFrame, names: list[str], chosen: pl.Expr) -> "Examples":
        """The chosen rows that have all of these features."""
        complete = features.select(pl.all_horizontal(pl.col(names).is_not_null())).to_series()
        kept = rows.select(chosen).to_series().fill_null(False) & complete
        return cls(rows.filter(kept), features.select(names).filter(kept).to_numpy())

    @property
    def labels(self) -> Array:
        return self.rows["label"].to_numpy().astype(bool)

    def where(self, chosen: Array) -> "Examples":
        return Examples(self.rows.filter(chosen), self.matrix[chosen])

    def suffice(self, with_test: bool = True) -> bool:
        """Whether every round has both classes to train on, and something to validate on."""
        rounds = [Round(fold, with_test) for fold in range(FOLDS)]
        return all(
            np.bincount(self.labels[each.trains_on(self.rows)], minlength=2).min() >= _FEWEST / 2
            and each.validates_on(self.rows).any()
            for each in rounds
        )


def fit_model(card: Card, examples: Examples, learn: Learner) -> list[Fitted]:
    """The model, or nothing where there are too few examples. It is tested first, and then refitted on everything."""
    if not examples.suffice():
        log.warning("%s, %s: too few examples to train on, so it is left out", card.classifier, card.variant)
        return []
    log.info("training %s, %s, on %s examples", card.classifier, card.variant, f"{examples.rows.height:,}")
    model, held_out = _cross_validate(card, examples, learn, with_test=True)
    figures = {"AUC, cross-validated": _auc(examples, held_out)}
    judged, judge, scores, split = examples, model, held_out, "five-fold cross-validation"
    tested = examples.where(examples.rows["is_test"].to_numpy())
    if np.bincount(tested.labels, minlength=2).min() >= _FEWEST_TESTED and examples.suffice(with_test=False):
        judge, _ = _cross_validate(card, examples, learn, with_test=False)
        judged, scores, split = tested, judge.score(tested.matrix), "the test chromosomes"
    figures = _figures(judged, scores, judge.fpr(scores), card) | figures
    evaluation = Evaluation(
        classifier=card.classifier,
        variant=card.variant,
        split=split,
        figures=figures,
        importance={"permutation (loss of AUC)": _permutation_importance(model, examples)},
        ablation={"GC and length only": _gc_and_length_auc(examples)},
    )
    evaluation.update(curves(judged.labels, scores, judge.fpr(scores), CALL_FPR))
    model.card = replace(
        card, verdict=_verdict(figures, split), metrics={"split": split, **evaluation["counts"], **figures}
    )
    return [(model, evaluation)]


def _cross_validate(card: Card, examples: Examples, learn: Learner, with_test: bool) -> tuple[Model, Array]:
    model, held_out = Model(card, []), np.full(examples.rows.height, np.nan)
    for each in (Round(fold, with_test) for fold in range(FOLDS)):
        validation = each.validates_on(examples.rows)
        model.members.append(learn(each))
        outputs = model.members[-1].predict(examples.matrix[validation])[:, 0]
        model.validation.append(np.sort(outputs))
        held_out[validation] = fractile(outputs, model.validation[-1]).round(DECIMALS)
    scored = ~np.isnan(held_out)
    model.negatives = np.sort(held_out[scored & ~examples.labels])
    model.positives = np.sort(held_out[scored & examples.labels])
    return model, held_out


def _auc(examples: Examples, scores: Array) -> Figure:
    return auc(examples.labels, scores, examples.rows["region"].to_numpy())


def _figures(examples: Examples, scores: Array, fprs: Array, card: Card) -> dict[str, Figure]:
    rows, labels = examples.rows, examples.labels
    regions, called = rows["region"].to_numpy(), fprs <= CALL_FPR
    figures = {"AUC": _auc(examples, scores), "AUC of length alone": _auc(examples, rows["length"].to_numpy())}
    if card.evidence == "exons":
        figures["AUC of exon count alone"] = _auc(examples, rows["exon_starts"].list.len().to_numpy())
    return figures | {
        f"sensitivity at {CALL_FPR:.0%} FPR": share(called[labels], regions[labels]),
        f"observed FPR at a stated {CALL_FPR:.0%}": share(called[~labels], regions[~labels]),
    }


def _verdict(figures: dict[str, Figure], split: str) -> str:
    value, length = figures["AUC"]["value"], figures["AUC of length alone"]["value"]
    grades = {
        0.85: "Good",
        0.75: "Fair",
        0.62: "Weak, so use it only to rank",
        0.0: "Little better than chance, so do not rely on it",
    }
    grade = next(words for least, words in grades.items() if value >= least)
    return (
        f"{grade}. Judged by {split}, a true case outscored a false one {value:.0%} of the time, "
        f"against {max(length, 1 - length):.0%} for length alone and 50% for a coin."
    )


def _permutation_importance(model: Model, examples: Examples) -> dict[str, float]:
    """Each member is tried on its own validation fold, with one feature at a time shuffled."""
    rng = np.random.default_rng(SEED)
    folds = [
        rng.permutation(np.flatnonzero(Round(fold, True).validates_on(examples.rows)))[:_PERMUTED_ROWS]
        for fold in range(FOLDS)
    ]
    labels = examples.labels[np.concatenate(folds)]
    if labels.all() or not labels.any():
        return {}

    def auc_without(column: int | None) -> float:
        outputs = []
        for member, reference, rows in zip(model.members, model.validation, folds, strict=True):
            matrix = examples.matrix[rows]
            if column is not None:
                matrix[:, column] = np.roll(matrix[:, column], 1)
            outputs.append(fractile(member.predict(matrix)[:, 0], reference))
        return float(roc_auc_score(labels, np.concatenate(outputs)))

    whole = auc_without(None)
    losses = {name: round(whole - auc_without(column), 5) for column, name in enumerate(model.card.features)}
    return dict(sorted(losses.items(), key=lambda item: -item[1])[:_IMPORTANT])


def _gc_and_length_auc(examples: Examples) -> float:
    matrix, scores = examples.rows.select("gc", "length").to_numpy(), np.empty(examples.rows.height)
    for each in (Round(fold, True) for fold in range(FOLDS)):
        train, validation = each.trains_on(examples.rows), each.validates_on(examples.rows)
        forest = RandomForestClassifier(20, min_samples_leaf=20, random_state=SEED)
        scores[validation] = forest.fit(matrix[train], examples.labels[train]).predict_proba(matrix[validation])[:, 1]
    return round(float(roc_auc_score(examples.labels, scores)), 4)
