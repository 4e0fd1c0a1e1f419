import subprocess
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.inputs.tracks.layers import Layer, write_layers
from synthetic import lines

intervals = st.lists(
    st.tuples(st.sampled_from(["a", "b"]), st.integers(0, 40), st.integers(1, 15)).map(lambda x: (*x[:2], sum(x[1:]))),
    min_size=1,
    max_size=12,
)


def table(rows):
    return pl.DataFrame(rows, ["chrom", "start", "end"], orient="row")


@settings(derandomize=True, deadline=None, max_examples=50)
@given(track=intervals, queries=intervals)
def test_counts_and_coverage_equal_those_of_bedtools(track, queries):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_layers(table(track).with_columns(all=True).iter_slices(5), ["all"], folder)
        layer = Layer(folder / "all")
        found = np.column_stack([layer.touching(table(queries)), layer.covered(table(queries))])
        (folder / "track.bed").write_text(lines(track))
        command = ["bedtools", "coverage", "-a", "stdin", "-b", folder / "track.bed"]
        output = subprocess.run(command, input=lines(queries), capture_output=True, text=True, check=True).stdout
    known = {row[0] for row in track}
    expected = [row[3:5] if row[0] in known else ["nan"] * 2 for row in map(str.split, output.splitlines())]
    np.testing.assert_array_equal(found, np.array(expected, float))
