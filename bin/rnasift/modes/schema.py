"""`nextflow_schema.json`, from the parameters as their readers declare them. `make schema` writes it."""

import json
from collections.abc import Iterable
from typing import Any

from rnasift.core.parameters import Parameter
from rnasift.modes import MODES
from rnasift.modes.pipeline import NEXTFLOW_ONLY

_TYPES: dict[str, dict[str, Any]] = {
    "number": {"type": "number", "exclusiveMinimum": 0},
    "flag": {"type": "boolean"},
    "file": {"type": "string", "format": "file-path", "exists": True},
    "folder": {"type": "string", "format": "directory-path"},
}


def schema() -> str:
    """A parameter of several modes is listed with the first."""
    titles: dict[Parameter, str] = {}
    for title, parameters in (group for mode in MODES.values() for group in mode.module.PARAMETERS.items()):
        titles |= {parameter: title for parameter in parameters if parameter not in titles}
    titles |= dict.fromkeys(NEXTFLOW_ONLY, "Nextflow only")
    groups = {
        title.lower().replace(" ", "_"): _group(title, (each for each in titles if titles[each] == title))
        for title in titles.values()
    }
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "rnasift parameters",
        "description": "Screen a transcriptome for circular RNA potential and for ptRNAs",
        "type": "object",
        "$defs": groups,
        "allOf": [{"$ref": f"#/$defs/{name}"} for name in groups],
    }
    return json.dumps(whole, indent=2)


def _group(title: str, parameters: Iterable[Parameter]) -> dict[str, Any]:
    return {"title": title, "type": "object", "properties": {each.name: _entry(each) for each in parameters}}


def _entry(parameter: Parameter) -> dict[str, Any]:
    details = {
        "description": parameter.description,
        "default": parameter.default,
        "enum": list(parameter.choices) or None,
        "exclusiveMaximum": parameter.below,
        "hidden": parameter.hidden or None,
    }
    return _TYPES.get(parameter.kind, {"type": "string"}) | {key: at for key, at in details.items() if at is not None}


if __name__ == "__main__":
    print(schema())
