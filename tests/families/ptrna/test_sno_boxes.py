import random

from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.core.sequences import Sequences
from rnasift.families.ptrna.sno_boxes import sno_boxes
from synthetic_rnas import cd_snorna, haca_snorna


def features_of(sequence, *neighbours):
    return {name: int(values[0]) for name, values in sno_boxes(Sequences([sequence, *neighbours])).items()}


def test_places_the_c_and_d_boxes_and_their_stem():
    sequence = cd_snorna(random.Random(1))
    found = features_of(sequence)
    assert found["mature_c_start"] == sequence.index("ATGATGA")
    assert found["mature_d_tail"] == len("NCTGA") + 5
    assert found["mature_kink_stem"] >= 5 * 12  # five pairs, none weaker than A-U


def test_finds_the_boxes_between_flanks():
    sequence = "C" * 60 + "ATGATGA" + "C" * 40 + "TCTGA" + "C" * 50
    found = features_of(sequence)
    assert (found["free_c_start"], found["free_cd_distance"]) == (60, 47)


def test_places_the_h_and_aca_boxes_after_their_hairpins():
    sequence = haca_snorna(random.Random(1))
    found = features_of(sequence)
    assert found["mature_h_start"] == sequence.index("ATAGTAA")
    assert found["mature_aca_tail"] == len("ACATTT")
    assert min(found["h_hairpin"], found["aca_hairpin"]) > 150


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.text("ACGTN", min_size=20, max_size=160), st.text("ACGT", min_size=20, max_size=260))
def test_neighbours_change_nothing(sequence, neighbour):
    assert features_of(sequence) == features_of(sequence, neighbour, neighbour * 2)
