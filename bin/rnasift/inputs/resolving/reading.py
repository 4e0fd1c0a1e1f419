"""What a run's choices mean for how its files are read."""

from dataclasses import dataclass

from rnasift.core.species import HUMAN


@dataclass(frozen=True)
class Reading:
    # None where only ptRNAs are sought, whose models hold for any species and either kind of record.
    species: str | None = HUMAN
    either_strand: bool = False
