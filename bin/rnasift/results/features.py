"""Feature shards to one table for each sample and family, for users who ask for them."""

from collections.abc import Iterable

import polars as pl
import polars.selectors as cs

from rnasift.core.staging import Staging
from rnasift.results.layout import sample_file


def stage_features(tables: Iterable[pl.DataFrame], staging: Staging) -> None:
    """The tables of each family must be in order."""
    for table in tables:
        for (family, sample), rows in table.partition_by("family", "sample", as_dict=True, include_key=False).items():
            name = sample_file(sample, f"{family}_features.tsv")
            is_first = name not in staging.drafts
            with staging.append(name) as file:
                rows.drop(cs.nested()).write_csv(
                    file, separator="\t", include_header=is_first, null_value="NA", quote_style="never"
                )
