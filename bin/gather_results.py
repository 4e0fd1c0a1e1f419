#!/usr/bin/env python3
"""Verify the scored shards, and write each sample's tables and the record of the run."""

from pathlib import Path

from nextflow_task import files_in, read_request, task

with task(samples=Path, scored=files_in, features=files_in, models=Path, outdir=Path) as arguments:
    from rnasift.results.features import publish_features
    from rnasift.scoring.describe import describe_run
    from rnasift.steps.gather import gather_shards

    request = read_request()
    run = describe_run(arguments.samples, arguments.scored, arguments.models, request["parameters"])
    run["versions"] |= request["versions"]
    gather_shards(arguments.scored, run, arguments.outdir)
    publish_features(arguments.features, arguments.outdir)
