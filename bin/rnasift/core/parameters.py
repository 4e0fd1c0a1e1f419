"""Users' parameters. Each is declared once, by the code that reads it, and checked here for every way in."""

import difflib
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, TypeVar

from rnasift.core.errors import RnasiftError

Values = Mapping[str, Any]  # checked, by name, and plain enough for JSON
Kind = Literal["text", "number", "flag", "list", "file", "files", "folder"]

Options = TypeVar("Options")


@dataclass(frozen=True)
class Parameter:
    name: str
    description: str
    default: Any = None
    kind: Kind = "text"
    choices: tuple[str, ...] = ()
    below: float | None = None  # a number is also above 0
    spelling: Callable[[str], str] = str  # one for all that mean the same; it may refuse the text
    shapes_features: bool = False  # of a family's setting: a new value means new features, and not just new calls
    hidden: bool = False

    def checked(self, value: Any) -> Any:
        """A value may be text, as it is on a command line."""
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else _text(value)
        if self.kind == "flag":
            return self._chosen(text, ("true", "false")) == "true"
        if value is True or text == "true" or not (text or self.kind in ("list", "files")):
            raise RnasiftError(f"--{self.name} needs a value: see --help")
        if self.kind == "number":
            return self._number(text)
        return self._chosen(text, self.choices) if self.choices else self.spelling(text)

    def typed(self, value: Any) -> Any:
        """A checked value as the code holds it. Its files must exist."""
        if self.kind in ("list", "files"):
            return tuple(map(self._file if self.kind == "files" else str, as_list(value)))
        return self._file(value) if self.kind == "file" else value

    def _chosen(self, text: str, choices: tuple[str, ...]) -> str:
        if text.lower() not in choices:
            raise RnasiftError(f"--{self.name} cannot be {text!r}: choose from {', '.join(choices)}")
        return text.lower()

    def _number(self, text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = 0
        if not 0 < number < (self.below or float("inf")):
            limit = f" and below {self.below:g}" if self.below else ""
            raise RnasiftError(f"--{self.name} cannot be {text!r}: give a number above 0{limit}")
        return number

    def _file(self, location: str) -> Path:
        if not Path(location).is_file():
            raise RnasiftError(f"{self.name}: there is no file {location}: check the path")
        return Path(location)


def option(default: Any, description: str, **details: Any) -> Any:
    """A field of a dataclass that is also a parameter, of the field's name. `details` are those of Parameter."""
    return field(default=default, metadata={"description": description, **details})


def parameters_of(options: type) -> list[Parameter]:
    declared = [item for item in fields(options) if item.metadata]
    return [Parameter(item.name, default=_plain(item.default), **item.metadata) for item in declared]


def options_from(options: type[Options], values: Values, **others: Any) -> Options:
    """A dataclass of options. Those that `values` lacks keep their defaults."""
    return options(**typed_values(parameters_of(options), values), **others)


def typed_values(parameters: Iterable[Parameter], values: Values) -> dict[str, Any]:
    return {each.name: each.typed(values[each.name]) for each in parameters if each.name in values}


def checked_values(given: Mapping[str, Any], parameters: Iterable[Parameter]) -> dict[str, Any]:
    """Every parameter that has a value or a default."""
    known = {each.name: each for each in parameters}
    for name in sorted(given.keys() - known.keys()):
        hint = "".join(f": did you mean {near}?" for near in difflib.get_close_matches(name, known, 1))
        raise RnasiftError(f"there is no parameter {name!r}{hint}")
    values = {name: each.default if given.get(name) is None else given[name] for name, each in known.items()}
    return {name: known[name].checked(value) for name, value in values.items() if value is not None}


def only(values: Values, parameters: Iterable[Parameter]) -> dict[str, Any]:
    return {each.name: values[each.name] for each in parameters if each.name in values}


def as_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _plain(default: Any) -> Any:
    return ",".join(default) or None if isinstance(default, tuple) else default


def _text(value: Any) -> str:
    return str(os.fspath(value) if isinstance(value, os.PathLike) else value)
