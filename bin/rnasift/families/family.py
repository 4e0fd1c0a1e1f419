"""What a family of classifiers provides. Everything above this package knows a family only as one of these."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

import polars as pl

from rnasift.core.parameters import option
from rnasift.core.species import HUMAN
from rnasift.models.archive import Archive
from rnasift.models.model import Card, Model
from rnasift.models.model_set import ModelSet


@dataclass(frozen=True)
class Settings:
    """A subclass adds a family's own. Each field that is made by `option` is a parameter of scoring."""

    classifiers: tuple[str, ...]  # those of the family that the run has chosen
    species: str = HUMAN


@dataclass(frozen=True)
class Labels:
    """What training is given. A subclass adds a family's own, and each `option` is a parameter of training."""

    references: dict[str, Path] = field(default_factory=dict)
    species: str = HUMAN
    test_chromosomes: tuple[str, ...] = option(
        ("chr3", "chr8", "chr12", "chr20"), "Chromosomes held out for evaluation, separated by commas", kind="list"
    )
    exclude_chromosomes: tuple[str, ...] = option(
        (), "Chromosomes whose circles are unknown, and which are left out, separated by commas", kind="list"
    )

    @staticmethod
    def missing(given: Set[str]) -> str | None:
        """The parameters that training needs, if it was not given them all."""
        return None


@dataclass(frozen=True, eq=False)
class Calls:
    """How the reports count a classifier's calls."""

    title: str
    rate: str  # the setting that holds their false-positive rate
    made: pl.Expr  # true or false where the classifier judged a record, and null elsewhere
    variant: pl.Expr | None = None  # which model judged it, where that differs between records


@dataclass(frozen=True, eq=False)
class Classifier:
    name: str
    title: str
    question: str  # as the web page offers it
    needs: tuple[str, ...] = ()  # it speaks only where one of these has made a call
    score: pl.Expr | None = None  # for the reports' histograms
    calls: Calls | None = None


Learned = TypeVar("Learned")
Own = TypeVar("Own", bound=Settings)


def _no_columns(*_: object) -> pl.DataFrame:
    return pl.DataFrame()


@dataclass(frozen=True, eq=False)
class Family(Generic[Learned, Own]):
    """Classifiers that share their features. Each stage gives a table with one row for each record."""

    name: str
    title: str
    classifiers: tuple[Classifier, ...]
    settings: type[Own]
    learned: Callable[[Archive], Learned]  # from the feature file
    columns: pl.Schema  # all that the stages add to a record

    # The stages. Features depend on no threshold, so they outlast a change of one; annotation sees the calls.
    features: Callable[[pl.DataFrame, Learned, Own], pl.DataFrame]
    classify: Callable[[pl.DataFrame, pl.DataFrame, "Ready[Learned, Own]"], pl.DataFrame]
    annotate: Callable[[pl.DataFrame, pl.DataFrame, "Ready[Learned, Own]"], pl.DataFrame] = _no_columns

    # Training: a module with `build_dataset` and `fit`, which is imported only to train.
    training: str = ""
    labels: type[Labels] = Labels
    helpers: dict[str, str] = field(default_factory=dict)  # the titles of models that no user chooses

    is_for_any_species: bool = False
    uses: Callable[[Card, Own], bool] = lambda *_: True  # whether a run with these settings reads a variant
    unlisted: tuple[str, ...] = ()  # columns that the reports read, and that the score table leaves out
    needs_sequence: pl.Expr = field(default_factory=lambda: pl.lit(False))  # of which records the results keep it

    # What the run says of itself. The last two are given how many records had each `outcome`.
    paper_weakness: str = ""  # of models of the published recipe
    limits: Callable[["Ready[Learned, Own]"], list[str]] = lambda _: []
    outcome: pl.Expr = field(default_factory=lambda: pl.col("status"))
    remarks: Callable[[Counter[str]], list[str]] = lambda _: []
    unanswered: Callable[[Counter[str]], str | None] = lambda _: None  # why no record at all got an answer

    def chosen(self, classifiers: Sequence[str]) -> tuple[str, ...]:
        return tuple(each.name for each in self.classifiers if each.name in classifiers)


@dataclass(frozen=True, eq=False)
class Ready(Generic[Learned, Own]):
    """A family with the models and settings of one run."""

    family: Family[Learned, Own]
    models: ModelSet
    settings: Own

    @cached_property
    def learned(self) -> Learned:
        return self.family.learned(self.models.learned(self.family.name))

    @property
    def is_calibrated(self) -> bool:
        """Whether the models' false-positive rates hold for the run's species."""
        return self.family.is_for_any_species or self.models.species == self.settings.species

    def variants(self, classifier: str) -> list[Model]:
        """None for a classifier that the run has not chosen."""
        is_wanted = classifier in self.settings.classifiers or classifier in self.family.helpers
        return self.models.variants(classifier) if is_wanted else []
