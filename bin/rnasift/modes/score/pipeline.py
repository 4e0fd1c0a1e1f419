"""The plan that workflows/scoring.nf follows."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from rnasift.core.errors import RnasiftError
from rnasift.core.parameters import Values, only, parameters_of
from rnasift.core.species import SPECIES
from rnasift.families import CHOICE
from rnasift.families.family import Ready
from rnasift.inputs.index import QUERIED, REFERENCES
from rnasift.inputs.samples import parse_samples
from rnasift.inputs.tracks import TRACKS
from rnasift.models.model_set import MANIFEST, RECIPES
from rnasift.modes.planning import Task, task_of
from rnasift.modes.score.options import SETTINGS, SHARD_COST, costliest_recipe, reading_for
from rnasift.results.ownership import claims
from rnasift.scoring.choice import choose_sets, named_set
from rnasift.scoring.describe import describe
from rnasift.scoring.membership import check_models
from rnasift.scoring.scorer import ready_families

_INPUT, _SHIPPED, _GIVEN = Path("input"), Path("shipped"), Path("models")


def plan(values: Values, staged: Mapping[str, str]) -> dict[str, Any]:
    if "input" not in values:
        raise RnasiftError("give --input a file or a sample sheet: see --help")
    if not _INPUT.exists():
        raise RnasiftError(f"input: there is no file {values['input']}: check the path")
    name = values["models"] if values["models"] in RECIPES else str(_GIVEN)
    if name not in RECIPES and not (_GIVEN / MANIFEST).exists():
        raise RnasiftError(f"models: {values['models']} has no {MANIFEST}: give default, paper, or a trained folder")
    unstaged = {setting.name for setting in SETTINGS if setting.kind in ("file", "files")}  # only SCORE has them
    seen = {key: value for key, value in values.items() if key not in unstaged}
    families = ready_families(choose_sets({**values, "models": name}, _SHIPPED), seen)
    check_models(families)
    about, reading = describe(values, named_set(name, _SHIPPED), families), reading_for(values, families)
    samples = [
        replace(sample, file=staged.get(sample.file, sample.file))
        for sample in parse_samples(next(_INPUT.iterdir()), values.get("kind"), values.get("format"))
    ]
    folders = {ready.family.name: str(ready.models.folder) for ready in families}
    model_files = {place: at for place, at in staged.items() if str(Path(place).parent) in folders.values()}
    queried = [parameter for parameter in REFERENCES if parameter.name in QUERIED]
    tracks = {track.name: True for track in TRACKS if track.name in values}
    return {
        "samples": list(map(asdict, samples)),
        "claims": claims(sample.name for sample in samples),
        "publish_features": values["publish_features"],
        "index": task_of(values, REFERENCES, species=reading.species),
        "prepare": task_of(values, [*queried, SHARD_COST], reading=asdict(reading), recipe=costliest_recipe(families)),
        "features": {ready.family.name: _features_task(values, ready, staged) for ready in families},
        "score": task_of(values, [CHOICE, SPECIES, *SETTINGS], model_files, folders=folders),
        # An explorer shows no path, so it outlasts a new sample sheet.
        "report": about | {"parameters": only(values, SETTINGS) | tracks},
        "about": about,
    }


def _features_task(values: Values, ready: Ready[Any, Any], staged: Mapping[str, str]) -> dict[str, Any]:
    shaping = [parameter for parameter in parameters_of(ready.family.settings) if parameter.shapes_features]
    task: Task = task_of(values, shaping, classifiers=",".join(ready.settings.classifiers))
    return {"request": task["request"], "feature_file": staged[str(ready.models.feature_file(ready.family.name))]}
