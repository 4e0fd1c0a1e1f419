"""Held-out figures for the model cards and the training report. Labelled RNAs count once for each cluster."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

from rnasift.core.sequences import Array
from rnasift.families.ptrna.options import PtrnaSettings
from rnasift.families.ptrna.strands import strand_scores
from rnasift.models.evaluation import Evaluation, Figure
from rnasift.models.model import Model
from rnasift.training.learners import SEED, export_boosted, fit_catboost
from rnasift.training.metrics import auc, curves, share, with_interval
from rnasift.training.ptrna.background import PIECE_FORMS, TRANSCRIPT
from rnasift.training.ptrna.dataset import ANTISENSE, FLANKED, IS_POSITIVE, PARTIAL
from rnasift.training.ptrna.ensembles import with_reverse_score
from rnasift.training.ptrna.labelled import IS_PTRNA, NEW_FAMILY, TEST

CALL_FPR = PtrnaSettings.ptrna_fpr
FAMILIES = {TEST: "known families", NEW_FAMILY: "new families"}
IS_USUAL_PIECE = pl.col("form").is_in(PIECE_FORMS) & pl.col("length").is_between(60, 300)
IS_COUNTED = pl.col("representative") & (pl.col("length") <= 600)
_IMPORTANCE_ROWS = 6000
_TOP_FEATURES = 25


def evaluate_ptrna(variants: Sequence[Model], train: pl.DataFrame, test: pl.DataFrame) -> Evaluation:
    """Both tables hold labels and features."""
    forward, both = variants
    test = with_reverse_score(test.with_columns(score=strand_scores(forward, test)))
    rates = forward.fpr(test["score"].to_numpy())
    either = both.fpr(test.select(pl.max_horizontal("score", "reverse")).to_series().to_numpy())
    test = test.with_columns(fpr=rates, called=rates <= CALL_FPR, called_either=either <= CALL_FPR)

    train, rnas = train.filter(IS_COUNTED), test.filter(IS_COUNTED)
    rnas = rnas.with_columns(by_length=quick_scores(train, rnas, ["bases"]))
    figures = {"AUC": _auc(rnas, "score"), "AUC, length alone": _auc(rnas, "by_length")}
    for split, name in FAMILIES.items():
        if (pool := rnas.filter(~IS_PTRNA | (pl.col("split") == split))).select(IS_PTRNA.any()).item():
            figures[f"AUC, {name}"] = _auc(pool, "score")
            figures[f"Sensitivity at 1% FPR, {name}"] = sensitivity(pool, "score")
            figures[f"Sensitivity at 1% FPR, {name}, length alone"] = sensitivity(pool, "by_length")
    figures |= _call_rates(rnas, test)
    return Evaluation(
        classifier="ptrna",
        variant="forward",
        split="Held-out clusters of known families and whole held-out families: one RNA a cluster, up to 600 nt",
        figures=figures,
        importance=importance(train, forward.card.features, _labels(train)),
        ablation=_ablation(train, rnas, forward.card.features) | {"all": figures["AUC"]["value"]},
    ) | curves(_labels(rnas), rnas["score"].to_numpy(), rnas["fpr"].to_numpy(), CALL_FPR)


def conclude_ptrna(variants: Sequence[Model], evaluation: Evaluation) -> None:
    """Put the test figures on the cards, and say them in words."""
    figures = evaluation["figures"]
    for model, lead in zip(variants, ("Called", "Called on both strands"), strict=True):
        found = [
            f"{percent(figure)} of held-out ptRNAs of {name}"
            for name in FAMILIES.values()
            if (figure := figures.get(f"{lead}: ptRNAs of {name}"))
        ]
        model.card.metrics = model.card.metrics | figures
        model.card.verdict = (
            f"At a false-positive rate of 1% it calls {' and '.join(found)}, "
            f"and {percent(figures[f'{lead}: negative RNAs'])} of held-out negative RNAs."
        )


def percent(figure: Figure) -> str:
    return f"{figure['value']:.1%}"


def _labels(rows: pl.DataFrame) -> Array:
    return rows.select(IS_POSITIVE).to_series().to_numpy()


def _auc(rnas: pl.DataFrame, column: str) -> Figure:
    return auc(_labels(rnas), rnas[column].to_numpy(), resampled_units(rnas))


def sensitivity(rnas: pl.DataFrame, column: str) -> Figure:
    """At the threshold that 1% of these negatives pass. The interval resamples clans, since relatives fare alike."""
    rnas = rnas.sort(column, descending=True, maintain_order=True)
    labels, scores = _labels(rnas), rnas[column].to_numpy()

    def weighted(weights: Array) -> float:
        false_calls = np.cumsum(weights * ~labels)
        threshold = scores[min(len(scores) - 1, np.searchsorted(false_calls, CALL_FPR * false_calls[-1], "right"))]
        return float(weights @ (labels & (scores > threshold)) / (weights @ labels or np.nan))

    return with_interval(weighted, resampled_units(rnas))


def resampled_units(rnas: pl.DataFrame) -> Array:
    return rnas.select(pl.when(split=NEW_FAMILY).then("clan").otherwise("cluster")).to_series().to_numpy()


def _call_rates(rnas: pl.DataFrame, test: pl.DataFrame) -> dict[str, Figure]:
    known = test.filter(IS_PTRNA, split=TEST)
    subsets = {
        **{f"ptRNAs of {name}": rnas.filter(IS_PTRNA, split=split) for split, name in FAMILIES.items()},
        **{f"{form} ptRNAs of known families": known.filter(form=form) for form in (PARTIAL, FLANKED, ANTISENSE)},
        "negative RNAs": rnas.filter(~IS_PTRNA),
        **{f"negative RNAs of {name}": rnas.filter(~IS_PTRNA, split=split) for split, name in FAMILIES.items()},
        **{f"{form}s of 60-300 nt": test.filter(IS_USUAL_PIECE, form=form) for form in PIECE_FORMS},
        "short whole transcripts": test.filter(form=TRANSCRIPT),
    }
    figures = {}
    for name, rows in subsets.items():
        if rows.height:
            figures[f"Called: {name}"] = share(rows["called"].to_numpy(), resampled_units(rows))
        rows = rows.filter(pl.col("reverse").is_not_null(), ~pl.col("form").is_in([PARTIAL, FLANKED, ANTISENSE]))
        if rows.height:
            figures[f"Called on both strands: {name}"] = share(rows["called_either"].to_numpy(), resampled_units(rows))
    return figures


def quick_scores(train: pl.DataFrame, test: pl.DataFrame, features: list[str]) -> Array:
    labels = _labels(train).astype(int)
    matrix = train.select(features).to_numpy()
    if (matrix == matrix[0]).all():
        return np.zeros(test.height)
    booster = fit_catboost(matrix, labels, iterations=100, learning_rate=0.2, depth=5)
    return export_boosted(booster).predict(test.select(features).to_numpy())[:, 0]


def _ablation(train: pl.DataFrame, test: pl.DataFrame, features: list[str]) -> dict[str, float]:
    if "gc" not in features:
        return {}
    unlearned = [name for name in features if not name.startswith(("like_", "ptrna_", "other_"))]
    return {
        name: round(float(roc_auc_score(_labels(test), quick_scores(train, test, subset))), 4)
        for name, subset in (("GC and length only", ["gc", "bases"]), ("no likeness to families", unlearned))
    }


def importance(rows: pl.DataFrame, features: list[str], labels: Array) -> dict[str, dict[str, float]]:
    """The paper's two rankings: the F-score of Chen and Lin, and a random forest's mean decrease in Gini impurity."""
    chosen = np.random.default_rng(SEED).permutation(rows.height)[:_IMPORTANCE_ROWS]
    matrix, labels = rows[chosen].select(features).to_numpy().astype(float), labels[chosen]
    groups = [matrix[labels == label] for label in np.unique(labels)]
    between = np.sum([(group.mean(axis=0) - matrix.mean(axis=0)) ** 2 for group in groups], axis=0)
    within = sum(group.var(axis=0, ddof=min(1, len(group) - 1)) for group in groups)
    gini = RandomForestClassifier(50, random_state=SEED).fit(matrix, labels).feature_importances_
    return {
        method: {features[index]: round(float(values[index]), 4) for index in np.argsort(-values)[:_TOP_FEATURES]}
        for method, values in (("F-score", between / (within + 1e-12)), ("Gini", gini))
    }
