"""The ptRNA feature step, a cascade: a cheap screen, features for what passes it, and folding for what is called."""

from collections.abc import Callable

import polars as pl

from rnasift.core.records import OK
from rnasift.core.sequences import Sequences, reverse_complement
from rnasift.families.batch import Batch, Columns, batches, spread
from rnasift.families.ptrna.family_sketch import FamilySketch
from rnasift.families.ptrna.folding import fold
from rnasift.families.ptrna.ptrnapred import ptrnapred
from rnasift.families.ptrna.rna_composition import rna_composition
from rnasift.families.ptrna.rrna_guides import rrna_guides
from rnasift.families.ptrna.screen import passes_screens
from rnasift.families.ptrna.sno_boxes import sno_boxes
from rnasift.families.ptrna.strands import EXAMINED, REVERSE, TOO_LONG, best_strand
from rnasift.models.archive import Archive
from rnasift.models.model import Model
from rnasift.settings import Settings

# Each group is given what it has learned, which the feature file holds under the group's name.
GROUPS: dict[str, Callable[[Sequences, Archive], Columns]] = {
    "ptrnapred": lambda sequences, _: ptrnapred(sequences),
    "composition": lambda sequences, _: rna_composition(sequences),
    "sno_boxes": lambda sequences, _: sno_boxes(sequences),
    "rrna_guides": lambda sequences, learned: rrna_guides(sequences, learned.arrays["weights"]),
    "families": lambda sequences, learned: FamilySketch.of(learned).features(sequences),
}


def ptrna_features(records: pl.DataFrame, learned: Archive, settings: Settings) -> pl.DataFrame:
    """One row for each record. A strand's features are null unless its `examined` is true."""
    too_long = (records["length"] > learned.header["longest"]).alias(TOO_LONG)
    short = ((records["status"] == OK) & ~too_long).fill_null(False)
    strands = {"": records.select("sequence", "length").filter(short)}
    if settings.strand == "both":
        reverse = pl.Series("sequence", map(reverse_complement, strands[""]["sequence"]), pl.String)
        strands[REVERSE] = strands[""].with_columns(reverse)
    features = pl.DataFrame(
        column.alias(prefix + column.name)
        for prefix, strand in strands.items()
        for column in _strand_features(strand, short, learned)
    ).with_columns(too_long)
    if settings.skip_structures or "structure" in features.columns or "forward" not in learned.header:
        return features
    return features.hstack(_fold_calls(records, features, learned, settings))


def _strand_features(strand: pl.DataFrame, short: pl.Series, learned: Archive) -> list[pl.Series]:
    passed = pl.Series(passes_screens(strand, learned))
    examined = short.clone().scatter(short.arg_true(), passed)
    table = group_features(strand.filter(passed), learned, learned.header["groups"])
    return [examined.alias(EXAMINED), *spread(table, examined)]


def group_features(records: pl.DataFrame, learned: Archive, groups: list[str]) -> pl.DataFrame:
    tables = []
    for batch in batches(records) if records.height else [Batch(records)]:
        columns = [GROUPS[group](batch.sequences, learned.part(group)) for group in groups]
        tables.append(pl.DataFrame({name: values for found in columns for name, values in found.items()}))
    return pl.concat(tables)


def _fold_calls(records: pl.DataFrame, features: pl.DataFrame, learned: Archive, settings: Settings) -> pl.DataFrame:
    """The feature file holds a copy of the classifier, to say which few records a user will want to see folded."""
    scores, is_reverse = best_strand(Model.from_archive(learned.part("forward")), features, settings.strand)
    called = pl.Series(Model.from_archive(learned.part(settings.strand)).fpr(scores) <= settings.ptrna_fpr)
    folds = [
        fold(reverse_complement(sequence) if reverse else sequence)
        for sequence, reverse in zip(records["sequence"].filter(called), is_reverse[called.to_numpy()], strict=True)
    ]
    schema = {"called_structure": pl.String(), "called_mfe": pl.Float64()}
    return spread(pl.DataFrame(folds, schema, orient="row"), called)
