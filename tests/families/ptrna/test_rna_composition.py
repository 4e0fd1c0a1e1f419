import pytest

from rnasift.core.sequences import Sequences
from rnasift.families.ptrna.rna_composition import rna_composition


def test_a_worked_example():
    found = {name: values[1] for name, values in rna_composition(Sequences(["TA", "TAATTTTTAGCTGACG"])).items()}
    assert (found["bases"], found["gc"], found["runs_T"]) == (16, 5 / 16, 2)
    assert found["excess_CG"] == pytest.approx((1 + 1) / (2 * 3 / 16 + 1))
    assert found["fewest_stops"] == 1 / 16  # TAA, TAG and TGA, each in a frame of its own
