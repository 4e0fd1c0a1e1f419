#!/usr/bin/env python3
"""Verify a batch's scored shards, and write its samples' tables and their part of the cohort's."""

import json
from pathlib import Path

from nextflow_task import files_in, task

with task(samples=Path, scored=files_in, features=files_in, cohort=Path, outdir=Path) as arguments:
    from rnasift.core.shards import read_shards, write_shard
    from rnasift.core.staging import staged
    from rnasift.results.cohort import cohort_rows
    from rnasift.results.features import stage_features
    from rnasift.results.gather import stage_samples

    with staged(arguments.outdir) as staging:
        stage_samples(read_shards(arguments.scored), json.loads(arguments.samples.read_bytes()), staging)
        stage_features(read_shards(arguments.features), staging)
        write_shard(arguments.cohort, map(cohort_rows, read_shards(arguments.scored)))
