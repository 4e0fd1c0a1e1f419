"""The shipped models, through the feature step and the classifier."""

import random

import polars as pl
import pytest
import RNA
from polars.testing import assert_frame_equal

import stages
from rnasift.core.sequences import reverse_complement
from rnasift.families.ptrna.columns import COLUMNS
from synthetic_rnas import example_ptrnas, random_bases

RNG = random.Random(0)
SNORNAS = list(example_ptrnas().values())
MIXED = [*SNORNAS, *(random_bases(RNG, length) for length in (30, 90, 200, 310)), "A" * 80, "ACGTN" * 20, None]
both_recipes = pytest.mark.parametrize("recipe", ["default", "paper"])


def score(sequences, recipe="default", **choices):
    records = pl.DataFrame({"sequence": sequences}, {"sequence": pl.String}).with_columns(
        length=pl.col("sequence").str.len_bytes().cast(pl.Int64),
        status=pl.when(pl.col("sequence").is_null()).then(pl.lit("no_sequence")).otherwise(pl.lit("ok")),
    )
    return stages.scores("ptrna", records, recipe, **choices)


def test_textbook_snornas_are_called_and_folded():
    for sequence, row in zip(SNORNAS, score(SNORNAS).iter_rows(named=True), strict=True):
        structure, energy = RNA.fold(sequence.replace("T", "U"))
        assert (row["ptrna_call"], row["ptrna_class"], row["structure"]) == (True, "snoRNA", structure)
        assert row["mfe"] == pytest.approx(energy, abs=0.005)
        assert 0 < row["ptrna_fpr"] <= 0.01


def test_random_sequence_is_seldom_called_and_then_has_no_class():
    scores = score([random_bases(RNG, RNG.randint(60, 300)) for _ in range(500)])
    assert scores["ptrna_call"].mean() < 0.02
    assert scores["ptrna_class"].is_not_null().equals(scores["ptrna_call"])


def test_whatever_is_called_at_a_looser_rate_is_folded():
    scores = score([random_bases(RNG, 70) for _ in range(60)], ptrna_fpr=0.5)
    assert 5 < scores["ptrna_call"].sum() < 60
    assert scores["structure"].is_not_null().equals(scores["ptrna_call"])


@both_recipes
def test_a_long_record_scores_0_and_is_not_scanned(recipe):
    row = score([random_bases(RNG, 700) + SNORNAS[0] + random_bases(RNG, 700)], recipe).row(0, named=True)
    assert (row["ptrna"], row["ptrna_fpr"], row["ptrna_call"], row["structure"]) == (0, 1, False, None)


@both_recipes
@pytest.mark.parametrize("strand", ["forward", "both"])
def test_a_record_scores_alone_as_in_company(recipe, strand):
    together = score(MIXED, recipe, strand=strand)
    assert_frame_equal(pl.concat(score([text], recipe, strand=strand) for text in MIXED), together, check_exact=True)
    assert set(together.row(-1)) == {None}
    assert together.schema == score([], recipe, strand=strand).schema == COLUMNS


@both_recipes
def test_skipping_structures_changes_nothing_else(recipe):
    skipped = score(MIXED, recipe, skip_structures=True)
    assert skipped["structure"].null_count() == skipped["mfe"].null_count() == len(MIXED)
    assert skipped.drop("mfe", "structure").equals(score(MIXED, recipe).drop("mfe", "structure"))


@both_recipes
def test_both_strands_describe_the_better_one_at_a_higher_rate(recipe):
    sense = score(SNORNAS, recipe, strand="both")
    antisense = score([reverse_complement(text) for text in SNORNAS], recipe, strand="both")
    assert sense.drop("ptrna_strand").equals(antisense.drop("ptrna_strand"))
    assert (sense["ptrna_strand"] != antisense["ptrna_strand"]).all()
    middling = pl.Series([0.3, 0.6]).to_numpy()
    rates = {model.card.variant: model.fpr(middling) for model in stages.shipped(recipe).variants("ptrna")}
    assert (rates["both"] > rates["forward"]).all()


def test_an_antisense_snorna_is_called_only_on_both_strands():
    antisense = [reverse_complement(SNORNAS[0])]
    assert not score(antisense)["ptrna_call"].item()
    assert score(antisense, strand="both").select("ptrna_call", "ptrna_strand").row(0) == (True, "reverse")


def test_the_class_is_left_out_unless_asked_for():
    assert score(SNORNAS, classifiers=("ptrna",))["ptrna_class"].null_count() == len(SNORNAS)
