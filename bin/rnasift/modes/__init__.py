"""What rnasift can be asked to do. To add a mode, write a module here, and list it below and in `main.nf`.

A mode's module is imported only once it has been chosen, so that its threads can be limited first.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Protocol, cast

from rnasift.core.parameters import Parameter, Values


class Module(Protocol):
    PARAMETERS: Mapping[str, Sequence[Parameter]]  # by the title of their group

    def run(self, values: Values, cores: int | None, **switches: bool) -> object:
        """On one machine."""

    def plan(self, values: Values, staged: Mapping[str, str]) -> dict[str, Any]:
        """What the workflow of the same name needs to know. `staged` says where each file in this folder came from."""


@dataclass(frozen=True)
class Mode:
    name: str
    summary: str
    uses_workers: bool = False  # so that the cores go to processes, and not to threads
    switches: Mapping[str, str] = field(default_factory=dict)  # of the command line alone: keywords of `run`

    @property
    def module(self) -> Module:
        return cast(Module, import_module(f"{__name__}.{self.name}"))

    @property
    def parameters(self) -> list[Parameter]:
        return [parameter for group in self.module.PARAMETERS.values() for parameter in group]


_MULTIQC = {"multiqc": "Also run MultiQC (needs the report extra)"}
MODES = {
    "score": Mode("score", "score a file or a sample sheet", uses_workers=True, switches=_MULTIQC),
    "train": Mode("train", "train a model set"),
}

OUTDIR = Parameter("outdir", "Results folder", "results", kind="folder")
