#!/usr/bin/env python3
"""Check a run's parameters, and say what each of its tasks is to be given."""

import json
from pathlib import Path

from nextflow_task import read_request, refusal_as_output, task

with task(out=Path) as arguments, refusal_as_output():
    from rnasift.modes.pipeline import plan

    request = read_request()
    arguments.out.write_text(json.dumps(plan(request["given"], request["files"])))
