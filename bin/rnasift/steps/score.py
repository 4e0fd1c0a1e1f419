"""A shard of records and its features to scores."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.core.shards import read_shards, write_shard
from rnasift.models.model_set import ModelSet
from rnasift.scoring.scorer import score_table
from rnasift.settings import Settings


def score_shard(
    shard: Path, feature_tables: Sequence[Path], models_folder: Path, settings: Settings, out: Path
) -> None:
    models = ModelSet(models_folder)

    def scored() -> Iterator[pl.DataFrame]:
        for records, *features in zip_longest(*(read_shards([path]) for path in (shard, *feature_tables))):
            if records is None or any(table is None or not table["id"].equals(records["id"]) for table in features):
                raise RnasiftError(f"the features of {shard.name} do not match its records: run again without -resume")
            yield score_table(records, features, models, settings)

    write_shard(out, scored())
