from itertools import combinations

import numpy as np
import pytest
import RNA

from rnasift.core.sequences import Sequences, all_words
from rnasift.families.ptrna.ptrnapred import describe_structure, ptrnapred


def test_has_91_features_and_the_fold_of_rnafold():
    sequence = "GGGCGCTTCGGCGCCCATATGGCGAAAGCCA"  # a UUCG loop, which has its bonus only when spelled with U
    columns = ptrnapred(Sequences([sequence]))
    structure, energy = RNA.fold(sequence.replace("T", "U"))
    assert columns.pop("structure")[0] == structure
    assert columns.pop("mfe")[0] == pytest.approx(energy, abs=0.005)
    assert len(columns) == 91
    assert sum(values[0] for name, values in columns.items() if name.startswith("triplet_")) == pytest.approx(1)


def test_no_two_dinucleotide_properties_correlate_above_0_9():
    properties = list(ptrnapred(Sequences(all_words(2))).values())[:15]
    assert max(abs(np.corrcoef(pair)[0, 1]) for pair in combinations(properties, 2)) <= 0.9


def test_counts_the_elements_of_a_structure():
    structure = "..((.((..((...)).))((.(((....)))))))."
    sequence = "AAGGCGGTTGGAAACCTCCGGAGGGTTTTCCTCCCCA"
    found = describe_structure(sequence, structure, -1.0)
    counts = {name: found[f"{name}_count"] for name in ("stem", "hairpin", "bulge", "interior", "multiloop")}
    assert counts == {"stem": 5, "hairpin": 2, "bulge": 1, "interior": 1, "multiloop": 1}
    assert (found["longest_stem"], found["largest_hairpin"], found["exterior_branches"]) == (3, 4, 1)
    assert (found["hairpin_A"], found["interior_T"], found["multiloop_C"]) == (3 / 7, 1, 1)
    assert (found["gu_pairs"], found["stem_share"]) == (1 / 11, 22 / 37)
