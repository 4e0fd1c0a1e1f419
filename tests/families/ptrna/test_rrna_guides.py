import random

import polars as pl

from rnasift.core.sequences import Sequences, reverse_complement
from rnasift.families.ptrna.rrna_guides import rrna_guides
from rnasift.training.ptrna.sketching import guide_weights
from synthetic_rnas import random_bases


def test_a_guide_counts_only_antisense_to_rrna_and_just_before_a_box():
    rrna = random_bases(random.Random(0), 200)
    weights = guide_weights(pl.DataFrame({"sequence": [rrna], "family": "SSU", "cluster": "1"}))
    guide, filler = reverse_complement(rrna[50:63]), "A" * 30
    sequences = [
        filler + guide + "CTGAGG",
        guide + "CTGA" + filler,
        filler + rrna[50:63] + "CTGAGG",
        filler + guide,  # its box would be the start of the next record
        "CTGA" + filler,
    ]
    found = rrna_guides(Sequences(sequences), weights)
    assert (found["d_guide"] > 0).tolist() == [True, False, False, False, False]
    assert (found["inner_d_guide"] > 0).tolist() == [False, True, False, False, False]
