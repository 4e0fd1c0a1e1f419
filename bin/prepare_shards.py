#!/usr/bin/env python3
"""Read a batch of samples against the indexed references, and write shards of records."""

import json
from pathlib import Path

from nextflow_task import read_request, refusal_as_output, task

with task(index=Path, min_shards=int, outdir=Path) as arguments, refusal_as_output():
    from rnasift.core.parameters import typed_values
    from rnasift.core.sharding import write_shards
    from rnasift.inputs.index import REFERENCES
    from rnasift.inputs.opened import References
    from rnasift.inputs.prepare import Preparation
    from rnasift.inputs.resolving.reading import Reading
    from rnasift.inputs.samples import Sample
    from rnasift.results.ownership import claims

    request = read_request()
    preparation = Preparation([Sample(**sample) for sample in request["samples"]], Reading(**request["reading"]))
    batches = preparation.batches(References(typed_values(REFERENCES, request), arguments.index))
    write_shards(batches, arguments.outdir, request["recipe"], arguments.min_shards, request.get("shard_cost"))
    (arguments.outdir / "samples.json").write_text(json.dumps(preparation.samples))
    (arguments.outdir / "claims.json").write_text(json.dumps(claims(preparation.names)))
