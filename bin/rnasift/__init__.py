"""Screen a transcriptome for circular RNA potential and for ptRNAs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rnasift.core.errors import RnasiftError

if TYPE_CHECKING:
    from rnasift.api import run, score

__version__ = "0.1.0"
__all__ = ["RnasiftError", "__version__", "run", "score"]


def __getattr__(name: str) -> Any:
    # Imported on first use, since a pipeline step's container holds only that step's libraries.
    if name in ("run", "score"):
        return getattr(import_module("rnasift.api"), name)
    raise AttributeError(f"module 'rnasift' has no attribute {name!r}")
