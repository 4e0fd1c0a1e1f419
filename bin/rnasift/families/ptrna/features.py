"""The ptRNA features, a cascade: a cheap screen, and features for what passes it."""

from collections.abc import Callable

import polars as pl

from rnasift.core.arrays import spread
from rnasift.core.records import OK
from rnasift.core.sequences import Sequences, reverse_complement
from rnasift.families.batch import Batch, Columns, batches
from rnasift.families.ptrna.learned import PtrnaLearned
from rnasift.families.ptrna.options import PtrnaSettings
from rnasift.families.ptrna.ptrnapred import ptrnapred
from rnasift.families.ptrna.rna_composition import rna_composition
from rnasift.families.ptrna.rrna_guides import rrna_guides
from rnasift.families.ptrna.screen import passes_screens
from rnasift.families.ptrna.sno_boxes import sno_boxes
from rnasift.families.ptrna.strands import EXAMINED, REVERSE, TOO_LONG


def _rrna_guides(sequences: Sequences, learned: PtrnaLearned) -> Columns:
    assert learned.guide_weights is not None
    return rrna_guides(sequences, learned.guide_weights)


def _families(sequences: Sequences, learned: PtrnaLearned) -> Columns:
    assert learned.families
    return learned.families.features(sequences)


GROUPS: dict[str, Callable[[Sequences, PtrnaLearned], Columns]] = {
    "ptrnapred": lambda sequences, _: ptrnapred(sequences),
    "composition": lambda sequences, _: rna_composition(sequences),
    "sno_boxes": lambda sequences, _: sno_boxes(sequences),
    "rrna_guides": _rrna_guides,
    "families": _families,
}


def ptrna_features(records: pl.DataFrame, learned: PtrnaLearned, settings: PtrnaSettings) -> pl.DataFrame:
    """One row for each record. A strand's features are null unless its `examined` is true."""
    too_long = (records["length"] > learned.longest).alias(TOO_LONG)
    short = ((records["status"] == OK) & ~too_long).fill_null(False)
    strands = {"": records.select("sequence", "length").filter(short)}
    if settings.strand == "both":
        reverse = pl.Series("sequence", map(reverse_complement, strands[""]["sequence"]), pl.String)
        strands[REVERSE] = strands[""].with_columns(reverse)
    return pl.DataFrame(
        column.alias(prefix + column.name)
        for prefix, strand in strands.items()
        for column in _strand_features(strand, short, learned)
    ).with_columns(too_long)


def _strand_features(strand: pl.DataFrame, short: pl.Series, learned: PtrnaLearned) -> list[pl.Series]:
    passed = pl.Series(passes_screens(strand, learned.screens))
    examined = short.clone().scatter(short.arg_true(), passed)
    table = group_features(strand.filter(passed), learned, learned.groups)
    return [examined.alias(EXAMINED), *spread(table, examined)]


def group_features(records: pl.DataFrame, learned: PtrnaLearned, groups: list[str]) -> pl.DataFrame:
    tables = []
    for batch in batches(records) if records.height else [Batch(records)]:
        columns = [GROUPS[group](batch.sequences, learned) for group in groups]
        tables.append(pl.DataFrame({name: values for found in columns for name, values in found.items()}))
    return pl.concat(tables)
