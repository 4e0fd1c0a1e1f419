"""The default recipe: networks and boosted trees on boxes, stems, composition and likeness to known families."""

import logging
from dataclasses import dataclass
from functools import partial

import polars as pl

from rnasift.core.sequences import Array
from rnasift.families.ptrna.features import group_features
from rnasift.families.ptrna.learned import PtrnaLearned
from rnasift.families.ptrna.screen import passes_screens
from rnasift.models.estimators import Estimator
from rnasift.models.evaluation import Evaluation
from rnasift.models.model import Card, Model
from rnasift.training.contract import Trained
from rnasift.training.ptrna.classes import class_labels, conclude_classes, evaluate_classes, fit_classes
from rnasift.training.ptrna.dataset import IS_POSITIVE, LONGEST
from rnasift.training.ptrna.default_members import fit_class_members, fit_ptrna_members
from rnasift.training.ptrna.ensembles import cross_validate
from rnasift.training.ptrna.evaluation import IS_USUAL_PIECE, conclude_ptrna, evaluate_ptrna
from rnasift.training.ptrna.labelled import TRAIN
from rnasift.training.ptrna.sketching import guide_weights, learn_sketches
from rnasift.training.ptrna.tags import RRNA
from rnasift.training.ptrna.views import IS_BACKGROUND, IS_WHOLE, views_of, with_folds

_LEARNED_GROUPS = ["rrna_guides", "families"]  # computed here, since they depend on what is trained on
_GROUPS = ["composition", "sno_boxes", *_LEARNED_GROUPS]
_IS_SCORED = pl.col("length") <= LONGEST["default"]

# The class model reads likeness to families, and a few features beside it.
_CLASS_FEATURE_PREFIXES = ("like_", "ptrna_")
_CLASS_FEATURES = (
    "bases",
    "gc",
    "mature_cd",
    "mature_haca",
    "four_boxes",
    "end_to_end_stem",
    "fold_stability_per_base",
)

_NEGATIVES_WITH_PIECES = (
    "Whichever is called most: other RNAs (a third of new families), or 60-300 nt pieces of mRNA, lncRNA or "
    "genome. That leaves out ptRNA pseudogenes, many of which are called."
)
_NEGATIVES_WITHOUT_PIECES = "The labelled RNAs of other classes. That leaves out pieces of transcripts and genome."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Fitted:
    learned: PtrnaLearned
    views: pl.DataFrame  # what was learned from, with every feature
    variants: list[Model]  # of `ptrna`
    classes: Model | None


def fit_default(records: pl.DataFrame, features: pl.DataFrame, with_classes: bool) -> Trained:
    """Fit on the training split and test on the rest, then fit the same recipe on everything.

    `features` has a row for each record, and the columns of the groups that learn nothing.
    """
    rows = records.select("sequence", "length", "class", "family", "clan", "cluster", "split", "form", "origin")
    rows = rows.hstack(features).with_columns(
        representative=IS_WHOLE & pl.struct("cluster", "form").is_first_distinct()
    )
    log.info("ptRNA: fitting on the training split")
    train, test = rows.filter(split=TRAIN), rows.filter(_IS_SCORED, pl.col("split") != TRAIN)
    evaluations = _evaluate(_fit(train, features.columns, with_classes), test)
    del train, test  # to make room for the larger fit

    log.info("ptRNA: fitting on all labelled RNAs")
    final = _fit(rows, features.columns, with_classes)
    conclude_ptrna(final.variants, evaluations[0])
    if final.classes:
        conclude_classes(final.classes, evaluations[1])
    return Trained(final.learned, [*final.variants, *filter(None, [final.classes])], evaluations)


def _evaluate(fitted: _Fitted, test: pl.DataFrame) -> list[Evaluation]:
    """Of `ptrna` and then, if it was fitted, of `ptrna_class`. Test rows get their features as a user's would."""
    test = test.hstack(group_features(test, fitted.learned, _LEARNED_GROUPS))
    test = test.with_columns(examined=passes_screens(test, fitted.learned.screens))
    evaluations = [evaluate_ptrna(fitted.variants, fitted.views.filter("natural"), test)]
    if fitted.classes:
        evaluations.append(evaluate_classes(fitted.classes, fitted.views.filter(~pl.col("hidden")), test))
    return evaluations


def _fit(rows: pl.DataFrame, features: list[str], with_classes: bool) -> _Fitted:
    """Learn the feature file from the rows, and then the models from their views."""
    rrnas = rows.filter(IS_WHOLE, pl.col("class") == RRNA)
    rows = with_folds(rows.filter(_IS_SCORED))
    views = views_of(rows)
    sketches = learn_sketches(rows.filter(IS_WHOLE), views, rows.filter(IS_BACKGROUND))
    learned = PtrnaLearned(_GROUPS, LONGEST["default"], sketches.families, guide_weights(rrnas), sketches.screens)

    computed = group_features(views, learned, ["rrna_guides"]).hstack(sketches.likeness)
    views = views.drop("sequence").hstack(computed).with_columns(examined=sketches.passed)
    features = features + computed.columns
    variants = _fit_binary(views, features)
    return _Fitted(learned, views, variants, _fit_six_classes(views, features) if with_classes else None)


def _fit_binary(views: pl.DataFrame, features: list[str]) -> list[Model]:
    negatives = _NEGATIVES_WITH_PIECES if views.select(IS_USUAL_PIECE.any()).item() else _NEGATIVES_WITHOUT_PIECES
    card = Card("ptrna", "forward", "Is this a ptRNA?", negatives, _GROUPS, features)
    matrix = views.select(pl.col(features).cast(pl.Float32)).to_numpy(order="c")
    labels, weights = views.select(IS_POSITIVE).to_series().to_numpy().astype(int), views["weight"].to_numpy()

    def fit(seen: Array) -> list[Estimator]:
        seen = seen & (weights > 0)
        return fit_ptrna_members(matrix[seen], labels[seen], weights[seen], features)

    return cross_validate(card, views, matrix, fit)


def _fit_six_classes(views: pl.DataFrame, features: list[str]) -> Model:
    """Learned from ptRNAs alone, and judged on those whose relatives are in the sketch."""
    rows = views.filter(IS_POSITIVE, IS_WHOLE | ~pl.col("hidden"))
    rows = rows.with_columns(pl.col("representative") & ~pl.col("hidden"))
    features = [name for name in features if name.startswith(_CLASS_FEATURE_PREFIXES) or name in _CLASS_FEATURES]
    matrix, weights = rows.select(features).to_numpy(), rows["weight"].to_numpy()
    return fit_classes(
        rows, _GROUPS, features, partial(fit_class_members, matrix, class_labels(rows), weights, features)
    )
