#!/usr/bin/env python3
"""Score one shard with the chosen classifiers."""

from pathlib import Path

from nextflow_task import files_in, read_request, task

with task(shard=Path, features=files_in, models=Path, out=Path) as arguments:
    from rnasift.core.parameters import settings_from
    from rnasift.steps.score import score_shard

    score_shard(arguments.shard, arguments.features, arguments.models, settings_from(read_request()), arguments.out)
