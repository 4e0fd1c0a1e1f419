"""What a run says of the records that the ptRNA classifier could not look into."""

from collections import Counter

import polars as pl

from rnasift.core.records import OK
from rnasift.core.status import REMEDIES
from rnasift.families.ptrna.columns import LONGER_THAN_PTRNAS, MAY_HOLD_PTRNAS

OUTCOME = pl.coalesce("ptrna_note", "status")
UNEXAMINED = "These are too long to be ptRNAs. Nothing inside them was looked at, so any that they hold were missed."

_LOOK_INSIDE = (
    "Finding ptRNAs within a long sequence is the job of `rnasift scan`, which this version lacks: "
    "give each candidate's own sequence or coordinates."
)


def unexamined(outcomes: Counter[str]) -> int:
    return outcomes[LONGER_THAN_PTRNAS] + outcomes[MAY_HOLD_PTRNAS]


def remarks(outcomes: Counter[str]) -> list[str]:
    contigs = outcomes[MAY_HOLD_PTRNAS]
    return [f"The ptRNA columns are NA for {contigs:,} very long records. {_LOOK_INSIDE}"] if contigs else []


def unanswered(outcomes: Counter[str]) -> str | None:
    if outcomes[OK] or not outcomes:
        return None
    if unexamined(outcomes):
        return f"no record was examined, as they are too long to be ptRNAs. {_LOOK_INSIDE}"
    causes = "; ".join(f"{status}: {remedy}" for status, remedy in REMEDIES.items() if outcomes[status])
    return f"no record could be examined for ptRNAs ({causes})"
