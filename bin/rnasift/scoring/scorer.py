"""All classifiers' columns, beside what was known of each record."""

from collections.abc import Sequence

import polars as pl

from rnasift.core.records import conform
from rnasift.families.circrna.classify import classify_circrna
from rnasift.families.ptrna.classify import classify_ptrna
from rnasift.models.model_set import ModelSet
from rnasift.scoring.table import SCORED
from rnasift.settings import Settings

_CLASSIFY = {"circrna": classify_circrna, "ptrna": classify_ptrna}


def score_table(
    records: pl.DataFrame, features: Sequence[pl.DataFrame], models: ModelSet, settings: Settings
) -> pl.DataFrame:
    if records.is_empty():
        return SCORED.to_frame()
    scored = records
    for table in features:
        scored = scored.with_columns(_CLASSIFY[table["family"][0]](records, table, models, settings))
    exported = (
        pl.col("ptrna_call")
        | (pl.col("kind") == "circle")
        | (pl.col("circ_call") & (pl.col("backsplices").list.len() > 0))
    )
    return conform(scored, SCORED).with_columns(sequence=pl.when(exported).then("sequence"))
