"""The ptRNA family's parameters."""

from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

from rnasift.core.parameters import option
from rnasift.families.family import Labels, Settings


@dataclass(frozen=True)
class PtrnaSettings(Settings):
    ptrna_fpr: float = option(0.01, "False-positive rate at which a record is called a ptRNA", kind="number", below=1)
    strand: str = option(
        "forward",
        "Give both for unstranded contigs, to look for ptRNAs on either strand",
        choices=("forward", "both"),
        shapes_features=True,
    )
    skip_structures: bool = option(False, "Leave out the mfe and structure columns", kind="flag")


@dataclass(frozen=True)
class PtrnaLabels(Labels):
    rnas: Path | None = option(None, "Labelled RNAs, as FASTA, for the ptRNA classifiers", kind="file")

    @staticmethod
    def missing(given: Set[str]) -> str | None:
        return None if "rnas" in given else "--rnas"
