#!/usr/bin/env python3
"""Check a run's parameters, sample sheet and models, and say which samples and feature families it needs."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from nextflow_task import read_request, refusal_as_output, task

# What each family's features depend on, besides its classifiers.
_FEATURE_SETTINGS = {"circrna": (), "ptrna": ("ptrna_fpr", "strand", "skip_structures")}


def plan_scoring(request: dict[str, Any], models_folder: Path) -> dict[str, Any]:
    from rnasift.inputs.samples import parse_samples
    from rnasift.models.archive import Archive
    from rnasift.models.model_set import ModelSet
    from rnasift.parameters import settings_from
    from rnasift.settings import FAMILIES

    settings, models = settings_from(request), ModelSet(models_folder)
    families = {}
    for family in models.families(settings.classifiers):
        classifiers = [name for name in settings.classifiers if name in FAMILIES[family]]
        families[family] = {"classifiers": classifiers} | {name: request[name] for name in _FEATURE_SETTINGS[family]}
        # A damaged model is refused now, and not after hours of feature extraction.
        Archive.load(models.feature_file(family))
        for name in classifiers:
            models.variants(name)
    samples = [
        asdict(replace(sample, file=request["files"].get(sample.file, sample.file)))
        for sample in parse_samples(Path(request["input"]), request.get("kind"), request.get("format"))
    ]
    return {"samples": samples, "recipe": models.recipe, "families": families}


with task(models=Path, out=Path) as arguments, refusal_as_output():
    arguments.out.write_text(json.dumps(plan_scoring(read_request(), arguments.models)))
