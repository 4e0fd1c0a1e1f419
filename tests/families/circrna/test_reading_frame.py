import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnasift.core.sequences import Sequences
from rnasift.families.batch import Batch
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.families.circrna.reading_frame import longest_orfs, reading_frame
from world_records import sequence_records

TEXTS = st.lists(
    st.lists(st.sampled_from(["ATG", "TAA", "TGA", "A", "CC", "GTC", "N"]), min_size=1, max_size=25).map("".join),
    min_size=1,
    max_size=5,
)


def plain_longest_orf(text):
    best = (0, 0)
    for start in (at for at in range(len(text)) if text.startswith("ATG", at)):
        stop = start
        while stop + 3 <= len(text) and text[stop : stop + 3] not in ("TAA", "TAG", "TGA"):
            stop += 3
        if stop - start > best[1] - best[0]:
            best = (start, stop)
    return best


@given(TEXTS)
def test_longest_orfs_equal_a_plain_search(texts):
    sequences = Sequences(texts)
    found = np.column_stack(longest_orfs(sequences)) - sequences.starts[:, None]
    assert list(map(tuple, found)) == list(map(plain_longest_orf, texts))


def test_a_membrane_protein_is_described_as_one():
    membrane = "CCACC" + "ATG" + "CTG" * 20 + "GAC" * 10 + "TAA" + "TTTT"
    columns = reading_frame(Batch(sequence_records(["C" * 40, membrane, "ATG" + "GAC" * 30])), CircrnaLearned())
    assert np.expm1(columns["log_orf"]) == pytest.approx([0, 93, 93])
    assert np.expm1(columns["log_leader"])[1] == pytest.approx(5)
    assert columns["has_stop"].tolist() == [False, True, False]
    assert columns["kozak_purine"].tolist() == [False, True, False]
    assert columns["helix_hydropathy"][:2] == pytest.approx([-1, 3.8])
    assert columns["signal_hydropathy"][1] == pytest.approx(3.8)
    assert columns["residue_L"][1] ** 2 == pytest.approx((20 + 0.5) / (31 + 10))
