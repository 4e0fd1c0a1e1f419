"""What a run was asked to do. `nextflow_schema.json` describes each parameter."""

from dataclasses import dataclass
from pathlib import Path

from rnasift.core.errors import RnasiftError

CIRCRNA_CLASSIFIERS = ("cp_pcg", "cp_lncrna", "sp_circ")
PTRNA_CLASSIFIERS = ("ptrna", "ptrna_class")
CLASSIFIERS = CIRCRNA_CLASSIFIERS + PTRNA_CLASSIFIERS
FAMILIES = {"circrna": CIRCRNA_CLASSIFIERS, "ptrna": PTRNA_CLASSIFIERS}
CODING_POTENTIAL = "coding"  # a helper model, which picks the classifier for a transcript of unknown biotype
PTRNA_CLASSES = ("snoRNA", "snRNA", "RNaseP", "RNaseMRP", "Y_RNA", "telomerase")

# The stem-cell score and the class are shown only where another classifier has made its call.
_PREREQUISITES = {"sp_circ": ("cp_pcg", "cp_lncrna"), "ptrna_class": ("ptrna",)}
_HUMAN = ("human", "homo sapiens", "hsapiens", "h. sapiens", "hsa")


@dataclass(frozen=True)
class ReferenceFiles:
    """The genome, annotation and tracks that records are read against."""

    fasta: Path | None = None
    gtf: Path | None = None
    transcript_fasta: Path | None = None
    phylop: Path | None = None
    repeats: Path | None = None
    snps: Path | None = None


@dataclass(frozen=True)
class Settings:
    """The choices that shape scores and calls."""

    classifiers: tuple[str, ...] = CLASSIFIERS
    circ_fpr: float = 0.05
    ptrna_fpr: float = 0.01
    species: str = "human"
    strand: str = "forward"
    skip_structures: bool = False

    def __post_init__(self) -> None:
        for name, rate in (("circ_fpr", self.circ_fpr), ("ptrna_fpr", self.ptrna_fpr)):
            if not 0 < rate < 1:
                raise RnasiftError(f"{name} is {rate}: give a rate between 0 and 1, such as 0.05")
        if self.strand not in ("forward", "both"):
            raise RnasiftError(f"strand is {self.strand!r}: choose forward or both")
        object.__setattr__(self, "species", species_name(self.species))

    @property
    def circrna_species(self) -> str | None:
        """None where only ptRNAs are sought, whose models hold for any species and either kind of record."""
        return None if set(self.classifiers).isdisjoint(CIRCRNA_CLASSIFIERS) else self.species


def species_name(text: str) -> str:
    """One spelling for a species, so that `Homo_sapiens` and `Human` both match the shipped models."""
    name = text.strip().lower().replace("_", " ")
    return "human" if name in _HUMAN else name


def choose_classifiers(names: str) -> tuple[str, ...]:
    """The classifiers of a comma-separated list, with those that they depend on, in the table's order."""
    chosen = set(names.lower().replace(",", " ").split())
    if unknown := chosen - set(CLASSIFIERS):
        raise RnasiftError(f"there is no classifier {min(unknown)!r}: choose from {', '.join(CLASSIFIERS)}")
    if not chosen:
        raise RnasiftError(f"the list of classifiers is empty: choose from {', '.join(CLASSIFIERS)}")
    for name, needed in _PREREQUISITES.items():
        if name in chosen and chosen.isdisjoint(needed):
            chosen.update(needed)
    return tuple(name for name in CLASSIFIERS if name in chosen)
