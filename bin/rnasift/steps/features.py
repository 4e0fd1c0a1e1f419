"""A shard of records to the features of one family of classifiers."""

from pathlib import Path

import polars as pl

from rnasift.core.shards import read_shards, write_shard
from rnasift.models.archive import Archive
from rnasift.settings import Settings


def extract(family: str, shard: Path, feature_file: Path, settings: Settings, out: Path) -> None:
    learned = Archive.load(feature_file)
    write_shard(out, (family_features(family, records, learned, settings) for records in read_shards([shard])))


def family_features(family: str, records: pl.DataFrame, learned: Archive, settings: Settings) -> pl.DataFrame:
    """One row for each record, led by its family, sample and id."""
    if family == "circrna":
        from rnasift.families.circrna.features import circrna_features

        features = circrna_features(records, learned, settings)
    else:
        from rnasift.families.ptrna.features import ptrna_features

        features = ptrna_features(records, learned, settings)
    return records.select(pl.lit(family).alias("family"), "sample", "id").hstack(features)
