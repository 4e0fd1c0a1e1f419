import random

import polars as pl
import pytest

import stages
from rnasift.families.ptrna.features import ptrna_features
from rnasift.families.ptrna.options import PtrnaLabels, PtrnaSettings
from rnasift.models.model_set import ModelSet, write_manifest
from rnasift.training.ptrna import build_dataset, fit
from synthetic_rnas import cd_snorna, haca_snorna, hairpin, random_bases, write_labelled_rnas


@pytest.fixture(scope="module", params=["default", "paper"])
def trained(request, tmp_path_factory):
    folder, recipe = tmp_path_factory.mktemp("models"), request.param
    records, learned = build_dataset(PtrnaLabels(rnas=write_labelled_rnas(folder / "rnas.fa")), recipe)
    result = fit(records, ptrna_features(records, learned, PtrnaSettings(("ptrna",))), recipe, ("ptrna", "ptrna_class"))
    result.learned.to_archive().save(folder / "ptrna.features.npz")
    for model in result.models:
        model.to_archive().save(folder / f"{model.card.classifier}.{model.card.variant}.npz")
    write_manifest(folder, "test", recipe, "human")
    return ModelSet(folder), result.evaluations


def test_the_models_learn(trained):
    binary, classes = (evaluation["figures"] for evaluation in trained[1])
    assert binary["AUC"]["value"] > 0.9
    assert classes["Accuracy, cross-validated by cluster"]["value"] > 0.7  # always answering snoRNA scores 0.65


def test_the_saved_models_score_new_rnas_and_name_no_unseen_class(trained):
    models, rng = trained[0], random.Random(99)
    snornas = [make(rng) for make in (cd_snorna, haca_snorna) for _ in range(10)]
    records = pl.DataFrame({"sequence": snornas + [hairpin(rng, 32, random_bases(rng, 12)) for _ in range(20)]})
    records = records.with_columns(length=pl.col("sequence").str.len_bytes(), status=pl.lit("ok"))
    scores = stages.scores("ptrna", records, models, ptrna_fpr=0.1)
    assert (scores["ptrna_class"][:20] == "snoRNA").sum() >= 15
    assert scores["ptrna_call"][20:].sum() <= 4
    assert scores["prob_telomerase"].max() == 0
    assert "not trained on RNaseP, RNaseMRP, telomerase" in models.variants("ptrna_class")[0].card.verdict
