"""Learning about whole transcripts: a teacher that sees everything known of a gene, and a student for each variant.

Labels are few and noisy. The teacher's log-odds are a smoother target, and exist for unlabelled isoforms too.
"""

from dataclasses import replace
from functools import cache

import numpy as np
import polars as pl
from scipy.special import logit
from sklearn.neural_network import MLPClassifier, MLPRegressor

from rnasift.core.sequences import Array
from rnasift.models.network import Network
from rnasift.training.circrna.ensemble import Examples, Learner
from rnasift.training.circrna.folds import Round
from rnasift.training.learners import fit_catboost
from rnasift.training.networks import Scale, export_network, fit_quietly

_TEACHER_NETWORKS = 3
_STUDENT_UNITS = 32
_STUDENT_STEPS = 3000


class Teacher:
    """Coding genes and lncRNAs are pooled, with the biotype as one more input, since few lncRNAs are hosts."""

    def __init__(self, examples: Examples, emphasis: Array) -> None:
        self.examples = examples
        self.emphasis = emphasis
        self.log_odds = cache(self._log_odds)

    def _log_odds(self, each: Round) -> Array:
        rows = self.examples.rows
        train = each.trains_on(rows) & rows["label"].is_not_null().to_numpy()
        inputs = _with_biotype(Scale.of(self.examples.matrix[train], self.emphasis)(self.examples.matrix), rows)
        labels, weights = rows["label"].filter(train).to_numpy().astype(int), _weights(rows)[train]
        trees = fit_catboost(inputs[train], labels, weights, iterations=400, depth=5, learning_rate=0.04, rsm=0.15)
        networks = [
            fit_quietly(MLPClassifier((32,), alpha=1, max_iter=20, random_state=seed), inputs[train], labels, weights)
            for seed in range(_TEACHER_NETWORKS)
        ]
        votes = [logit(network.predict_proba(inputs)[:, 1].astype(float).clip(1e-5, 1 - 1e-5)) for network in networks]
        return np.asarray((trees.predict(inputs) + np.mean(votes, axis=0)) / 2)


def students(teacher: Teacher, examples: Examples, emphasis: Array, decay: float) -> dict[str, Learner]:
    """A learner for each biotype, from the teacher's rows with a variant's features."""

    @cache
    def learn(each: Round) -> Network:
        train = each.trains_on(examples.rows)
        scale = Scale.of(examples.matrix[train], emphasis)
        inputs = _with_biotype(scale(examples.matrix), examples.rows)[train]
        epochs = int(np.clip(_STUDENT_STEPS * 200 / len(inputs), 20, 200))
        student = MLPRegressor(
            hidden_layer_sizes=(_STUDENT_UNITS,), alpha=decay, max_iter=epochs, random_state=each.fold or 0
        )
        fit_quietly(student, inputs, teacher.log_odds(each)[train] / 2, _weights(examples.rows)[train])
        return export_network(student, scale)

    def for_biotype(is_coding: bool) -> Learner:
        def with_last_input_fixed(each: Round) -> Network:
            network = learn(each)
            bias = network.bias1 + network.weights1[-1] * 2 * is_coding
            return replace(network, weights1=network.weights1[:-1], bias1=bias)

        return with_last_input_fixed

    return {"protein_coding": for_biotype(True), "lncRNA": for_biotype(False)}


def _with_biotype(inputs: Array, rows: pl.DataFrame) -> Array:
    return np.column_stack([inputs, 2 * (rows["biotype"] == "protein_coding").to_numpy()]).astype(np.float32)


def _weights(rows: pl.DataFrame) -> Array:
    """Further isoforms repeat their gene, and most lncRNAs are easy negatives."""
    is_telling = (pl.col("biotype") == "protein_coding") | pl.col("label").fill_null(False)
    weight = pl.when("evaluated").then(1).otherwise(0.4) * pl.when(is_telling).then(1).otherwise(0.5)
    return rows.select(weight).to_series().to_numpy()
