#!/usr/bin/env python3
"""Check a run's parameters, sample sheet and models, and say which samples and feature families it needs."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from nextflow_task import read_request, refusal_as_output, task
from rnasift.core.parameters import settings_from
from rnasift.settings import FAMILIES, Settings

# What each family's features depend on, besides its classifiers.
_FEATURE_SETTINGS = {"circrna": (), "ptrna": ("ptrna_fpr", "strand", "skip_structures")}


def plan_scoring(request: dict[str, Any], models_folder: Path) -> dict[str, Any]:
    from rnasift.inputs.samples import parse_samples
    from rnasift.models.model_set import ModelSet
    from rnasift.results.ownership import claims, replaced

    settings, models = settings_from(request), ModelSet(models_folder)
    families = {}
    for family in models.families(settings.classifiers):
        classifiers = _members(family, settings)
        families[family] = {"classifiers": classifiers} | {
            name: getattr(settings, name) for name in _FEATURE_SETTINGS[family]
        }
    models.check(settings.classifiers)
    samples = [
        asdict(replace(sample, file=request["files"].get(sample.file, sample.file)))
        for sample in parse_samples(Path(request["input"]), request.get("kind"), request.get("format"))
    ]
    names = [sample["name"] for sample in samples]
    results = {"claims": claims(names), "replaced": list(map(str, replaced(names)))}
    return {"samples": samples, "recipe": models.recipe, "families": families, **results}


def plan_training(request: dict[str, Any]) -> dict[str, Any]:
    from rnasift.modes.train import FEATURE_SETTINGS, families_to_train, training_inputs

    settings = settings_from(request)
    families = families_to_train(training_inputs(request), settings.classifiers)
    classifiers = {family: _members(family, settings) for family in families}
    return {"classifiers": classifiers, "feature_settings": asdict(FEATURE_SETTINGS)}


def _members(family: str, settings: Settings) -> list[str]:
    return [name for name in settings.classifiers if name in FAMILIES[family]]


with task(models=Path, out=Path) as arguments, refusal_as_output():
    request = read_request()
    plan = plan_training(request) if request.get("mode") == "train" else plan_scoring(request, arguments.models)
    arguments.out.write_text(json.dumps(plan))
