#!/usr/bin/env python3
"""Write the explorers of a batch's samples, and what the run's report needs of them."""

import json
from pathlib import Path

from nextflow_task import files_in, read_request, task

with task(samples=Path, scored=files_in, overview=Path, outdir=Path) as arguments:
    from rnasift.core.shards import read_shards
    from rnasift.core.staging import staged
    from rnasift.reports import stage_explorers

    samples = json.loads(arguments.samples.read_bytes())
    with staged(arguments.outdir) as staging:
        overview = stage_explorers(read_shards(arguments.scored), read_request()["about"], samples, staging)
    overview.save(arguments.overview)
