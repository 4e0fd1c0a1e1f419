#!/usr/bin/env python3
"""Read every sample against the references, and write shards of records."""

from pathlib import Path

from nextflow_task import read_request, refusal_as_output, task, write_versions

with task(min_shards=int, outdir=Path) as arguments, refusal_as_output():
    from rnasift.core.parameters import references_from, settings_from
    from rnasift.inputs.samples import Sample
    from rnasift.steps.prepare import prepare

    request = read_request()
    samples = zip(request["samples"], request["sample_files"], strict=True)
    prepare(
        [Sample(**sample | {"file": file}) for sample, file in samples],
        references_from(request),
        settings_from(request),
        arguments.outdir,
        arguments.min_shards,
        request.get("shard_cost"),
        request["recipe"],
    )
    write_versions()
