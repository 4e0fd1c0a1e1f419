"""The samples of a cohort share most of their circles, and each is scored once."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

import polars as pl

from rnasift.core.exons import IS_CIRCLE
from rnasift.core.records import conform
from rnasift.families import FAMILIES
from rnasift.scoring.table import SCORED

Tables = Iterable[pl.DataFrame]

# What a sample says of a circle, which no classifier reads.
_OWN = ("sample", "id", "reads", "tpm", "gene_id", "gene_name")
_SCORES = [name for family in FAMILIES.values() for name in family.columns]
_IS_REPEAT = pl.col("is_repeat")


def numbered(batches: Tables) -> Iterator[pl.DataFrame]:
    """Add each circle's `number` among the distinct ones, and whether it `is_repeat` of an earlier one."""
    numbers: dict[int, int] = {}
    for records in batches:
        is_circle, known = records.select(IS_CIRCLE).to_series(), len(numbers)
        keys = records.filter(is_circle).drop(_OWN).hash_rows().to_list()
        number = pl.repeat(None, records.height, dtype=pl.Int64, eager=True)
        number.scatter(is_circle.arg_true(), [numbers.setdefault(key, len(numbers)) for key in keys])
        is_repeat = is_circle & ((number < known) | ~number.is_first_distinct())
        yield records.with_columns(pl.when(~is_repeat).then("host_sequence"), number=number, is_repeat=is_repeat)


def scored_once(pieces: Tables, score: Callable[[Tables], Tables]) -> Iterator[pl.DataFrame]:
    """Score pieces of numbered records. `score` is given each without its repeats, and may read a few ahead."""
    waiting: deque[pl.DataFrame] = deque()

    def without_repeats() -> Iterator[pl.DataFrame]:
        for piece in pieces:
            waiting.append(piece)
            yield piece.filter(~_IS_REPEAT)

    known = SCORED.to_frame().select(_SCORES)
    for scored in score(without_repeats()):
        piece = waiting.popleft().with_row_index("row")
        known.extend(scored.filter(IS_CIRCLE).select(_SCORES))
        repeats = piece.filter(_IS_REPEAT)
        if repeats.height:
            copies = conform(repeats.with_columns(*known[repeats["number"]]), SCORED)
            order = pl.concat([piece.filter(~_IS_REPEAT)["row"], repeats["row"]]).arg_sort()
            scored = pl.concat([scored, copies])[order]
        yield scored
