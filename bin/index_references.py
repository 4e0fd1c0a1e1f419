#!/usr/bin/env python3
"""Read the references once, and check them against each other."""

import json
from pathlib import Path

from nextflow_task import read_request, refusal_as_output, task

with task(outdir=Path) as arguments, refusal_as_output():
    from rnasift.core.parameters import typed_values
    from rnasift.inputs.index import REFERENCES, index_references
    from rnasift.scoring.describe import library_versions

    request = read_request()
    (unfinished := Path("unfinished")).mkdir()
    index_references(typed_values(REFERENCES, request), request["species"], unfinished)
    unfinished.rename(arguments.outdir)
    Path("versions.json").write_text(json.dumps(library_versions()))
