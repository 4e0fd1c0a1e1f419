"""The pipeline's first task: it checks all that Nextflow was given, and asks the mode for its plan."""

from collections.abc import Mapping
from typing import Any

from rnasift.core.errors import RnasiftError
from rnasift.core.parameters import Parameter, checked_values
from rnasift.modes import MODES

_SUMMARIES = "; ".join(f"{name}: {mode.summary}" for name, mode in MODES.items())
MODE = Parameter("mode", _SUMMARIES, "score", choices=tuple(MODES))
NEXTFLOW_ONLY = [
    MODE,
    Parameter("registry", "Registry and namespace that hold the container images", "localhost"),
    Parameter("queue", "Queue or partition, for the slurm and awsbatch profiles"),
    Parameter("help", "Show this help", False, kind="flag"),
]


def plan(given: Mapping[str, Any], staged: Mapping[str, str]) -> dict[str, Any]:
    mode = MODES[MODE.checked(given.get("mode") or MODE.default)]
    parameters = [*mode.parameters, *NEXTFLOW_ONLY]
    for name in sorted(given.keys() - {each.name for each in parameters}):
        if any(each.name == name for other in MODES.values() for each in other.parameters):
            raise RnasiftError(f"--{name} is not a parameter of --mode {mode.name}: see --help")
    return mode.module.plan(checked_values(given, parameters), staged)
