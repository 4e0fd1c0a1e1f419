"""The default recipe: how each variant learns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from sklearn.neural_network import MLPClassifier

from rnasift.families.circrna.columns import CLASSIFIER_OF_BIOTYPE, CODING_POTENTIAL
from rnasift.families.circrna.junctions import RUN_GROUPS
from rnasift.families.circrna.learned import CircrnaLearned, Ranker
from rnasift.models.estimators import Estimator
from rnasift.models.evaluation import Evaluation
from rnasift.training.circrna.ensemble import Examples, Fitted, Learner, fit_model
from rnasift.training.circrna.folds import Round
from rnasift.training.circrna.hosts import Teacher, students
from rnasift.training.circrna.runs import Runs
from rnasift.training.circrna.variants import Data, Variant
from rnasift.training.learners import SEED, export_boosted, fit_catboost
from rnasift.training.networks import Scale, export_network, fit_quietly

_ENOUGH_HOSTS = 100
_LABELLED = pl.col("label").is_not_null()
_EVALUATED = _LABELLED & pl.col("evaluated")
# One sample is a noisy witness, and a circle that many samples hold was more likely missed in it than absent.
_STEM_TARGET = pl.col("label") + 0.4 * pl.col("sample_count").log()


def fit(data: Data, classifiers: Sequence[str]) -> tuple[CircrnaLearned, list[Fitted]]:
    learned, fitted = CircrnaLearned(), []
    if biotypes := {name: biotype for biotype, name in CLASSIFIER_OF_BIOTYPE.items() if name in classifiers}:
        fitted += _fit_hosts(data, biotypes)
        fitted += _fit_circles(data, list(biotypes), learned.rankers)
    if "sp_circ" in classifiers:
        stem = data.labelled_by(pl.col("stem"))
        fitted += _fit_hosts(stem, {"sp_circ": None})
        for variant in stem.variants("circle"):
            examples = stem.examples(variant, _LABELLED)
            fitted += fit_model(stem.card("sp_circ", variant), examples, partial(_boosted, examples, _STEM_TARGET))
    return learned, fitted


def fit_coding_potential(data: Data) -> list[Fitted]:
    data, fitted = data.labelled_by(pl.col("biotype") == "protein_coding"), []
    for variant in (Variant("linear", "sequence", ["reading_frame"]), Variant("linear", "span", ["words"])):
        learn = partial(_network, data.examples(variant, _LABELLED))
        fitted += fit_model(data.card(CODING_POTENTIAL, variant), data.examples(variant, _EVALUATED), learn)
    return fitted


def _fit_hosts(data: Data, biotypes: Mapping[str, str | None]) -> list[Fitted]:
    """Each classifier is evaluated and calibrated on its own biotype, or on both where that has few hosts."""
    fitted = []
    for is_span in (False, True):
        variants = [variant for variant in data.variants("linear") if (variant.evidence == "span") == is_span]
        richest = max(variants, key=lambda variant: len(variant.groups))
        lessons = data.examples(richest, pl.lit(True) if all(biotypes.values()) else _LABELLED)
        teacher = Teacher(lessons, data.emphasis(richest))
        for variant in variants:
            columns = list(map(data.names(richest.groups).index, data.names(variant.groups)))
            seen = Examples(lessons.rows, lessons.matrix[:, columns])
            learners = students(teacher, seen, data.emphasis(variant), 0.5 if variant.evidence == "exons" else 1.5)
            for classifier, biotype in biotypes.items():
                card, pooled = data.card(classifier, variant), data.examples(variant, _EVALUATED)
                own = pooled.where(pooled.rows["biotype"].eq_missing(biotype).to_numpy())
                if biotype and own.labels.sum() >= _ENOUGH_HOSTS:
                    fitted += fit_model(card, own, learners[biotype])
                else:
                    card.negatives += " Coding and lncRNA genes are pooled."
                    fitted += fit_model(card, pooled, learners["protein_coding"])
    return fitted


def _fit_circles(data: Data, classifiers: list[str], rankers: dict[str, Ranker]) -> list[Fitted]:
    """Few known circles are of lncRNAs, so both biotypes are pooled, and the two classifiers are one model."""
    fitted = []
    for variant in data.variants("circle"):
        examples = data.examples(variant, _LABELLED)
        learn: Learner = partial(_boosted, examples, pl.col("label"))
        ranking = Evaluation(figures={})
        if groups := [group for group in variant.groups if group in RUN_GROUPS] if examples.suffice() else []:
            runs = Runs(data.records, groups)
            rankers["with_alus" if "flank_alus" in groups else "plain"] = runs.ranker(Round(None, with_test=True))
            ranking["figures"] = runs.test_figures()
            if groups == variant.groups:
                learn = partial(runs.trees, match_lengths=True)
        for model, evaluation in fit_model(data.card(classifiers[0], variant), examples, learn):
            evaluation["figures"] |= ranking["figures"]
            model.card.metrics |= ranking["figures"]
            for name in classifiers:
                fitted.append(
                    (replace(model, card=replace(model.card, classifier=name)), evaluation | {"classifier": name})
                )
    return fitted


def _boosted(examples: Examples, target: pl.Expr, each: Round) -> Estimator:
    train = examples.where(each.trains_on(examples.rows))
    targets = train.rows.select(target.cast(pl.Float64)).to_series().to_numpy()
    options: dict[str, Any] = {"iterations": 250, "depth": 4, "learning_rate": 0.05, "rsm": 0.15, "l2_leaf_reg": 50}
    return export_boosted(fit_catboost(train.matrix, targets, loss_function="RMSE", **options))


def _network(examples: Examples, each: Round) -> Estimator:
    train = examples.where(each.trains_on(examples.rows))
    scale = Scale.of(train.matrix, np.ones(train.matrix.shape[1]))
    epochs = int(np.clip(300_000 / len(train.matrix), 10, 100))
    network = MLPClassifier((16,), alpha=0.3, max_iter=epochs, random_state=SEED)
    return export_network(fit_quietly(network, scale(train.matrix), train.labels), scale)
