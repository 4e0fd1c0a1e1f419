#!/usr/bin/env python3
"""Classify and annotate one shard. Each table of features is named `<shard>.<family>.zip`."""

from pathlib import Path

from nextflow_task import files_in, read_request, task

with task(shard=Path, features=files_in, out=Path) as arguments:
    from rnasift.models.model_set import ModelSet
    from rnasift.scoring.on_shards import score_shard
    from rnasift.scoring.scorer import ready_families

    request = read_request()
    sets = {family: ModelSet(Path(folder)) for family, folder in request["folders"].items()}
    features = {path.name.split(".")[-2]: path for path in arguments.features}
    score_shard(arguments.shard, features, ready_families(sets, request), arguments.out)
