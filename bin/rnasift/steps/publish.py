"""Feature shards to one table for each sample and family, for users who ask for them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl
import polars.selectors as cs

from rnasift.results.layout import sample_file
from rnasift.shards import read_shards


def publish_features(feature_tables: Sequence[Path], outdir: Path) -> None:
    """The shards of each family must be in order."""
    write_features(read_shards(feature_tables), outdir)


def write_features(tables: Iterable[pl.DataFrame], outdir: Path) -> None:
    unfinished: set[Path] = set()
    for table in tables:
        for (family, sample), rows in table.partition_by("family", "sample", as_dict=True, include_key=False).items():
            path = outdir / sample_file(sample, f"{family}_features.tsv.part")
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab" if path in unfinished else "wb") as file:
                rows.drop(cs.nested()).write_csv(
                    file, separator="\t", include_header=path not in unfinished, null_value="NA", quote_style="never"
                )
            unfinished.add(path)
    for path in unfinished:
        path.replace(path.with_suffix(""))
