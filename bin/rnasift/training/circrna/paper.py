"""WebCircRNA's recipe: word pairs chosen by a forest, then five random forests for each question."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

from rnasift.core.sequences import Array
from rnasift.core.threads import thread_count
from rnasift.families.batch import batches
from rnasift.families.circrna.features import column_names, group_features
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.families.circrna.webcircrna import PAIR_SHAPES, pair_frequencies, pair_name
from rnasift.inputs.tracks import TRACKS
from rnasift.models.estimators import Forest
from rnasift.models.model import Card
from rnasift.training.circrna.ensemble import Examples, Fitted, fit_model
from rnasift.training.circrna.folds import FOLDS, Round
from rnasift.training.circrna.variants import Data
from rnasift.training.learners import SEED, export_forest

_OF_SEQUENCE = ["basic", "tandem_repeats", "orf"]
_TRACKS = {track.name: track.group for track in TRACKS}
ALL_GROUPS = [*_OF_SEQUENCE, *_TRACKS.values(), "words", "reading_frame"]  # the last two for coding potential

_PAIRS_KEPT = 101
_SELECTION_ROWS = 1747  # of each class
_TREE_COUNTS = range(10, 101, 10)
_CANDIDATES = np.array([(size, distance, code) for size, distance in PAIR_SHAPES for code in range(16**size)])

_IS_CIRCLE = pl.col("kind") == "circle"
_WHOLE = "that overlap no circle, against the circles themselves. It was not taught to tell hosts from non-hosts."
_QUESTIONS = {
    "cp_pcg": (
        "Does this look like a circRNA, or like a whole coding gene?",
        f"Whole coding genes {_WHOLE}",
        pl.when(_IS_CIRCLE | (pl.col("biotype") == "protein_coding")).then("label"),
    ),
    "cp_lncrna": (
        "Does this look like a circRNA, or like a whole lncRNA?",
        f"Whole lncRNAs {_WHOLE}",
        pl.when(_IS_CIRCLE | (pl.col("biotype") == "lncRNA")).then("label"),
    ),
    "sp_circ": (
        "Does this look like a circRNA that was seen only in stem cells?",
        "Circles that were not seen in stem cells.",
        pl.col("stem"),
    ),
}


def fit(data: Data, classifiers: Sequence[str]) -> tuple[CircrnaLearned, list[Fitted]]:
    chosen = _choose_pairs(data.records)
    learned = CircrnaLearned(word_pairs=np.unique(np.concatenate(chosen), axis=0))
    features = data.features.hstack(group_features(data.records, ["word_pairs"], learned))
    all_pairs = set(column_names("word_pairs", learned, data.records))
    others_pairs = [all_pairs - {pair_name(*pair) for pair in pairs.tolist()} for pairs in chosen]

    tracks = {track: group for track, group in _TRACKS.items() if features[data.names([group])[0]].count()}
    variants: list[tuple[str, dict[str, str]]] = [("sequence", {}), ("span", {}), *[("span", tracks)] * bool(tracks)]
    fitted = []
    for classifier in classifiers:
        question, negatives, label = _QUESTIONS[classifier]
        for evidence, used in variants:
            groups = [*_OF_SEQUENCE, *used.values()]
            names = [*data.names(groups), *sorted(all_pairs)]
            fits = ((pl.col("evidence") == "span") == (evidence == "span")) & pl.col("label").is_not_null()
            examples = Examples.of(data.records.with_columns(label=label), features, names, fits)
            columns = [np.flatnonzero([name not in hidden for name in names]) for hidden in others_pairs]
            forests = _forests(examples, columns) if examples.suffice() else []
            variant = "+".join([evidence, *used])
            card = Card(classifier, variant, question, negatives, [*groups, "word_pairs"], names, evidence=evidence)
            for model, evaluation in fit_model(card, examples, lambda each, forests=forests: forests[each.fold]):  # type: ignore[misc]
                model.card.metrics["trees"] = evaluation["counts"]["trees"] = len(forests[0].roots)
                fitted.append((model, evaluation))
    return learned, fitted


def _choose_pairs(records: pl.DataFrame) -> list[Array]:
    """For each fold, the pairs that best tell circles from genes in the other folds. Spans come first, as published."""
    labelled = records.filter(pl.col("label").is_not_null(), status="ok")
    spans = labelled.filter(evidence="span")
    pool = spans if spans["label"].n_unique() == 2 else labelled
    pool = pool.filter(pl.int_range(pl.len()).shuffle(SEED).over("label") < _SELECTION_ROWS)
    matrix = np.concatenate(
        [
            np.hstack([pair_frequencies(batch.sequences, *shape, range(16 ** shape[0])) for shape in PAIR_SHAPES])
            for batch in batches(pool)
        ]
    )
    chosen = []
    for fold in range(FOLDS):
        train = Round(fold, with_test=True).trains_on(pool)
        forest = _forest().fit(matrix[train], pool["label"].to_numpy()[train])
        chosen.append(_CANDIDATES[np.argsort(-forest.feature_importances_, kind="stable")[:_PAIRS_KEPT]])
    return chosen


def _forests(examples: Examples, columns: list[Array]) -> list[Forest]:
    """One forest for each fold, all cut to the number of trees that validates best."""
    forests, votes = [], np.empty((max(_TREE_COUNTS), examples.rows.height))
    for fold, own in enumerate(columns):
        train = Round(fold, with_test=True).trains_on(examples.rows)
        forests.append(_forest().fit(examples.matrix[train][:, own], examples.labels[train]))
        votes[:, ~train] = [tree.predict_proba(examples.matrix[~train][:, own])[:, 1] for tree in forests[-1]]
    best = max(_TREE_COUNTS, key=lambda count: roc_auc_score(examples.labels, votes[:count].sum(axis=0)))
    exported = [export_forest(forest.estimators_[:best]) for forest in forests]
    return [
        replace(forest, feature=np.where(forest.feature < 0, -1, own[forest.feature]).astype(np.int16))
        for forest, own in zip(exported, columns, strict=True)
    ]


def _forest() -> RandomForestClassifier:
    return RandomForestClassifier(max(_TREE_COUNTS), random_state=SEED, n_jobs=thread_count())
