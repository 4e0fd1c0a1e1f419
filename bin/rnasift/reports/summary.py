"""What the reports say of a whole sample: counts and histograms, kept as the records pass."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from rnasift.core.records import OK
from rnasift.core.sequences import Array
from rnasift.results.columns import RANKED_BY
from rnasift.scoring.run_info import SampleInfo

BINS = 20

_IS_EXAMINED = pl.col("ptrna_note").is_null()

# A host score is counted only for the records that it ranks.
HISTOGRAMS = {
    "cp_pcg": pl.when(RANKED_BY == "cp_pcg").then("cp_pcg"),
    "cp_lncrna": pl.when(RANKED_BY == "cp_lncrna").then("cp_lncrna"),
    "sp_circ": pl.col("sp_circ"),
    "ptrna": pl.when(_IS_EXAMINED).then("ptrna"),
}

# A classifier and its variant. Rows do not name the ptRNA variant.
Caller = tuple[str, str | None]


@dataclass
class Summary:
    sample: SampleInfo
    skipped: Counter[str] = field(default_factory=Counter)  # by status
    judged: Counter[Caller] = field(default_factory=Counter)  # records whose call is true or false
    called: Counter[Caller] = field(default_factory=Counter)
    unexamined: int = 0  # too long for the ptRNA classifier, and so not among those that it judged
    classes: Counter[str] = field(default_factory=Counter)
    circ_notes: Counter[str] = field(default_factory=Counter)
    variants: set[str] = field(default_factory=set)  # of the circRNA models that were used
    histograms: Array = field(default_factory=lambda: np.zeros((len(HISTOGRAMS), BINS), np.int64))

    @property
    def scored(self) -> int:
        return self.sample["records"] - self.skipped.total()


def tally(scored: pl.DataFrame, summaries: list[Summary]) -> None:
    groups = scored.group_by(
        *("sample_index", "status", "circ_classifier", "circ_model", "circ_call", "circ_note"),
        pl.when(_IS_EXAMINED).then("ptrna_call"),
        "ptrna_class",
        "ptrna_note",
        maintain_order=True,
    ).len()
    for index, status, classifier, variant, circ_call, note, *ptrna, count in groups.iter_rows():
        summary, (ptrna_call, ptrna_class, ptrna_note) = summaries[index], ptrna
        if status != OK:
            summary.skipped[status] += count
            continue
        for caller, call in (((classifier, variant), circ_call), (("ptrna", None), ptrna_call)):
            if call is not None:
                summary.judged[caller] += count
                summary.called[caller] += count * call
        if ptrna_call:
            summary.classes[ptrna_class or "unclassified"] += count
        if ptrna_note:
            summary.unexamined += count
        if note:
            summary.circ_notes[note] += count
        if variant:
            summary.variants.add(variant)

    scores = scored.select(**HISTOGRAMS).to_numpy()
    rows, columns = np.nonzero(~np.isnan(scores))
    bins = np.minimum((scores[rows, columns] * BINS).astype(np.int64), BINS - 1)
    indices, owners = np.unique(scored["sample_index"].to_numpy(), return_inverse=True)
    shape = (len(indices), len(HISTOGRAMS), BINS)
    counts = np.bincount(np.ravel_multi_index((owners[rows], columns, bins), shape), minlength=np.prod(shape))
    for index, histograms in zip(indices, counts.reshape(shape), strict=True):
        summaries[index].histograms += histograms
