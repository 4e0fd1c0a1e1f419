#!/usr/bin/env python3
"""Fit and evaluate one family's classifiers."""

from pathlib import Path

from nextflow_task import files_in, read_request, task

with task(family=str, shards=files_in, features=files_in, outdir=Path) as arguments:
    from rnasift.families import FAMILIES
    from rnasift.training.stages import fit_family

    fit_family(FAMILIES[arguments.family], read_request(), arguments.shards, arguments.features, arguments.outdir)
