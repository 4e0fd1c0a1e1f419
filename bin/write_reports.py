#!/usr/bin/env python3
"""Write each sample's explorer, and the content of the MultiQC report."""

import json
from pathlib import Path

from nextflow_task import files_in, task

with task(run=Path, scored=files_in, outdir=Path) as arguments:
    from rnasift.steps.report import report_shards

    report_shards(arguments.scored, json.loads(arguments.run.read_bytes()), arguments.outdir)
