"""`cohort.tsv`: one row for each back-splice or intron chain, with every sample's id and abundance."""

from collections.abc import Iterable
from typing import IO

import numpy as np
import polars as pl

from rnasift.core.staging import Staging
from rnasift.results import layout
from rnasift.results.columns import (
    BEST_COLUMNS,
    BEST_NAMES,
    MERIT,
    MISSING,
    as_text,
    for_spreadsheet,
    header,
    printed,
    write_rows,
)
from rnasift.results.exports import listed
from rnasift.results.sorter import Sorter, best_of_each_key, padded

_ABUNDANCES = ("reads", "tpm")
_PLACE = ("match", "chrom", "start", "end", "strand", "intron_starts", "intron_ends")
_COLUMNS = (*_PLACE, "samples", "gene_id", "gene_name", *BEST_NAMES)
_CELLS_AT_ONCE = 1_000_000


def cohort_rows(scored: pl.DataFrame) -> pl.DataFrame:
    """All that the cohort's table needs of some records."""
    return _keyed(scored.drop_nulls(["chrom", "start", "end"]))


def stage_cohort(tables: Iterable[pl.DataFrame], names: list[str], staging: Staging) -> None:
    """From the `cohort_rows` of every sample, in order."""
    sorter, indices = Sorter(staging.scratch / "cohort"), {name: index for index, name in enumerate(names)}
    abundances: dict[int, set[str]] = {}  # of each sample that has coordinates
    for rows in tables:
        given = rows.group_by("sample").agg(pl.col(_ABUNDANCES).count())
        for sample in given.iter_rows(named=True):
            abundances.setdefault(indices[sample["sample"]], set()).update(filter(sample.get, _ABUNDANCES))
        here = {name: indices[name] for name in given["sample"]}
        sorter.add(rows.with_columns(sample_index=pl.col("sample").replace_strict(here, return_dtype=pl.Int64)))
    fields = {
        index: ["id", *(name for name in _ABUNDANCES if name in named)] for index, named in sorted(abundances.items())
    }
    titles = [f"{names[index]}:{name}" for index, shown in fields.items() for name in shown]
    with staging.append(layout.COHORT) as file:
        file.write(header([*_COLUMNS, *pl.DataFrame({"id": titles}, {"id": pl.String}).pipe(for_spreadsheet)["id"]]))
        for part in sorter.parts():
            _write_part(part, fields, file)


def _keyed(located: pl.DataFrame) -> pl.DataFrame:
    """Transcripts match by their introns, whatever their ends; all else matches by its two ends."""
    starts, ends = pl.col("exon_starts"), pl.col("exon_ends")
    circle = pl.col("kind") == "circle"
    chain = ~circle & (starts.list.len() > 1).fill_null(False)
    return located.select(
        *("sample", "chrom", "start", "end", "strand", "gene_id", "gene_name", *_ABUNDANCES),
        *BEST_COLUMNS,
        MERIT,
        match=pl.when(circle)
        .then(pl.lit("backsplice"))
        .when(chain)
        .then(pl.lit("intron_chain"))
        .otherwise(pl.lit("interval")),
        intron_starts=pl.when(chain).then(listed(ends.list.slice(0, ends.list.len() - 1))),
        intron_ends=pl.when(chain).then(listed(starts.list.slice(1))),
        first=pl.when(chain).then(ends.list.first()).otherwise("start"),
        last=pl.when(chain).then(starts.list.last()).otherwise("end"),
    ).select(
        pl.exclude("first", "last"),
        key=pl.concat_str(
            *("chrom", padded(pl.col("first")), padded(pl.col("last")), "strand", "match"),
            *("intron_starts", "intron_ends"),
            separator="\t",
            ignore_nulls=True,
        ),
    )


def _write_part(part: pl.DataFrame, fields: dict[int, list[str]], file: IO[bytes]) -> None:
    features = best_of_each_key(
        part, start=pl.col("start").min(), end=pl.col("end").max(), samples=pl.col("sample_index").n_unique()
    ).select(_COLUMNS)
    cells = _cells(part, fields)
    feature, column = cells["feature"].to_numpy(), np.searchsorted(list(fields), cells["sample_index"].to_numpy())
    blanks = pl.Series(["\t".join([MISSING] * len(names)) for names in fields.values()])
    texts = pl.concat([blanks, cells["text"]], rechunk=True)
    step = max(1, _CELLS_AT_ONCE // len(fields))
    for first in range(0, len(features), step):
        rows = for_spreadsheet(features.slice(first, step))
        # Each place in the grid points to its sample's blank, unless it has a cell.
        grid = np.tile(np.arange(len(fields)), (len(rows), 1))
        filled = np.arange(*np.searchsorted(feature, [first, first + step]))
        grid[feature[filled] - first, column[filled]] = filled + len(blanks)
        write_rows(rows.with_columns(cells=texts.gather(grid.ravel()).reshape(grid.shape).arr.join("\t")), file)


def _cells(part: pl.DataFrame, fields: dict[int, list[str]]) -> pl.DataFrame:
    """What each sample says of each feature, as tab-separated text. Records of one sample that match are summed."""
    totals = [pl.when(pl.col(name).count() > 0).then(pl.col(name).sum().round_sig_figs(12)) for name in _ABUNDANCES]
    shown = [
        pl.when(pl.col("sample_index").is_in([index for index, names in fields.items() if name in names])).then(
            printed(pl.col(name))
        )
        for name in _ABUNDANCES
    ]
    return (
        part.group_by(pl.col("key").rle_id().alias("feature"), "sample_index", maintain_order=True)
        .agg("id", *totals)
        .with_columns(pl.col("id").list.join(","))
        .with_columns(text=pl.concat_str(as_text(pl.col("id")), *shown, separator="\t", ignore_nulls=True))
    )
