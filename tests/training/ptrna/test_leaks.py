"""Neither ptRNA recipe is judged on what it learned from. Each check is also shown a deliberate leak."""

import random
from collections import defaultdict

import numpy as np
import polars as pl
import pytest
from scipy.stats import mannwhitneyu

from rnasift.families.ptrna.features import ptrna_features
from rnasift.families.ptrna.options import PtrnaLabels, PtrnaSettings
from rnasift.models.estimators import BoostedTrees
from rnasift.models.network import Network
from rnasift.models.svm import Svm
from rnasift.training.ptrna import build_dataset, classes, default, default_members, evaluation, fit, paper, sketching
from rnasift.training.ptrna.classes import CROSS_VALIDATED
from rnasift.training.ptrna.sketching import FamilyWords
from synthetic import make_world
from synthetic_rnas import labelled_rnas, write_labelled_rnas
from training.leak_checks import auc_errors, beyond_chance, hasten, watch

RECIPES = {"default": default, "paper": paper}
FOLD_MAKERS = {"cross_validate": "ptrna, folds", "fit_classes": "ptrna_class, folds"}
TESTERS = {"evaluate_ptrna": "ptrna, test split", "evaluate_classes": "ptrna_class, test split"}
MODEL_TRIALS = {*FOLD_MAKERS.values(), *TESTERS.values()}
TRIALS = {"default": MODEL_TRIALS | {"likeness", "screen"}, "paper": MODEL_TRIALS}
SHUFFLED_PTRNAS = ("snoRNA", "snRNA", "Y_RNA")


@pytest.fixture(scope="module", params=RECIPES)
def recipe(request):
    return request.param


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    hasten(monkeypatch)
    monkeypatch.setattr(paper, "_GRID", {"C": [16.0], "gamma": [0.5, 1.0]})
    for module in (evaluation, classes):
        monkeypatch.setattr(module, "importance", lambda *_: {})


def dataset(inputs, recipe):
    """The first feature numbers the clusters, so that a row can be recognised in any matrix."""
    records, learned = build_dataset(inputs, recipe)
    clusters = records["cluster"].unique().sort().shuffle(seed=0)
    records = records.with_columns(pl.col("cluster").replace_strict(clusters, range(len(clusters))))
    features = ptrna_features(records, learned, PtrnaSettings(("ptrna",)))
    return records, features.insert_column(0, records["cluster"].alias("ptrna_cluster"))


@pytest.fixture(scope="module")
def with_background(recipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rnas")
    files = make_world().write(folder)
    rnas = write_labelled_rnas(folder / "rnas.fa", families=15)
    return dataset(PtrnaLabels({"fasta": files["genome"], "gtf": files["gtf"]}, rnas=rnas), recipe)


@pytest.fixture(scope="module")
def shuffled(recipe, tmp_path_factory):
    """Each cluster has a label at random. Its two near copies share it, so they must not be parted either."""
    rnas, path = labelled_rnas(families=21), tmp_path_factory.mktemp("rnas") / "rnas.fa"
    clusters = sorted({header.split()[0].rpartition(".")[0] for header, _ in rnas})
    random.Random(0).shuffle(clusters)
    labels = (*SHUFFLED_PTRNAS, "tRNA", "pre-miRNA")
    with path.open("w") as file:
        for header, sequence in rnas:
            name, _, family = header.split()
            number = clusters.index(name.rpartition(".")[0])
            split = "test" if number % 2 else "train"
            file.write(f">{name} class={labels[number % 5]} {family} cluster={number} split={split}\n{sequence}\n")
    return dataset(PtrnaLabels(rnas=path), recipe)


def leak_folds(monkeypatch, recipe):
    """Every member learns from its own validation fold too."""
    for name in FOLD_MAKERS:

        def leaky(*arguments, original=getattr(RECIPES[recipe], name)):  # noqa: B008
            return original(*arguments[:-1], lambda seen: arguments[-1](np.ones_like(seen)))

        monkeypatch.setattr(RECIPES[recipe], name, leaky)


def leak_sketches(monkeypatch):
    """No RNA is left out of any sketch."""
    learn = default.learn_sketches
    monkeypatch.setattr(default, "learn_sketches", lambda rnas, *rest: learn(rnas.with_columns(hand=-1), *rest))


def leak_test_split(records, features):
    """The test RNAs are in the training split as well."""
    tested = records["split"] != "train"
    copies = records.filter(tested).with_columns(split=pl.lit("train"), origin=pl.col("origin") + records.height)
    return pl.concat([records, copies]), pl.concat([features, features.filter(tested)])


class Witness:
    """Follows training, and notes at each trial the clusters that are judged and were also learned from."""

    def __init__(self, monkeypatch, recipe):
        self.overlaps = defaultdict(set)  # by trial
        self._lessons = []  # the clusters of each fit so far
        self._origins = {}  # by the id of a member or a sketch: itself, which keeps the id taken, and its clusters
        self._rnas = {}  # the clusters of each FamilyWords' RNAs
        self._trial = None  # of the folds that are under way
        self._watch_models(monkeypatch, RECIPES[recipe])
        self._watch_sketches(monkeypatch)

    def _watch_models(self, monkeypatch, module):
        learners = {default_members: ("fit_network", "fit_catboost"), paper: ("fit_svm", "_search")}
        for owner, names in learners.items():
            for name in names:
                watch(monkeypatch, owner, name, lambda _, matrix, *rest: self._lessons.append(matrix[:, 0]))
        for kind in (Network, BoostedTrees, Svm):
            watch(monkeypatch, kind, "predict", lambda _, member, rows: self._judge(self._trial, member, rows[:, 0]))
        for name, trial in FOLD_MAKERS.items():
            monkeypatch.setattr(module, name, self._following_folds(getattr(module, name), trial))
        for name, trial in TESTERS.items():
            watch(monkeypatch, module, name, lambda _, model, train, test, trial=trial: self._test(trial, train, test))

    def _watch_sketches(self, monkeypatch):
        def learn(_, *tables):
            self._lessons += [table["cluster"].to_numpy() for table in tables]

        def sketch(made, words, chosen=True, *_):
            self._origins[id(made)] = made, set(self._rnas[words][chosen].ravel())

        def judge(trial):
            return lambda _, *arguments: self._judge(trial, arguments[-2], arguments[-1]["cluster"])

        watch(monkeypatch, default, "learn_sketches", learn)
        watch(monkeypatch, default, "guide_weights", learn)
        watch(monkeypatch, FamilyWords, "__init__", lambda _, words, rnas, genomic: self._note_rnas(words, rnas))
        watch(monkeypatch, FamilyWords, "sketch", sketch)
        watch(monkeypatch, FamilyWords, "features", judge("likeness"))
        watch(monkeypatch, sketching, "screen_likeness", judge("screen"))

    def _note_rnas(self, words, rnas):
        self._rnas[words] = rnas["cluster"].to_numpy()

    def _following_folds(self, make_folds, trial):
        def followed(*arguments):
            def fit_members(seen):
                earlier = len(self._lessons)
                members = arguments[-1](seen)
                learned = set(np.concatenate(self._lessons[earlier:]))
                self._origins |= {id(member): (member, learned) for member in members}
                return members

            self._trial = trial
            result = make_folds(*arguments[:-1], fit_members)
            self._trial = None
            return result

        return followed

    def _judge(self, trial, learner, clusters):
        if trial and id(learner) in self._origins and len(clusters):
            self.overlaps[trial] |= self._origins[id(learner)][1] & set(clusters)

    def _test(self, trial, train, test):
        """Nothing at all may have learned from the test split yet, nor may the baselines, which learn from `train`."""
        self.overlaps[trial] |= {*np.concatenate(self._lessons), *train["cluster"]} & set(test["cluster"])


def leaking_trials(monkeypatch, recipe, records, features):
    monkeypatch.setattr(sketching, "_SCREENS", ((100, 10**6, 0, 0.5),))  # for which a few transcripts suffice
    monkeypatch.setattr(default_members._Steps, "for_rows", lambda *_: 10)
    witness = Witness(monkeypatch, recipe)
    fit(records, features, recipe, ("ptrna", "ptrna_class"))
    assert set(witness.overlaps) == TRIALS[recipe]
    return {trial for trial, clusters in witness.overlaps.items() if clusters}


def test_no_cluster_is_both_learned_from_and_judged(monkeypatch, recipe, with_background):
    assert leaking_trials(monkeypatch, recipe, *with_background) == set()


def test_a_leak_shows_as_an_overlap(monkeypatch, recipe, with_background):
    leak_folds(monkeypatch, recipe)
    leak_sketches(monkeypatch)
    assert leaking_trials(monkeypatch, recipe, *leak_test_split(*with_background)) == TRIALS[recipe]


def errors_above_chance(recipe, records, features):
    """For each trial of a model, in standard errors."""
    trained = fit(records, features, recipe, ("ptrna", "ptrna_class"))
    binary, by_class = trained.evaluations
    positives, negatives = trained.models[0].positives, trained.models[0].negatives
    validated_auc = mannwhitneyu(positives, negatives).statistic / (len(positives) * len(negatives))

    def accuracy_errors(suffix, count):
        chance = 1 / len(SHUFFLED_PTRNAS)
        return (by_class["figures"][f"Accuracy, {suffix}"]["value"] - chance) / np.sqrt(chance * (1 - chance) / count)

    return {
        "ptrna, folds": auc_errors(validated_auc, len(positives), len(negatives)),
        "ptrna, test split": auc_errors(binary["figures"]["AUC"]["value"], **binary["counts"]),
        "ptrna_class, folds": accuracy_errors(CROSS_VALIDATED, len(positives)),
        "ptrna_class, test split": accuracy_errors("known families", sum(by_class["counts"].values())),
    }


def test_shuffled_labels_give_chance(recipe, shuffled):
    assert beyond_chance(errors_above_chance(recipe, *shuffled)) == set()


def test_a_leak_lifts_shuffled_labels_above_chance(monkeypatch, recipe, shuffled):
    leak_folds(monkeypatch, recipe)
    assert beyond_chance(errors_above_chance(recipe, *leak_test_split(*shuffled))) == MODEL_TRIALS
