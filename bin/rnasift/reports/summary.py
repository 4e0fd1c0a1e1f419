"""What the reports say of a whole sample: counts and histograms, kept as the records pass."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from rnasift.core.records import OK
from rnasift.core.sequences import Array
from rnasift.families import CLASSIFIERS, FAMILIES
from rnasift.families.ptrna.wording import unexamined
from rnasift.inputs.samples import SampleInfo
from rnasift.scoring.outcomes import Outcomes, of_family

BINS = 20
HISTOGRAMS = {name: each.score for name, each in CLASSIFIERS.items() if each.score is not None}
CALLS = {name: each.calls for name, each in CLASSIFIERS.items() if each.calls}

# A classifier and its variant, where rows name that.
Caller = tuple[str, str | None]


@dataclass
class Summary:
    sample: SampleInfo
    skipped: Counter[str] = field(default_factory=Counter)  # by status
    judged: Counter[Caller] = field(default_factory=Counter)  # records whose call is true or false
    called: Counter[Caller] = field(default_factory=Counter)
    classes: Counter[str] = field(default_factory=Counter)
    circ_notes: Counter[str] = field(default_factory=Counter)
    outcomes: Outcomes = field(default_factory=Counter)
    histograms: Array = field(default_factory=lambda: np.zeros((len(HISTOGRAMS), BINS), np.int64))

    @property
    def scored(self) -> int:
        return self.sample["records"] - self.skipped.total()

    @property
    def variants(self) -> set[str]:
        """Of the circRNA models that were used."""
        return set(of_family(self.outcomes, "circrna"))

    @property
    def unexamined(self) -> int:
        """Records too long for the ptRNA classifier, which are not among those that it judged."""
        return unexamined(of_family(self.outcomes, "ptrna"))

    def to_json(self) -> dict[str, Any]:
        counters = {name: list(value.items()) for name, value in vars(self).items() if isinstance(value, Counter)}
        return {"sample": self.sample, "histograms": self.histograms.tolist(), "counters": counters}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Summary":
        counters: dict[str, Any] = {
            name: Counter({tuple(key) if isinstance(key, list) else key: count for key, count in items})
            for name, items in saved["counters"].items()
        }
        return cls(saved["sample"], histograms=np.array(saved["histograms"]), **counters)


def tally(scored: pl.DataFrame, summaries: list[Summary]) -> None:
    def counts(*keys: pl.Expr) -> list[tuple[Any, ...]]:
        """A sample's summary, the keys' values and their count, for the records whose first key is not null."""
        rows = scored.select("sample_index", *(key.alias(str(at)) for at, key in enumerate(keys))).drop_nulls("0")
        groups = rows.group_by(rows.columns, maintain_order=True).len()
        return [(summaries[index], *rest) for index, *rest in groups.rows()]

    for summary, status, count in counts(pl.col("status").replace(OK, None)):
        summary.skipped[status] += count
    for summary, name, count in counts(pl.when("ptrna_call").then(pl.col("ptrna_class").fill_null("unclassified"))):
        summary.classes[name] += count
    for summary, note, count in counts(pl.col("circ_note")):
        summary.circ_notes[note] += count
    for name, family in FAMILIES.items():
        for summary, outcome, count in counts(family.outcome):
            summary.outcomes[name, outcome] += count
    for name, calls in CALLS.items():
        for summary, call, variant, count in counts(
            calls.made, pl.lit(None) if calls.variant is None else calls.variant
        ):
            summary.judged[name, variant] += count
            summary.called[name, variant] += count * call
    _add_histograms(scored, summaries)


def _add_histograms(scored: pl.DataFrame, summaries: list[Summary]) -> None:
    scores = scored.select(**HISTOGRAMS).to_numpy()
    rows, columns = np.nonzero(~np.isnan(scores))
    bins = np.minimum((scores[rows, columns] * BINS).astype(np.int64), BINS - 1)
    indices, owners = np.unique(scored["sample_index"].to_numpy(), return_inverse=True)
    shape = (len(indices), len(HISTOGRAMS), BINS)
    counts = np.bincount(np.ravel_multi_index((owners[rows], columns, bins), shape), minlength=np.prod(shape))
    for index, histograms in zip(indices, counts.reshape(shape), strict=True):
        summaries[index].histograms += histograms
