"""Scoring on one machine, for the command line, the web page and Python programs."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from rnasift.errors import RnasiftError
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.samples import read_samples
from rnasift.models.model_set import ModelSet
from rnasift.parameters import references_from, scoring_options, settings_from, with_defaults
from rnasift.progress import counted
from rnasift.reports import write_reports
from rnasift.results.gather import gather
from rnasift.results.ownership import check_outdir
from rnasift.run_info import RunInfo
from rnasift.runner import Scorer, in_order
from rnasift.scores import SCORED, TABLE_COLUMNS
from rnasift.shards import pieces, read_shards, write_shard
from rnasift.steps.describe import describe
from rnasift.steps.publish import write_features
from rnasift.threads import available_cores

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
    with tempfile.TemporaryDirectory() as scratch:
        job = _Job({"input": input, **parameters}, Path(scratch), cores)
        columns = (*TABLE_COLUMNS, "sample")
        table = pl.concat([SCORED.to_frame().select(columns), *(scored.select(columns) for scored in job.scored())])
        job.describe([table])
    dtypes = {pl.String(): "str", pl.Boolean(): "boolean", pl.Int64(): "Int64", pl.Float64(): "float64"}
    return pandas.DataFrame({column.name: pandas.array(column.to_list(), dtypes[column.dtype]) for column in table})


def run(
    input: StrPath, outdir: StrPath, *, cores: int | None = None, sample_sheet: bool = True, **parameters: Any
) -> RunInfo:
    """Score a file or a sample sheet, and write the results folder.

    With `sample_sheet=False` the input is data whatever it looks like, and so cannot name other files.
    """
    folder = Path(outdir)
    with tempfile.TemporaryDirectory() as scratch:
        job = _Job({"input": input, "outdir": outdir, **parameters}, Path(scratch), cores, sample_sheet)
        folder.mkdir(parents=True, exist_ok=True)
        scored = Path(scratch, "scored.zip")
        write_shard(scored, job.scored())
        info = job.describe(read_shards([scored]))
        gather(read_shards([scored]), info, folder)
        write_reports(read_shards([scored]), info, folder)
        write_features(read_shards(job.feature_files), folder)
    return info


class _Job:
    def __init__(self, given: Mapping[str, Any], scratch: Path, cores: int | None, sample_sheet: bool = True) -> None:
        if cores is not None and cores < 1:
            raise RnasiftError(f"cores is {cores}: give 1 or more")
        if not isinstance(given["input"], str | PathLike):
            raise RnasiftError(f"input is a {type(given['input']).__name__}: give the path of a file or a sample sheet")
        self.cores = cores or available_cores()
        self.scratch = scratch
        self.parameters = parameters = with_defaults(given, scoring_options())
        settings = settings_from(parameters)
        self.scorer = Scorer.of(ModelSet.named(parameters["models"]), settings, parameters["publish_features"])
        self.scorer.models.families(settings.classifiers)  # refuses a set that has none of them
        samples = read_samples(
            Path(parameters["input"]), parameters.get("kind"), parameters.get("format"), sample_sheet=sample_sheet
        )
        if "outdir" in given:
            check_outdir(Path(given["outdir"]), (sample.name for sample in samples))
        self.preparation = Preparation(samples, references_from(parameters), settings, scratch)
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
