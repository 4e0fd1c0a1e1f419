#!/usr/bin/env python3
"""Join the fitted families into a model folder, with its training report."""

from pathlib import Path

from nextflow_task import files_in, read_request, task

with task(fitted=files_in, outdir=Path) as arguments:
    from rnasift.modes.train import finish

    request = read_request()
    finish(arguments.fitted, request, request["name"], arguments.outdir)
