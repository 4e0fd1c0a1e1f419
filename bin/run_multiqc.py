#!/usr/bin/env python3
"""Run MultiQC on the content that the report step wrote. Given none, only check that it is installed."""

from pathlib import Path

from nextflow_task import refusal_as_output, task
from rnasift.core.errors import require_extra

with task(content=Path, outdir=Path) as arguments:
    if arguments.content.exists():
        from rnasift.reports.multiqc import run_multiqc

        run_multiqc(arguments.content, arguments.outdir)
    else:
        with refusal_as_output():
            require_extra("report", "multiqc")
