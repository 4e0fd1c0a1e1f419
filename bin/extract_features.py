#!/usr/bin/env python3
"""Compute one family's features for one shard."""

from pathlib import Path

from nextflow_task import read_request, task

with task(family=str, shard=Path, feature_file=Path, out=Path) as arguments:
    from rnasift.families import FAMILIES
    from rnasift.scoring.on_shards import extract

    extract(FAMILIES[arguments.family], arguments.shard, arguments.feature_file, read_request(), arguments.out)
