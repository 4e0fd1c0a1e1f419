"""Screen a transcriptome for circular RNA potential and for ptRNAs."""

from rnasift.errors import RnasiftError

__version__ = "0.1.0"
__all__ = ["RnasiftError", "__version__"]
