"""The circRNA features. To add a group, write its function in a module of its own and list it here."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl

from rnasift.core.records import IS_UNSTRANDED, OK
from rnasift.families.batch import Batch, Columns, batches
from rnasift.families.circrna import gene_structure, junctions, reading_frame, webcircrna, words
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.families.circrna.options import CircrnaSettings
from rnasift.inputs.tracks import TRACKS

_ALWAYS = pl.lit(True)
_HAS_EXONS = pl.col("evidence") == "exons"
_IS_TRANSCRIPT = _HAS_EXONS & (pl.col("kind") == "linear")
_HAS_FLANKS = (
    _HAS_EXONS
    & (pl.col("start") > pl.col("host_exon_starts").list.first())
    & (pl.col("end") < pl.col("host_exon_ends").list.last())
)
_HAS_ALUS = pl.col("intron_alus").is_not_null()


@dataclass(frozen=True, eq=False)
class Registered:
    compute: Callable[[Batch, CircrnaLearned], Columns]
    applies: pl.Expr = _ALWAYS  # to which scorable records; the others' features are null


def _track(*names: str) -> Registered:
    """Tracks are read when records are prepared, so their groups only pass the values on."""
    return Registered(lambda batch, _: {name: batch.records[name].to_numpy() for name in names})


GROUPS = {
    "words": Registered(words.words),
    "ends": Registered(words.ends),
    "reading_frame": Registered(reading_frame.reading_frame, pl.col("evidence") != "span"),
    "gene_structure": Registered(gene_structure.gene_structure, _IS_TRANSCRIPT),
    "intron_alus": Registered(gene_structure.intron_alus, _IS_TRANSCRIPT & _HAS_ALUS),
    "run_structure": Registered(junctions.of_own_run(junctions.run_structure), _HAS_FLANKS),
    "run_bases": Registered(junctions.of_own_run(junctions.run_bases), _HAS_FLANKS),
    "flank_alus": Registered(junctions.of_own_run(junctions.run_alus), _HAS_FLANKS & _HAS_ALUS),
    "basic": Registered(webcircrna.basic),
    "word_pairs": Registered(webcircrna.word_pairs),
    "tandem_repeats": Registered(webcircrna.tandem_repeats),
    "orf": Registered(webcircrna.orf),
} | {track.group: _track(*track.features) for track in TRACKS}


def circrna_features(records: pl.DataFrame, learned: CircrnaLearned, settings: CircrnaSettings) -> pl.DataFrame:
    """The groups that the chosen classifiers need."""
    needed = {group for name in settings.classifiers for group in learned.groups.get(name, ())}
    return group_features(records, [name for name in GROUPS if name in needed], learned)


def group_features(records: pl.DataFrame, groups: list[str], learned: CircrnaLearned) -> pl.DataFrame:
    scorable = records.with_row_index("row").filter(~IS_UNSTRANDED, status=OK)
    names = {name: column_names(name, learned, records) for name in groups}
    tables = {name: np.full((len(names[name]), records.height), np.nan, np.float32) for name in groups}
    conditions = {f"for_{name}": GROUPS[name].applies.fill_null(False) for name in groups}
    for batch in batches(scorable.with_columns(**conditions)):
        for name in groups:
            part = batch.where(batch.records[f"for_{name}"])
            if len(part):
                tables[name][:, part.records["row"].to_numpy()] = list(GROUPS[name].compute(part, learned).values())
    return pl.DataFrame(
        pl.Series(column, row, nan_to_null=True)
        for name in groups
        for column, row in zip(names[name], tables[name], strict=True)
    )


def column_names(group: str, learned: CircrnaLearned, records: pl.DataFrame) -> list[str]:
    return list(GROUPS[group].compute(Batch(records.clear()), learned))
