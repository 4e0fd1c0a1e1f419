"""Neither circRNA recipe is judged on what it learned from. Each check is also shown a deliberate leak.

Every learner must ignore the rows that a round withholds: spoiling them changes nothing, by whatever way it might have
read them. `test_ensemble.py` shows that a member is judged on such rows alone.
"""

from dataclasses import asdict

import numpy as np
import polars as pl
import pytest

from rnasift.families.circrna.columns import CODING_POTENTIAL
from rnasift.families.circrna.features import circrna_features
from rnasift.families.circrna.options import CircrnaLabels, CircrnaSettings
from rnasift.training.circrna import build_dataset, default, ensemble, fit, hosts, paper
from rnasift.training.circrna.folds import Round
from rnasift.training.circrna.variants import Data
from synthetic import make_world
from training.leak_checks import auc_errors, beyond_chance, hasten, spoil_runs

RECIPES = {"default": default, "paper": paper}
ROUND = Round(fold=2, with_test=False)
IS_WITHHELD = (pl.col("fold") == 2) | pl.col("is_test")
EVERYTHING = Round(fold=None, with_test=True)


def models(classifiers, variants):
    return {(classifier, variant) for classifier in classifiers for variant in variants}


EVIDENCE = ("sequence", "exons", "span")
HOST_MODELS = models(("cp_pcg", "cp_lncrna", "sp_circ"), [f"linear.{evidence}" for evidence in EVIDENCE])
CIRCLE_MODELS = models(("cp_pcg", "sp_circ"), [f"circle.{evidence}" for evidence in EVIDENCE])
CODING_MODELS = models([CODING_POTENTIAL], ("linear.sequence", "linear.span"))
FORESTS = models(("cp_pcg", "cp_lncrna", "sp_circ"), ("sequence", "span"))
MODELS = {"default": HOST_MODELS | CIRCLE_MODELS | CODING_MODELS, "paper": FORESTS | CODING_MODELS}


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    hasten(monkeypatch)
    monkeypatch.setattr(hosts, "_TEACHER_NETWORKS", 1)
    monkeypatch.setattr(hosts, "_STUDENT_STEPS", 60)
    # The number of trees is the one thing that the paper recipe chooses on its validation folds.
    monkeypatch.setattr(paper, "_TREE_COUNTS", [10])
    monkeypatch.setattr(ensemble, "_permutation_importance", lambda *_: {})
    monkeypatch.setattr(ensemble, "_gc_and_length_auc", lambda *_: 0.5)


@pytest.fixture(scope="module")
def datasets(tmp_path_factory):
    files = make_world(genes_per_contig=60, contigs=("chr2", "chr3", "chr4")).write(tmp_path_factory.mktemp("world"))
    inputs = CircrnaLabels({"fasta": files["genome"], "gtf": files["gtf"]}, circles=files["known_circles"])
    built = {recipe: build_dataset(inputs, recipe) for recipe in RECIPES}
    return {
        recipe: Data(records, circrna_features(records, learned, CircrnaSettings(("cp_pcg",))))
        for recipe, (records, learned) in built.items()
    }


def spoiled(data):
    withheld = data.records.select(IS_WITHHELD).to_series()
    return Data(
        data.records.with_columns(
            sequence=pl.when(withheld).then(pl.col("sequence").str.reverse()).otherwise("sequence")
        ),
        data.features.select(
            pl.when(withheld).then(pl.col(name) * 2 + 1).otherwise(name).cast(kind)
            for name, kind in data.features.schema.items()
        ),
    )


def members(monkeypatch, recipe, data):
    """What each learner of the recipe makes of one round, as lists of numbers."""
    found = {}

    def learn_one_round(card, examples, learn):
        arrays = asdict(learn(ROUND))
        del arrays["feature"]  # a forest's columns are numbered among the word pairs of all folds
        found[card.classifier, card.variant] = [array.tolist() for array in arrays.values()]
        return []

    for module in RECIPES.values():
        monkeypatch.setattr(module, "fit_model", learn_one_round)
    RECIPES[recipe].fit(data, ("cp_pcg", "cp_lncrna", "sp_circ"))
    default.fit_coding_potential(data)
    return found


def leaking_models(monkeypatch, recipe, data):
    before = members(monkeypatch, recipe, data)
    spoil_runs(monkeypatch, IS_WITHHELD)
    after = members(monkeypatch, recipe, spoiled(data))
    assert set(before) == MODELS[recipe]
    return {name for name in before if before[name] != after[name]}


def leak_rounds(monkeypatch):
    monkeypatch.setattr(Round, "trains_on", lambda _, rows: np.ones(rows.height, bool))


def leak_forests(monkeypatch):
    """Each fold gets its neighbour's forest."""
    forests = paper._forests
    monkeypatch.setattr(paper, "_forests", lambda *arguments: list(np.roll(forests(*arguments), 1)))


def leak_teacher(monkeypatch):
    log_odds = hosts.Teacher._log_odds
    monkeypatch.setattr(hosts.Teacher, "_log_odds", lambda teacher, _: log_odds(teacher, EVERYTHING))


def leak_pair_selection(monkeypatch):
    choose_pairs = paper._choose_pairs
    monkeypatch.setattr(paper, "_choose_pairs", lambda records: choose_pairs(records.with_columns(fold=-1)))


@pytest.mark.parametrize("recipe", RECIPES)
def test_no_learner_reads_what_its_round_withholds(monkeypatch, datasets, recipe):
    assert leaking_models(monkeypatch, recipe, datasets[recipe]) == set()


@pytest.mark.parametrize(
    ("recipe", "leak", "expected"),
    [
        ("default", leak_rounds, MODELS["default"]),
        ("default", leak_teacher, HOST_MODELS),
        ("paper", leak_forests, FORESTS),
        ("paper", leak_pair_selection, FORESTS),
    ],
)
def test_a_leak_shows_in_the_models_that_it_reaches(monkeypatch, datasets, recipe, leak, expected):
    leak(monkeypatch)
    assert leaking_models(monkeypatch, recipe, datasets[recipe]) == expected


def errors_with_shuffled_labels(recipe, data):
    """For each model, how many standard errors its cross-validated AUC lies above chance."""
    alike = ["evidence", "kind"] if recipe == "default" else ["evidence"]  # the paper's label is the kind itself
    labels = pl.struct("label", "stem", "sample_count").shuffle(seed=1).over(alike)
    biotypes = pl.col("biotype").shuffle(seed=2).over("evidence", "kind")
    records = data.records.with_columns(labels.struct.unnest(), biotypes)
    if recipe == "default":
        # These labels must agree with their hosts' lists of circles, which the world drew at random anyway.
        is_run = (pl.col("kind") == "circle") & (pl.col("evidence") == "exons")
        records = records.with_columns(label=pl.when(is_run).then(data.records["label"]).otherwise("label"))
    errors = {
        (each["classifier"], each["variant"]): auc_errors(
            each["figures"]["AUC"]["value"], each["counts"]["positives"], each["counts"]["negatives"]
        )
        for each in fit(records, data.features, recipe, ("cp_pcg", "cp_lncrna", "sp_circ")).evaluations
    }
    return {name: errors[name] for name in MODELS[recipe]}


@pytest.mark.parametrize("recipe", RECIPES)
def test_shuffled_labels_give_chance(datasets, recipe):
    assert beyond_chance(errors_with_shuffled_labels(recipe, datasets[recipe])) == set()


@pytest.mark.parametrize(
    ("recipe", "leak", "expected"), [("default", leak_rounds, MODELS["default"]), ("paper", leak_forests, FORESTS)]
)
def test_a_leak_lifts_shuffled_labels_above_chance(monkeypatch, datasets, recipe, leak, expected):
    leak(monkeypatch)
    assert beyond_chance(errors_with_shuffled_labels(recipe, datasets[recipe])) == expected
