"""The rows that the default recipe learns from: their folds, their views and their weights.

A model that has only seen RNAs whose relatives are in the sketch learns to trust likeness alone. So an RNA has two
views: with its own cluster left out of the sketch, and with its whole clan `hidden`, as a new family would be.
"""

import polars as pl

from rnasift.training.learners import SEED
from rnasift.training.ptrna.background import BACKGROUND
from rnasift.training.ptrna.dataset import ANTISENSE, FLANKED, IS_POSITIVE, MUTATED, WHOLE
from rnasift.training.ptrna.ensembles import FOLDS
from rnasift.training.ptrna.evaluation import IS_USUAL_PIECE
from rnasift.training.ptrna.labelled import IS_DIVERSE, IS_PTRNA, deal
from rnasift.training.ptrna.sketching import HANDS

IS_WHOLE = pl.col("form") == WHOLE
IS_BACKGROUND = pl.col("class") == BACKGROUND

_CLANS_PER_NOVEL = 3
_CLUSTER_MEMBERS = 4  # of a ptRNA's cluster that are learned from; a negative's cluster gives one

# Weights were chosen by cross-validation. Most goes to what is hard: new families, of either label.
# Cut short, an RNA of a new family has lost the boxes that it could be known by, and so weighs nothing.
_HIDDEN_PTRNA_WEIGHTS = {WHOLE: 1.0, MUTATED: 1.0, FLANKED: 0.25}
_TYPICAL_FAMILY_SIZE = 10  # clusters
_FAMILY_SIZE_EXPONENT = -0.2  # so that a few large families do not stand for all new ones
_KNOWN_PTRNA_WEIGHTS = {WHOLE: 0.7, MUTATED: 0.0}
_CUT_OR_FLANKED_KNOWN_PTRNA_WEIGHT = 0.4
_PTRNA_ANTISENSE_WEIGHT = 0.4
_OTHER_ANTISENSE_WEIGHT = 0.12
_BACKGROUND_WEIGHT = 0.35
_HIDDEN_NEGATIVE_WEIGHT = 1.0
_OTHER_NEGATIVE_WEIGHT = 0.7


def with_folds(rows: pl.DataFrame) -> pl.DataFrame:
    """Add the columns that say how each record is held out. A cluster always stays together.

    - `diverse`: its class has enough clans for hiding one to teach something.
    - `novel`: its clan is among the third of a diverse class's that are held out whole.
    - `fold`: the ensemble's fold that validates on it.
    - `hand`: the group with which it is left out of the sketch.
    """
    clan_hand = deal(rows, "clan", _CLANS_PER_NOVEL * FOLDS)
    rows = rows.with_columns(diverse=IS_DIVERSE & ~IS_BACKGROUND)
    rows = rows.with_columns(novel=pl.col("diverse") & (clan_hand < FOLDS), hand=deal(rows, "cluster", HANDS))
    fold = pl.when("novel").then(clan_hand).otherwise(deal(rows, "cluster", FOLDS, SEED + 1))
    return rows.with_columns(fold=fold).with_columns(pl.col("fold").first().over("cluster"))


def views_of(rows: pl.DataFrame) -> pl.DataFrame:
    """One row for each view of the records of `with_folds`.

    - `hidden`: its clan is left out of the sketch.
    - `natural`: this is the view in which the record is validated, which is the hidden one for a novel clan.
    - `typical` and `pool`: as `cross_validate` needs them.
    - `weight`: in training.
    """
    rows = rows.with_columns(
        cluster_size=pl.len().over("cluster", "form"), family_size=pl.col("cluster").n_unique().over("family")
    )
    member = pl.int_range(pl.len()).over("cluster", "form")
    rows = rows.filter(IS_BACKGROUND | (member < pl.when(IS_PTRNA).then(_CLUSTER_MEMBERS).otherwise(1)))
    natural = rows.with_columns(hidden="novel", natural=True)
    opposite = rows.filter("diverse", IS_WHOLE | IS_POSITIVE).with_columns(hidden=~pl.col("novel"), natural=False)
    views = pl.concat([natural, opposite]).filter((pl.col("form") != MUTATED) | pl.col("hidden"))
    typical = pl.col("natural") & pl.col("representative")
    pool = pl.when(typical, ~IS_PTRNA).then(pl.lit("RNAs")).when(IS_USUAL_PIECE).then("form")
    weight = pl.when(IS_POSITIVE).then(_positive_weight()).otherwise(_negative_weight())
    return views.with_columns(typical=typical, pool=pool, weight=weight)


def _positive_weight() -> pl.Expr:
    """The members of a cluster share one weight."""
    form = pl.col("form")
    rarity = (pl.col("family_size") / _TYPICAL_FAMILY_SIZE) ** _FAMILY_SIZE_EXPONENT
    as_new = form.replace_strict(_HIDDEN_PTRNA_WEIGHTS, default=0.0) * rarity
    as_known = form.replace_strict(_KNOWN_PTRNA_WEIGHTS, default=_CUT_OR_FLANKED_KNOWN_PTRNA_WEIGHT)
    members = pl.col("cluster_size").clip(upper_bound=_CLUSTER_MEMBERS)
    return pl.when("hidden").then(as_new).otherwise(as_known) / members


def _negative_weight() -> pl.Expr:
    return (
        pl.when(form=ANTISENSE)
        .then(pl.when(IS_PTRNA).then(_PTRNA_ANTISENSE_WEIGHT).otherwise(_OTHER_ANTISENSE_WEIGHT))
        .when(IS_BACKGROUND)
        .then(_BACKGROUND_WEIGHT)
        .when(IS_WHOLE, "hidden")
        .then(_HIDDEN_NEGATIVE_WEIGHT)
        .otherwise(_OTHER_NEGATIVE_WEIGHT)
    )
