import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnasift import RnasiftError
from rnasift.core.sharding import shard_count, write_shards
from rnasift.core.shards import estimated_cost, pieces, read_shards, write_shard
from world_records import sequence_records


@given(st.lists(st.integers(30, 3000), min_size=1, max_size=30), st.integers(1, 9), st.floats(1e-5, 1e-2))
def test_pieces_keep_every_record_in_order_and_stop_at_their_cost(lengths, batch_size, cost):
    records = sequence_records(["A" * length for length in lengths])
    cut = list(pieces(records.iter_slices(batch_size), "default", cost))
    assert pl.concat(cut).equals(records)
    assert all(estimated_cost(piece, "default")[:-1].sum() < cost * 1.0001 for piece in cut)


def test_records_that_will_be_folded_cost_more():
    short, long = estimated_cost(sequence_records(["A" * 600, "A" * 601]), "paper")
    assert short > 100 * long


@pytest.mark.parametrize(("cost", "cores", "count"), [(0.01, 16, 1), (10, 2, 2), (10, 16, 3), (130, 2, 4)])
def test_small_runs_get_one_shard_and_large_ones_fill_the_cores(cost, cores, count):
    assert shard_count(cost, cores, None) == count


def test_shards_hold_the_records_in_order(tmp_path):
    records = sequence_records(["ACGT" * size for size in range(10, 50)])
    write_shards([records], tmp_path, "default", shard_cost=2e-4)
    paths = sorted(tmp_path.iterdir())
    assert len(paths) > 3
    assert pl.concat(read_shards(paths)).equals(records)


def test_a_truncated_shard_is_refused(tmp_path):
    path = tmp_path / "shard.zip"
    write_shard(path, [sequence_records(["ACGT" * 10])])
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(RnasiftError, match=r"shard\.zip is truncated"):
        list(read_shards([path]))
