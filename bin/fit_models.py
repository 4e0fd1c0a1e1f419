#!/usr/bin/env python3
"""Fit and evaluate one family's classifiers."""

from pathlib import Path

from nextflow_task import files_in, read_request, task

with task(family=str, shards=files_in, features=files_in, outdir=Path) as arguments:
    from rnasift.modes.train import fit_family, training_inputs

    request = read_request()
    fit_family(
        arguments.family,
        training_inputs(request),
        arguments.shards,
        arguments.features,
        request["recipe"],
        request["classifiers"],
        arguments.outdir,
    )
