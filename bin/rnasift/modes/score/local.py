"""Scoring on one machine: the pipeline's steps, with streams and worker processes in place of files and tasks."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from rnasift.core.disks import scratch_folder, writing_results
from rnasift.core.errors import RnasiftError, require_extra
from rnasift.core.parameters import Values, typed_values
from rnasift.core.progress import counted
from rnasift.core.shards import pieces, read_shards, write_shard
from rnasift.core.staging import Staging, staged
from rnasift.core.threads import available_cores, refuse_if_forked
from rnasift.inputs.index import REFERENCES, indexed
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.samples import read_samples
from rnasift.modes.score.options import costliest_recipe, reading_for
from rnasift.reports import stage_explorers, stage_overview
from rnasift.reports.multiqc import stage_multiqc
from rnasift.results.cohort import cohort_rows, stage_cohort
from rnasift.results.features import stage_features
from rnasift.results.gather import stage_record, stage_samples
from rnasift.results.ownership import check_outdir, replaced
from rnasift.scoring.choice import choose_sets, named_set
from rnasift.scoring.describe import describe
from rnasift.scoring.membership import check_models
from rnasift.scoring.outcomes import Outcomes, concluded, outcomes
from rnasift.scoring.run_info import RunInfo
from rnasift.scoring.scorer import Scorer
from rnasift.scoring.shared_circles import Tables, numbered, scored_once
from rnasift.scoring.workers import in_order

log = logging.getLogger(__name__)


def run(values: Values, cores: int | None, multiqc: bool = False, sample_sheet: bool = True) -> RunInfo:
    """Write the results folder. A failure leaves earlier results as they were."""
    if multiqc:
        require_extra("report", "multiqc")
    outdir = Path(values["outdir"])
    with scratch_folder() as scratch:
        job = Job(values, scratch, cores, sample_sheet)
        check_outdir(outdir, job.names)
        write_shard(scored := scratch / "scored.zip", job.scored())
        info = job.concluded()
        with writing_results(outdir), staged(outdir, replaced(job.names)) as staging:
            stage_results(lambda: read_shards([scored]), job.about, info, staging)
            stage_features(read_shards(job.feature_files), staging)
            if multiqc:
                stage_multiqc(staging, outdir)
    log.info("%s records are in %s", f"{sum(sample['records'] for sample in info['samples']):,}", outdir)
    return info


def stage_results(scored: Callable[[], Tables], about: RunInfo, concluded: RunInfo, staging: Staging) -> None:
    """What GATHER, REPORT and COHORT write in the pipeline. Each reads the scored records afresh."""
    samples = concluded["samples"]
    stage_samples(scored(), samples, staging)
    stage_cohort(map(cohort_rows, scored()), [sample["name"] for sample in samples], staging)
    stage_overview(stage_explorers(scored(), about, samples, staging), concluded, staging)
    stage_record(concluded, staging)


class Job:
    """Making one checks all that is quick to check."""

    def __init__(self, values: Values, scratch: Path, cores: int | None, sample_sheet: bool = True) -> None:
        refuse_if_forked()
        if "input" not in values:
            raise RnasiftError("give a file or a sample sheet to score: see --help")
        self._cores, self._scratch = cores or available_cores(), scratch
        self._scorer = Scorer.of(choose_sets(values), values, values["publish_features"])
        families = self._scorer.families
        check_models(families)
        self.about = describe(values, named_set(values["models"]), families)
        samples = read_samples(values["input"], values.get("kind"), values.get("format"), sample_sheet)
        self._files, self._reading = typed_values(REFERENCES, values), reading_for(values, families)
        self._preparation = Preparation(samples, self._reading)
        self.names = self._preparation.names
        if len(self.names) > 1 and not sample_sheet:
            raise RnasiftError(f"{samples[0].label} is a count matrix of several samples: keep one column of reads")
        self.feature_files: list[Path] = []
        self._outcomes = Outcomes()

    def scored(self) -> Iterator[pl.DataFrame]:
        batches = self._preparation.batches(indexed(self._files, self._reading.species, self._scratch))
        recipe = costliest_recipe(self._scorer.families)
        if len(self.names) > 1 and not self._scorer.keep_features:
            tables = scored_once(pieces(numbered(batches), recipe), self._score)
        else:
            tables = self._score(pieces(batches, recipe))
        for scored in counted(tables, len, "records scored"):
            self._outcomes += outcomes(scored)
            yield scored

    def concluded(self) -> RunInfo:
        info = concluded(self.about, self._preparation.samples, self._outcomes)
        for note in info["notes"]:
            log.warning(note)
        return info

    def _score(self, pieces: Tables) -> Iterator[pl.DataFrame]:
        for scored, features in in_order(self._scorer, pieces, self._cores):
            if features:
                self.feature_files.append(self._scratch / f"features-{len(self.feature_files)}.zip")
                write_shard(self.feature_files[-1], features)
            yield scored
