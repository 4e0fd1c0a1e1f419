"""Scoring on one machine, for the command line, the web page and Python programs."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from rnasift.core.disks import scratch_folder, writing_results
from rnasift.core.errors import RnasiftError, require_extra
from rnasift.core.parameters import references_from, scoring_options, settings_from, with_defaults
from rnasift.core.progress import counted
from rnasift.core.shards import pieces, read_shards, write_shard
from rnasift.core.staging import staged
from rnasift.core.threads import available_cores, refuse_if_forked
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.samples import read_samples
from rnasift.models.model_set import ModelSet
from rnasift.reports import stage_reports
from rnasift.reports.multiqc import stage_multiqc
from rnasift.results.features import stage_features
from rnasift.results.gather import stage_tables
from rnasift.results.ownership import check_outdir, replaced
from rnasift.scoring.describe import describe
from rnasift.scoring.run_info import RunInfo
from rnasift.scoring.table import SCORED, TABLE_COLUMNS
from rnasift.scoring.workers import Scorer, in_order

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
        job = _Job({"input": input, **parameters}, scratch, cores)
        columns = (*TABLE_COLUMNS, "sample")
        table = pl.concat([SCORED.to_frame().select(columns), *(scored.select(columns) for scored in job.scored())])
        job.describe([table])
    dtypes = {pl.String(): "str", pl.Boolean(): "boolean", pl.Int64(): "Int64", pl.Float64(): "float64"}
    return pandas.DataFrame({column.name: pandas.array(column.to_list(), dtypes[column.dtype]) for column in table})


def run(
    input: StrPath, outdir: StrPath, *, cores: int | None = None, sample_sheet: bool = True, **parameters: Any
) -> RunInfo:
    """Score a file or a sample sheet, and write the results folder. A failure leaves earlier results as they were.

    With `multiqc=True` MultiQC runs too.
    With `sample_sheet=False` the input is one sample's data whatever it looks like, and cannot name other files.
    """
    if multiqc := parameters.pop("multiqc", False):
        require_extra("report", "multiqc")
    folder = Path(outdir)
    with scratch_folder() as scratch:
        job = _Job({"input": input, "outdir": outdir, **parameters}, scratch, cores, sample_sheet)
        scored = scratch / "scored.zip"
        write_shard(scored, job.scored())
        info = job.describe(read_shards([scored]))
        outdated = replaced(sample["name"] for sample in info["samples"])
        with writing_results(folder), staged(folder, outdated) as staging:
            stage_tables(read_shards([scored]), info, staging)
            stage_reports(read_shards([scored]), info, staging)
            stage_features(read_shards(job.feature_files), staging)
            if multiqc:
                stage_multiqc(staging, folder)
    return info


class _Job:
    def __init__(self, given: Mapping[str, Any], scratch: Path, cores: int | None, sample_sheet: bool = True) -> None:
        refuse_if_forked()
        if cores is not None and cores < 1:
            raise RnasiftError(f"cores is {cores}: give 1 or more")
        if not isinstance(given["input"], str | PathLike):
            raise RnasiftError(f"input is a {type(given['input']).__name__}: give the path of a file or a sample sheet")
        self.cores = cores or available_cores()
        self.scratch = scratch
        self.parameters = parameters = with_defaults(given, scoring_options())
        settings = settings_from(parameters)
        self.scorer = Scorer.of(ModelSet.named(parameters["models"]), settings, parameters["publish_features"])
        self.scorer.models.check(settings.classifiers)
        samples = read_samples(
            Path(parameters["input"]), parameters.get("kind"), parameters.get("format"), sample_sheet=sample_sheet
        )
        self.preparation = Preparation(samples, references_from(parameters), settings, scratch)
        if len(self.preparation.names) > 1 and not sample_sheet:
            raise RnasiftError(f"{samples[0].label} is a count matrix of several samples: keep one column of reads")
        if "outdir" in given:
            check_outdir(Path(given["outdir"]), self.preparation.names)
        self.feature_files: list[Path] = []

    def scored(self) -> Iterator[pl.DataFrame]:
        results = in_order(self.scorer, pieces(self.preparation.batches(), self.scorer.models.recipe), self.cores)
        for scored, features in counted(results, lambda result: result[0].height, "records scored"):
            if features:
                self.feature_files.append(self.scratch / f"features-{len(self.feature_files)}.zip")
                write_shard(self.feature_files[-1], features)
            yield scored

    def describe(self, scored: Iterable[pl.DataFrame]) -> RunInfo:
        return describe(self.preparation.samples, scored, self.scorer.models, self.parameters)
