import polars as pl
import pytest

from rnasift.families.ptrna.options import PtrnaLabels
from rnasift.training.ptrna import build_dataset
from rnasift.training.ptrna.views import views_of, with_folds
from synthetic_rnas import write_labelled_rnas


@pytest.fixture(scope="module")
def views(tmp_path_factory):
    rnas = write_labelled_rnas(tmp_path_factory.mktemp("rnas") / "rnas.fa")
    records, _ = build_dataset(PtrnaLabels(rnas=rnas), "default")
    return views_of(with_folds(records.with_columns(representative=pl.col("form") == "whole")))


def test_a_clan_that_is_validated_as_new_is_in_no_other_fold(views):
    clans = views.group_by("clan").agg(new=(pl.col("typical") & pl.col("hidden")).any(), folds=pl.n_unique("fold"))
    assert clans.filter("new")["folds"].unique().to_list() == [1]
    assert clans.filter(new=False)["folds"].max() > 1


def test_only_the_rnas_of_a_diverse_class_are_also_seen_with_their_clan_hidden(views):
    seen = views.filter(form="whole").group_by("class", "origin").agg(pl.col("hidden").sort())
    assert seen.filter(pl.col("class") == "snoRNA")["hidden"].unique().to_list() == [[False, True]]
    assert seen.filter(pl.col("class") == "snRNA")["hidden"].unique().to_list() == [[False]]
