"""The stages from shard to shard, so that features can be kept, and computed apart from the calls."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any

import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.core.parameters import Values
from rnasift.core.shards import read_shards, write_shard
from rnasift.families import settings_of
from rnasift.families.family import Family
from rnasift.models.archive import Archive
from rnasift.scoring.scorer import Families, feature_table, score_table


def extract(family: Family[Any, Any], shard: Path, feature_file: Path, values: Values, out: Path) -> None:
    learned, settings = family.learned(Archive.load(feature_file)), settings_of(family, values)
    write_shard(out, (feature_table(records, family, learned, settings) for records in read_shards([shard])))


def score_shard(shard: Path, features: Mapping[str, Path], families: Families, out: Path) -> None:
    """`features` has the output of `extract` for each family."""

    def scored() -> Iterator[pl.DataFrame]:
        paths = (shard, *(features[ready.family.name] for ready in families))
        for records, *tables in zip_longest(*(read_shards([path]) for path in paths)):
            if records is None or any(table is None or not table["id"].equals(records["id"]) for table in tables):
                raise RnasiftError(f"the features of {shard.name} do not match its records: run again without -resume")
            yield score_table(records, tables, families)

    write_shard(out, scored())
