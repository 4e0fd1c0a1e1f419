"""Poly(A) tails, which long reads and RefSeq keep and which no model was trained on."""

import numpy as np
import polars as pl

from rnasift.core.status import MIN_LENGTH

_SHORTEST_TAIL = 15  # under 1% of annotated transcripts end in so many A's of the genome's
_WINDOW = 400  # bases before the last run of A's, in which a tail with miscalled bases may start
_MISCALL_COST = 4  # so many more A's must come before another base, for it to lie within the tail


def is_tail(excess: pl.Expr) -> pl.Expr:
    """Whether the bases that a record has beyond its transcript's end are a tail, or none at all."""
    length = excess.str.len_bytes()
    return (length - excess.str.count_matches("A", literal=True)) * (_MISCALL_COST + 1) <= length


def find_tails(records: pl.DataFrame, either_strand: bool) -> pl.DataFrame:
    """Add the lengths of each record's `polya_tail`, and of the `polyt_head` that is the tail of a reversed one."""
    sequences = records["sequence"].fill_null("")
    reversed_heads = pl.lit(0)
    if either_strand:
        reversed_heads = _tail_lengths(sequences.str.reverse().str.replace_many(["A", "T"], ["T", "A"]))
    found = records.with_columns(polya_tail=_tail_lengths(sequences), polyt_head=reversed_heads)
    lengths = pl.col("polya_tail", "polyt_head")
    return found.with_columns(lengths * lengths.is_between(_SHORTEST_TAIL, pl.col("length") - MIN_LENGTH))


def cut_tails(records: pl.DataFrame) -> pl.DataFrame:
    """A record has one tail, at its 3' end unless a longer one shows that it is reversed."""
    tail = pl.col("polya_tail")
    head = pl.col("polyt_head") * ((pl.col("polyt_head") > tail) & pl.col("transcript_id").is_null())
    cut = pl.max_horizontal(head, tail)
    return records.with_columns(
        pl.col("sequence").str.slice(head, pl.col("length") - cut),
        length=pl.col("length") - cut,
        polya_tail=cut.replace(0, None),
    )


def _tail_lengths(sequences: pl.Series) -> pl.Expr:
    """The length of the end that scores highest, when an A counts 1 and another base takes off its cost."""
    lengths = np.zeros(len(sequences), np.int64)
    likely = sequences.str.tail(_SHORTEST_TAIL).str.count_matches("A", literal=True) >= 0.7 * _SHORTEST_TAIL
    whole = sequences.filter(likely)
    bodies = whole.str.strip_chars_end("A")
    windows = "".join(bodies.str.tail(_WINDOW).str.pad_start(_WINDOW, "N")).encode()
    inwards = np.frombuffer(windows, np.uint8).reshape(-1, _WINDOW)[:, ::-1]
    gains = np.where(inwards == ord("A"), np.int16(1), np.int16(-_MISCALL_COST))
    scores = np.cumulative_sum(gains, axis=1, dtype=np.int16, include_initial=True)
    lengths[likely.to_numpy()] = (whole.str.len_bytes() - bodies.str.len_bytes()).to_numpy() + scores.argmax(axis=1)
    return pl.lit(pl.Series(lengths))
