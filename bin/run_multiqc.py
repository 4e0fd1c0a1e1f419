#!/usr/bin/env python3
"""Run MultiQC on the content that the report step wrote."""

from pathlib import Path

from nextflow_task import task

with task(content=Path, outdir=Path) as arguments:
    from rnasift.reports.multiqc import run_multiqc

    run_multiqc(arguments.content, arguments.outdir)
