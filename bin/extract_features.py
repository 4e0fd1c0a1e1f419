#!/usr/bin/env python3
"""Compute one family's features for one shard."""

from pathlib import Path

from nextflow_task import read_request, task, write_versions

with task(family=str, shard=Path, feature_file=Path, out=Path) as arguments:
    from rnasift.core.parameters import settings_from
    from rnasift.steps.features import extract

    extract(arguments.family, arguments.shard, arguments.feature_file, settings_from(read_request()), arguments.out)
    write_versions()
