"""Scoring for Python programs."""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

import polars as pl

from rnasift.core.disks import scratch_folder
from rnasift.core.errors import RnasiftError
from rnasift.core.parameters import checked_values
from rnasift.core.threads import check_cores
from rnasift.modes import MODES
from rnasift.modes.score import local
from rnasift.scoring.run_info import RunInfo
from rnasift.scoring.table import SCORED, TABLE_COLUMNS

if TYPE_CHECKING:
    import pandas

StrPath = str | PathLike[str]


def score(input: StrPath, *, cores: int | None = None, **parameters: Any) -> "pandas.DataFrame":
    """The score table of a file or a sample sheet, with a last column for the sample. No results are written.

    Parameters have the pipeline's names: `fasta`, `gtf`, `kind`, `models`, `circ_fpr` and so on.
    """
    import pandas

    if written := {"outdir", "publish_features"}.intersection(parameters):
        raise RnasiftError(f"rnasift.score writes no files, so it takes no {min(written)}: call rnasift.run")
    with scratch_folder() as scratch:
        job = local.Job(_checked(input, parameters), scratch, check_cores(cores))
        columns = (*TABLE_COLUMNS, "sample")
        tables = [scored.select(columns) for scored in job.scored()]
        job.concluded()
    table = pl.concat([SCORED.to_frame().select(columns), *tables])
    dtypes = {pl.String(): "str", pl.Boolean(): "boolean", pl.Int64(): "Int64", pl.Float64(): "float64"}
    return pandas.DataFrame({column.name: pandas.array(column.to_list(), dtypes[column.dtype]) for column in table})


def run(
    input: StrPath,
    outdir: StrPath,
    *,
    cores: int | None = None,
    multiqc: bool = False,
    sample_sheet: bool = True,
    **parameters: Any,
) -> RunInfo:
    """Score a file or a sample sheet, and write the results folder. A failure leaves earlier results as they were.

    With `sample_sheet=False` the input is one sample's data whatever it looks like, and cannot name other files.
    """
    return local.run(_checked(input, {"outdir": outdir, **parameters}), check_cores(cores), multiqc, sample_sheet)


def _checked(input: StrPath, parameters: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(input, str | PathLike):
        raise RnasiftError(f"input is a {type(input).__name__}: give the path of a file or a sample sheet")
    return checked_values({"input": input, **parameters}, MODES["score"].parameters)
