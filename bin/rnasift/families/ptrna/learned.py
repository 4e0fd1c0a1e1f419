"""What the ptRNA features have learned, and how the feature file holds it."""

from dataclasses import asdict, dataclass

from rnasift.core.sequences import Array
from rnasift.families.ptrna.family_sketch import FamilySketch
from rnasift.families.ptrna.screen import Screen
from rnasift.models.archive import Archive


@dataclass(frozen=True)
class PtrnaLearned:
    groups: list[str]  # of features
    longest: int  # of a record that is examined
    families: FamilySketch | None = None
    guide_weights: Array | None = None  # (words,): how conserved each word's complement is in rRNA
    screens: tuple[Screen, ...] = ()

    @classmethod
    def of(cls, archive: Archive) -> "PtrnaLearned":
        screens = map(archive.part, archive.header.get("screens", ()))
        return cls(
            archive.header["groups"],
            archive.header["longest"],
            FamilySketch(**archive.part("families").arrays) if "families" in archive.header else None,
            archive.part("rrna_guides").arrays.get("weights"),
            tuple(Screen(FamilySketch(**screen.arrays), **screen.header) for screen in screens),
        )

    def to_archive(self) -> Archive:
        screens = {f"screen{screen.shortest}": screen for screen in self.screens}
        archive = Archive({"groups": self.groups, "longest": self.longest, "screens": list(screens)})
        if self.families:
            archive.add("families", Archive(arrays=asdict(self.families)))
        if self.guide_weights is not None:
            archive.add("rrna_guides", Archive(arrays={"weights": self.guide_weights}))
        for name, screen in screens.items():
            limits = {"shortest": screen.shortest, "longest": screen.longest, "threshold": screen.threshold}
            archive.add(name, Archive(limits, asdict(screen.sketch)))
        return archive
