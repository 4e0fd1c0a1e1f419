"""What the circRNA features and the back-splice rankers have learned, and how the feature file holds it."""

from dataclasses import dataclass, field

from rnasift.core.sequences import Array
from rnasift.models.archive import Archive
from rnasift.models.estimators import Estimator


@dataclass(frozen=True)
class Ranker:
    """Compares the runs of exons of one host."""

    groups: list[str]
    features: list[str]
    trees: Estimator
    calibration: Array  # the weights of `calibration_terms`

    @classmethod
    def of(cls, archive: Archive) -> "Ranker":
        trees = Estimator.from_archive(archive.part("trees"))
        return cls(archive.header["groups"], archive.header["features"], trees, archive.arrays["calibration"])

    def to_archive(self) -> Archive:
        archive = Archive({"groups": self.groups, "features": self.features}, {"calibration": self.calibration})
        archive.add("trees", self.trees.to_archive())
        return archive


@dataclass(frozen=True)
class CircrnaLearned:
    groups: dict[str, list[str]] = field(default_factory=dict)  # the feature groups that each classifier needs
    word_pairs: Array | None = None  # (pairs, 3): the word size, distance and code of each that training chose
    rankers: dict[str, Ranker] = field(default_factory=dict)  # `plain`, and `with_alus` if training had repeats

    @classmethod
    def of(cls, archive: Archive) -> "CircrnaLearned":
        rankers = archive.part("rankers")
        return cls(
            archive.header["groups"],
            archive.part("word_pairs").arrays.get("pairs"),
            {name: Ranker.of(rankers.part(name)) for name in rankers.header},
        )

    def to_archive(self) -> Archive:
        archive, rankers = Archive({"groups": self.groups}), Archive()
        if self.word_pairs is not None:
            archive.add("word_pairs", Archive(arrays={"pairs": self.word_pairs}))
        for name, ranker in self.rankers.items():
            rankers.add(name, ranker.to_archive())
        archive.add("rankers", rankers)
        return archive
