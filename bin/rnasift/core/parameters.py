"""Users' parameters, by their names in `nextflow_schema.json`, as the typed values that the code works with."""

import difflib
import json
from collections.abc import Callable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from rnasift.core import resources
from rnasift.core.errors import RnasiftError
from rnasift.settings import ReferenceFiles, Settings, choose_classifiers


def settings_from(parameters: Mapping[str, Any]) -> Settings:
    """Values may be text, as they are on Nextflow's command line."""
    converters: dict[str, Callable[[Any], Any]] = {
        "classifiers": lambda value: choose_classifiers(",".join(as_list(value))),
        "circ_fpr": float,
        "ptrna_fpr": float,
        "species": str,
        "strand": lambda value: str(value).lower(),
        "skip_structures": lambda value: {"true": True, "false": False}[str(value).lower()],
    }
    values: dict[str, Any] = {}
    for name, convert in converters.items():
        if (value := parameters.get(name)) is not None:
            try:
                values[name] = convert(value)
            except (ValueError, KeyError, TypeError):
                example = getattr(Settings, name)
                raise RnasiftError(f"{name} cannot be {value!r}: give a value such as {example}") from None
    return Settings(**values)


def references_from(parameters: Mapping[str, Any]) -> ReferenceFiles:
    return ReferenceFiles(**{item.name: existing_file(parameters, item.name) for item in fields(ReferenceFiles)})


def existing_file(parameters: Mapping[str, Any], name: str) -> Path | None:
    if (value := parameters.get(name)) is None:
        return None
    if not Path(value).is_file():
        raise RnasiftError(f"{name}: there is no file {value}: check the path")
    return Path(value)


def as_list(value: Any) -> list[str]:
    """The items of a list, or of comma-separated text."""
    items = value if isinstance(value, list | tuple) else str(value or "").split(",")
    return [text for item in items if (text := str(item).strip())]


def schema_options(*groups: str) -> dict[str, dict[str, Any]]:
    """The schema's description of each parameter in these groups."""
    definitions = json.loads(resources.SCHEMA.read_bytes())["$defs"]
    return {name: option for group in groups for name, option in definitions[group]["properties"].items()}


def with_defaults(parameters: Mapping[str, Any], options: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """Every parameter that has a value, after checking the names and the choices."""
    for name, value in parameters.items():
        if name not in options:
            hint = "".join(f": did you mean {near}?" for near in difflib.get_close_matches(name, options, 1))
            raise RnasiftError(f"there is no parameter {name!r}{hint}")
        if value is not None and (choices := options[name].get("enum")) and value not in choices:
            raise RnasiftError(f"{name} cannot be {value!r}: choose from {', '.join(choices)}")
    defaults = {name: option["default"] for name, option in options.items() if "default" in option}
    return defaults | {name: value for name, value in parameters.items() if value is not None}


def scoring_options() -> dict[str, dict[str, Any]]:
    options = schema_options("input_output", "references", "scoring")
    return {name: option for name, option in options.items() if not option.get("hidden")}


def training_options() -> dict[str, dict[str, Any]]:
    shared = {name: option for name, option in scoring_options().items() if name in ("outdir", "classifiers")}
    return shared | schema_options("references", "training")
