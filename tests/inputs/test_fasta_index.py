from pathlib import Path

import pysam
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.errors import RnasiftError
from rnasift.inputs.fasta_index import write_index
from rnasift.inputs.source import Source
from synthetic import wrap


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    contigs=st.lists(
        st.tuples(st.integers(1, 200) | st.integers(4000, 4200), st.integers(1, 5000)), min_size=1, max_size=4
    ),
    newline=st.sampled_from(["\n", "\r\n"]),
    gap=st.sampled_from(["", "\n"]),
)
def test_the_index_equals_that_of_htslib(save, contigs, newline, gap):
    text = gap.join(f">c{at} a > b\n{wrap('A' * size, width)}" for at, (size, width) in enumerate(contigs))
    ours, theirs = (save(text.replace("\n", newline)) for _ in range(2))
    write_index(Source.at(ours))
    pysam.FastaFile(str(theirs)).close()
    assert Path(f"{ours}.fai").read_text() == Path(f"{theirs}.fai").read_text()


@pytest.mark.parametrize("lines", ["ACGT\nACGTA\n", "ACGT\n\nACG\nACGT\n", "ACGT\nAC\nAC\n", "\nACGT\n"])
def test_uneven_lines_are_refused(save, lines):
    with pytest.raises(RnasiftError, match="the lines of x differ in length"):
        write_index(Source.at(save(f">x\n{lines}")))
