"""Is a record a ptRNA, and of which class?"""

import numpy as np
import polars as pl

from rnasift.core.records import OK, conform
from rnasift.core.sequences import Array
from rnasift.families.batch import spread
from rnasift.families.ptrna.strands import REVERSE, TOO_LONG, best_strand
from rnasift.models.model import DECIMALS, Model
from rnasift.models.model_set import ModelSet
from rnasift.scoring.table import LONGER_THAN_PTRNAS, MAY_HOLD_PTRNAS, PTRNA_SCORES
from rnasift.settings import PTRNA_CLASSES, Settings

_MAY_BE_A_CONTIG = 100_000  # of a longer record, "no ptRNA" would be read as "holds none"


def classify_ptrna(records: pl.DataFrame, features: pl.DataFrame, models: ModelSet, settings: Settings) -> pl.DataFrame:
    variants = {model.card.variant: model for model in models.variants("ptrna")}
    if not variants:
        return PTRNA_SCORES.to_frame().clear(records.height)
    scores, is_reverse = best_strand(variants["forward"], features, settings.strand)
    rates = variants[settings.strand].fpr(scores)
    called = pl.Series(rates <= settings.ptrna_fpr)
    table = pl.DataFrame(
        {
            "ptrna": scores,
            "ptrna_fpr": rates,
            "ptrna_call": called,
            "ptrna_strand": pl.Series(["forward", "reverse"]).gather(is_reverse.astype(np.intp)),
        }
    )

    def of_best_strand(name: str) -> pl.Expr:
        if settings.strand == "forward":
            return pl.col(name)
        return pl.when(pl.Series(is_reverse)).then(REVERSE + name).otherwise(name).alias(name)

    if "ptrna_class" in settings.classifiers:
        for model in models.variants("ptrna_class"):
            matrix = features.select(map(of_best_strand, model.card.features)).filter(called).to_numpy()
            table = table.hstack(spread(_class_columns(class_probabilities(model, matrix)), called))
    if not settings.skip_structures:
        # Either every examined strand was folded for its features, or only the called ones were.
        folded = "structure" in features.columns
        shown = (
            of_best_strand(name) if folded else pl.col(f"called_{name}").alias(name) for name in ("mfe", "structure")
        )
        table = table.hstack(features.select(shown))
    is_ok, may_be_contig = records["status"] == OK, records["length"] > _MAY_BE_A_CONTIG
    answered = is_ok & ~may_be_contig
    note = pl.when(is_ok & may_be_contig).then(pl.lit(MAY_HOLD_PTRNAS)).when(is_ok & features[TOO_LONG])
    return spread(conform(table, PTRNA_SCORES).filter(answered), answered).with_columns(
        ptrna_note=note.then(pl.lit(LONGER_THAN_PTRNAS))
    )


def class_probabilities(model: Model, matrix: Array) -> Array:
    """The members' mean probabilities, with a column for each of PTRNA_CLASSES."""
    total = np.zeros((len(matrix), len(PTRNA_CLASSES)))
    for member in model.members:
        log_odds = member.predict(matrix)
        odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
        total += odds / odds.sum(axis=1, keepdims=True)
    return (total / len(model.members)).round(DECIMALS)


def _class_columns(probabilities: Array) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "ptrna_class": pl.Series(PTRNA_CLASSES).gather(probabilities.argmax(axis=1)),
            "ptrna_class_prob": probabilities.max(axis=1),
            **{f"prob_{name}": values for name, values in zip(PTRNA_CLASSES, probabilities.T, strict=True)},
        }
    )
