"""Tell the user what training does with each label, since a misspelt ptRNA class would be learned as a negative."""

import logging

import polars as pl

from rnasift.families.ptrna.columns import PTRNA_CLASSES
from rnasift.training.ptrna.labelled import PAPER_NEGATIVES
from rnasift.training.ptrna.tags import RRNA, SPELLINGS

log = logging.getLogger(__name__)


def log_labels(tagged: pl.DataFrame, recipe: str, longest: int) -> None:
    """A line for each label of `read_tagged`'s records, the commonest first."""
    labels = tagged.group_by("label", "class").agg(
        count=pl.len(),
        unusable=(~pl.col("usable")).sum(),
        too_long=(pl.col("usable") & (pl.col("length") > longest)).sum(),
    )
    for label, name, count, unusable, too_long in labels.sort(-pl.col("count").cast(int), "label").iter_rows():
        clauses = [f"class={label}: {count:,} {'RNA' if count == 1 else 'RNAs'}"]
        if name != label:
            clauses.append(f"read as {name}")
        if recipe == "paper" and name not in (*PTRNA_CLASSES, *PAPER_NEGATIVES):
            clauses.append(f"left out: the paper recipe's negatives are {', '.join(PAPER_NEGATIVES)}")
        else:
            clauses.append(_use(name))
            if unusable:
                clauses.append(f"{unusable:,} left out as too short or not RNA")
            if too_long:
                fate = "only as guide targets" if name == RRNA else "left out"
                clauses.append(f"{too_long:,} over {longest:,} nt {fate}")
        log.info("%s", "; ".join(clauses))


def _use(name: str) -> str:
    if name in PTRNA_CLASSES:
        return "used as ptRNAs"
    if name == RRNA:
        return "used as negatives and as guide targets"
    return "used as negatives" if name in SPELLINGS else "not a known class, so used as negatives"
