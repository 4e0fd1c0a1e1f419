"""A shard of records to the features of one family of classifiers."""

from pathlib import Path

import polars as pl

from rnasift.models.archive import Archive
from rnasift.settings import Settings
from rnasift.shards import read_shards, write_shard


def extract(family: str, shard: Path, feature_file: Path, settings: Settings, out: Path) -> None:
    learned = Archive.load(feature_file)
    write_shard(out, (family_features(family, records, learned, settings) for records in read_shards([shard])))


def family_features(family: str, records: pl.DataFrame, learned: Archive, settings: Settings) -> pl.DataFrame:
    """One row for each record, led by its family, sample and id."""
    if family == "circrna":
        from rnasift.features.circrna import circrna_features

        features = circrna_features(records, learned, settings)
    else:
        from rnasift.features.ptrna import ptrna_features

        features = ptrna_features(records, learned, settings)
    return records.select(pl.lit(family).alias("family"), "sample", "id").hstack(features)
