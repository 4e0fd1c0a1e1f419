import numpy as np
import pytest

from rnasift.core.sequences import UNKNOWN
from rnasift.families.ptrna.base_pairs import PAIR_GAIN, PackedGains, helix

CODES = np.random.default_rng(0).integers(UNKNOWN + 1, size=(24, 50), dtype=np.uint8)


@pytest.mark.parametrize("span", [1, 4, 23])
def test_packed_gains_equal_the_table(span):
    first, second = CODES[:-span], CODES[span:]
    assert (PackedGains.of(CODES).at_span(span) == np.where(second == UNKNOWN, 0, PAIR_GAIN[first, second])).all()


def test_a_helix_is_the_best_of_all_runs_of_pairs():
    first, second = CODES[:12], CODES[12:]
    runs = [PAIR_GAIN[first, second][start:stop].sum(axis=0) for stop in range(13) for start in range(stop + 1)]
    assert helix(first, second).tolist() == np.max(runs, axis=0).tolist()
