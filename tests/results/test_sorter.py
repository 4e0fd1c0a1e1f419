from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.results import sorter


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.lists(st.text("ab\té", max_size=3), max_size=40), max_size=6))
def test_parts_equal_a_stable_sort_and_never_split_a_key(batches):
    rows = []
    with TemporaryDirectory(suffix="[*]") as folder, patch.object(sorter, "_PART_BYTES", 300):
        sorting = sorter.Sorter(Path(folder, "run"))
        for keys in batches:
            batch = [(key, len(rows) + place) for place, key in enumerate(keys)]
            sorting.add(pl.DataFrame(batch, {"key": pl.String, "place": pl.Int64}, orient="row"))
            rows += batch
        parts = [part.rows() for part in sorting.parts()]
    assert [row for part in parts for row in part] == sorted(rows)
    assert all(earlier[-1][0] < later[0][0] for earlier, later in pairwise(parts))
