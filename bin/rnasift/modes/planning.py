"""What a mode's plan tells the workflow to give each task. workflows/utils/tasks.nf is the other end."""

from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import Any, TypedDict

from rnasift.core.parameters import Parameter, Values, as_list


class Task(TypedDict):
    """A task is given only what it reads, so that `-resume` repeats as little as it can."""

    request: dict[str, Any]  # its standard input
    files: dict[str, str]  # where each file is to lie in its folder, and where the file is


def task_of(values: Values, parameters: Iterable[Parameter], files: Mapping[str, str] = {}, **more: Any) -> Task:
    """The request has the values of these parameters, with each file at its place. It keeps its name, for messages."""
    request, places = dict(more), dict(files)
    for parameter in (each for each in parameters if each.name in values):
        name, value = parameter.name, values[parameter.name]
        if parameter.kind == "file":
            places[value := f"{name}/{PurePosixPath(value).name}"] = values[name]
        elif parameter.kind == "files":
            listed = {f"{name}/{at}/{PurePosixPath(path).name}": path for at, path in enumerate(as_list(value), 1)}
            places, value = places | listed, ",".join(listed)
        request[name] = value
    return Task(request=request, files=places)
