#!/usr/bin/env python3
"""Build one family's training records, as shards."""

from pathlib import Path

from nextflow_task import read_request, refusal_as_output, task

with task(family=str, outdir=Path) as arguments, refusal_as_output():
    from rnasift.families import FAMILIES
    from rnasift.training.stages import build_datasets

    build_datasets(FAMILIES[arguments.family], read_request(), arguments.outdir)
