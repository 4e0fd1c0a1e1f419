"""The circRNA family's parameters."""

from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

from rnasift.core.parameters import option
from rnasift.families.family import Labels, Settings


@dataclass(frozen=True)
class CircrnaSettings(Settings):
    circ_fpr: float = option(
        0.05, "False-positive rate at which a transcript is called a circRNA host", kind="number", below=1
    )


@dataclass(frozen=True)
class CircrnaLabels(Labels):
    circles: Path | None = option(None, "Known circles, with the samples in which each was seen", kind="file")
    other_circles: tuple[Path, ...] = option((), "More databases of circles, separated by commas", kind="files")
    noncoding: Path | None = option(None, "Coordinates of lncRNAs, as negatives for the paper recipe", kind="file")
    stem_sample: str = option("H1hesc", "The sample label of the stem cells in the known circles")

    @staticmethod
    def missing(given: Set[str]) -> str | None:
        is_enough = given >= {"circles", "gtf"} and given & {"fasta", "transcript_fasta"}
        return None if is_enough else "--circles, --gtf, and --fasta or --transcript_fasta"
