"""Is a record a ptRNA, and of which class?"""

import numpy as np
import polars as pl

from rnasift.core.arrays import spread
from rnasift.core.records import OK, conform
from rnasift.core.sequences import Array
from rnasift.families.family import Ready
from rnasift.families.ptrna.columns import COLUMNS, LONGER_THAN_PTRNAS, MAY_HOLD_PTRNAS, PROBABILITIES, PTRNA_CLASSES
from rnasift.families.ptrna.learned import PtrnaLearned
from rnasift.families.ptrna.options import PtrnaSettings
from rnasift.families.ptrna.strands import TOO_LONG, best_strand, of_strand
from rnasift.models.model import DECIMALS, Model

_MAY_BE_A_CONTIG = 100_000  # of a longer record, "no ptRNA" would be read as "holds none"


def classify_ptrna(
    records: pl.DataFrame, features: pl.DataFrame, ready: Ready[PtrnaLearned, PtrnaSettings]
) -> pl.DataFrame:
    settings, variants = ready.settings, {model.card.variant: model for model in ready.variants("ptrna")}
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
    for model in ready.variants("ptrna_class"):
        matrix = of_strand(features, model.card.features, pl.Series(is_reverse)).filter(called).to_numpy()
        table = table.hstack(spread(_class_columns(class_probabilities(model, matrix)), called))
    is_ok, may_be_contig = records["status"] == OK, records["length"] > _MAY_BE_A_CONTIG
    answered = is_ok & ~may_be_contig
    note = pl.when(is_ok & may_be_contig).then(pl.lit(MAY_HOLD_PTRNAS)).when(is_ok & features[TOO_LONG])
    return spread(conform(table, COLUMNS).filter(answered), answered).with_columns(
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
            **dict(zip(PROBABILITIES, probabilities.T, strict=True)),
        }
    )
