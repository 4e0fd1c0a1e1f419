"""What a training recipe is given, and what it returns."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from rnasift.models.archive import Archive
from rnasift.models.model import Model
from rnasift.settings import ReferenceFiles

if TYPE_CHECKING:
    from rnasift.training.metrics import Evaluation


@dataclass(frozen=True)
class TrainingInputs:
    references: ReferenceFiles = field(default_factory=ReferenceFiles)
    circles: Path | None = None
    other_circles: tuple[Path, ...] = ()
    noncoding: Path | None = None
    rnas: Path | None = None
    species: str = "human"
    stem_sample: str = "H1hesc"
    test_chromosomes: tuple[str, ...] = ("chr3", "chr8", "chr12", "chr20")
    exclude_chromosomes: tuple[str, ...] = ()


@dataclass
class Trained:
    """The circRNA or the ptRNA half of a model set."""

    learned: Archive  # the feature file
    models: list[Model]
    evaluations: list["Evaluation"]
