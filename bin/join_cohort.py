#!/usr/bin/env python3
"""Write all that is of the whole run: the cohort's table, the content of the MultiQC report, and the run's record."""

import json
from pathlib import Path

from nextflow_task import files_in, read_request, refusal_as_output, task

with task(parts=files_in, overviews=files_in, outdir=Path) as arguments, refusal_as_output():
    from rnasift.core.shards import read_shards
    from rnasift.core.staging import staged
    from rnasift.inputs.samples import require_distinct
    from rnasift.reports import stage_overview
    from rnasift.reports.overview import Overview
    from rnasift.results.cohort import stage_cohort
    from rnasift.results.gather import stage_record
    from rnasift.results.ownership import replaced
    from rnasift.scoring.outcomes import concluded

    overview = Overview.load(arguments.overviews)
    run = concluded(read_request()["about"], (each.sample for each in overview.summaries), overview.outcomes)
    names = require_distinct((sample["name"], sample["file"]) for sample in run["samples"])
    with staged(arguments.outdir) as staging:
        stage_cohort(read_shards(arguments.parts), names, staging)
        stage_overview(overview, run, staging)
        stage_record(run, staging)
    Path("replaced.json").write_text(json.dumps(list(map(str, replaced(names)))))
