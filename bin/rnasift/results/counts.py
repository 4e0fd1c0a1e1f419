"""The check that every record that was read has been scored, once."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.inputs.samples import SampleInfo

_BATCH_ROWS = 50_000
_BATCH_BYTES = 32 * 2**20
_REMEDY = "a shard is missing, repeated or cut short; run again without resuming"


def counted(shards: Iterable[pl.DataFrame], samples: list[SampleInfo]) -> Iterator[pl.DataFrame]:
    """The shards in batches of a useful size, numbered by `row` in the run and `sample_index`.

    Raises unless each sample has exactly the records that were read, in the samples' order.
    """
    indices = {sample["name"]: index for index, sample in enumerate(samples)}
    found = np.zeros(len(samples), np.int64)
    latest, in_order = 0, True
    for batch in _batches(shards):
        names, lengths = batch["sample"].rle().struct.unnest().select("value", "len")
        if strangers := set(names) - indices.keys():
            raise RnasiftError(f"the scores hold a sample {min(strangers)!r} that is not in this run: {_REMEDY}")
        owners = np.repeat([indices[name] for name in names], lengths.to_list())
        in_order &= bool(np.all(np.diff(owners, prepend=latest) >= 0))
        latest, done = owners[-1], int(found.sum())
        found += np.bincount(owners, minlength=len(samples))
        if in_order:
            yield batch.with_columns(sample_index=owners, row=np.arange(done, done + len(batch)))
    for sample, count in zip(samples, found, strict=True):
        if count != sample["records"]:
            raise RnasiftError(
                f"sample {sample['name']}: {sample['records']} records were read but {count} were scored: {_REMEDY}"
            )
    if not in_order:
        raise RnasiftError("the scored shards are out of order: give them in the order in which they were prepared")


def by_sample(table: pl.DataFrame) -> Iterator[tuple[int, pl.DataFrame]]:
    """Each run of rows with one `sample_index`, without that column."""
    rows, offset = table.drop("sample_index"), 0
    for length, index in table["sample_index"].rle().struct.unnest().iter_rows():
        yield index, rows.slice(offset, length)
        offset += length


def _batches(shards: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    # A query has a fixed cost, so small shards are joined; its memory follows its rows, so large ones are cut.
    held: list[pl.DataFrame] = []
    rows = size = 0.0
    for shard in shards:
        for piece in shard.iter_slices(_BATCH_ROWS):
            held.append(piece)
            rows, size = rows + len(piece), size + piece.estimated_size()
            if rows >= _BATCH_ROWS or size >= _BATCH_BYTES:
                yield pl.concat(held, rechunk=True)
                held, rows, size = [], 0, 0
    if held:
        yield pl.concat(held, rechunk=True)
