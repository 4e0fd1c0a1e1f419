#!/usr/bin/env python3
"""Build one family's training records, as shards."""

from pathlib import Path

from nextflow_task import read_request, refusal_as_output, task

with task(family=str, outdir=Path) as arguments, refusal_as_output():
    from rnasift.modes.train import build_datasets, training_inputs

    request = read_request()
    build_datasets(training_inputs(request), arguments.family, request["recipe"], arguments.outdir)
