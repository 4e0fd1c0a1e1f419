"""The 91 features of ptRNApred (Gupta et al. 2014), as docs/ptrna.md reads the paper."""

from collections import Counter
from itertools import product

import numpy as np

from rnasift.core.sequences import BASES, Sequences
from rnasift.families.batch import Columns
from rnasift.families.ptrna.folding import fold

# From DiProDB (Friedel et al. 2009), named with its numbers. Values are for AA, AC, AG, AU, CA and so on.
_PROPERTIES = {
    "stacking_106": "-13.7 -13.8 -14 -15.4 -14.4 -11.1 -15.6 -14 -14.2 -16.9 -11.1 -13.8 -16 -14.2 -14.4 -13.7",
    "shift_24": "-0.08 0.23 -0.04 -0.06 0.11 -0.01 0.3 -0.04 0.07 0.07 -0.01 0.23 -0.02 0.07 0.11 -0.08",
    "hydrophilicity_29": ".023 .083 .035 .09 .118 .349 .193 .378 .048 .146 .065 .16 .112 .359 .224 .389",
    "slide_101": "-1.27 -1.43 -1.5 -1.36 -1.46 -1.78 -1.89 -1.5 -1.7 -1.39 -1.78 -1.43 -1.45 -1.7 -1.46 -1.27",
    "rise_102": "3.18 3.24 3.3 3.24 3.09 3.32 3.3 3.3 3.38 3.22 3.32 3.24 3.26 3.38 3.09 3.18",
    "tilt_103": "-0.8 0.8 0.5 1.1 1 0.3 -0.1 0.5 1.3 0 0.3 0.8 -0.2 1.3 1 -0.8",
    "roll_104": "7 4.8 8.5 7.1 9.9 8.7 12.1 8.5 9.4 6.1 12.1 4.8 10.7 9.4 9.9 7",
    "twist_105": "31 32 30 33 31 32 27 30 32 35 32 32 32 32 31 31",
    "enthalpy_110": "-6.6 -10.2 -7.6 -5.7 -10.5 -12.2 -8 -7.6 -13.3 -14.2 -12.2 -10.2 -8.1 -10.2 -7.6 -6.6",
    "free_energy_113": "-0.93 -2.24 -2.08 -1.1 -2.11 -3.26 -2.36 -2.08 -2.35 -3.42 -3.26 -2.24 -1.33 -2.35 -2.11 -0.93",
    "entropy_115": "-19 -29.5 -27.1 -26.7 -26.9 -32.7 -26.7 -27.1 -32.5 -36.9 -32.7 -29.5 -20.5 -32.5 -26.9 -19",
    "keto_content_78": "0 0 0 1 0 0 1 1 1 1 2 2 1 1 1 2",
    "adenine_content_79": "2 1 1 1 1 0 0 0 1 0 0 0 1 0 0 0",
    "guanine_content_80": "0 0 1 0 0 0 1 0 1 1 2 1 0 0 1 0",
    "cytosine_content_81": "0 1 0 0 1 2 1 1 0 1 0 0 0 1 0 0",
}
_ELEMENTS = ("stem", "hairpin", "bulge", "interior", "multiloop", "exterior")
_PAIRS = {"CG": "gc_pairs", "AT": "au_pairs", "GT": "gu_pairs"}
_TRIPLETS = {
    (base, "".join(pattern)): f"triplet_{base}_{''.join(pattern).replace('(', 'p').replace('.', 'u')}"
    for base in BASES
    for pattern in product("(.", repeat=3)
}
_STRUCTURE_FEATURES = (
    *_TRIPLETS.values(),
    *("bases", "energy", "energy_per_base", "longest_stem", "largest_hairpin", "exterior_branches"),
    *(f"{element}_count" for element in _ELEMENTS[:-1]),
    *(f"{element}_share" for element in _ELEMENTS),
    *(f"{element}_{base}" for element in _ELEMENTS for base in BASES),
    *_PAIRS.values(),
)


def ptrnapred(sequences: Sequences) -> Columns:
    """The features, and the `mfe` and `structure` that they were read from."""
    dinucleotides = sequences.word_counts(2)
    totals = dinucleotides.sum(axis=1).clip(1)
    columns = {
        name: (dinucleotides * np.array(values.split(), float)).sum(axis=1) / totals
        for name, values in _PROPERTIES.items()
    }
    folds = [fold(text) for text in sequences.texts]
    described = [describe_structure(text, *folded) for text, folded in zip(sequences.texts, folds, strict=True)]
    columns |= {name: np.array([row.get(name, 0) for row in described], float) for name in _STRUCTURE_FEATURES}
    return columns | {
        "structure": np.array([structure for structure, _ in folds], str),
        "mfe": np.array([energy for _, energy in folds], float),
    }


def describe_structure(sequence: str, structure: str, energy: float) -> dict[str, float]:
    """Triplet elements and counts of loops and stems. A feature that is left out is zero."""
    length, marks = len(sequence), structure.replace(")", "(")
    features: dict[str, float] = {"bases": length, "energy": energy, "energy_per_base": energy / length}
    triplets = Counter((sequence[middle], marks[middle - 1 : middle + 2]) for middle in range(1, length - 1))
    features |= {_TRIPLETS[key]: count / (length - 2) for key, count in triplets.items() if key in _TRIPLETS}

    bases: dict[str, list[str]] = {element: [] for element in _ELEMENTS}
    loops: Counter[str] = Counter()
    pairs: Counter[str] = Counter()
    # Each open loop: where it opened, its unpaired bases, and the (start, end, stem length) of its branches.
    open_loops: list[tuple[int, list[str], list[tuple[int, int, int]]]] = [(-1, bases["exterior"], [])]
    for position, mark in enumerate(structure):
        if mark == ".":
            open_loops[-1][1].append(sequence[position])
        elif mark == "(":
            open_loops.append((position, [], []))
        else:
            start, unpaired, branches = open_loops.pop()
            element = _loop_kind(start, position, branches)
            stem = branches[0][2] + 1 if element == "stem" else 1
            loops.update(() if element == "stem" else (element, "stem"))
            bases[element] += unpaired
            bases["stem"] += sequence[start] + sequence[position]
            pairs["".join(sorted(sequence[start] + sequence[position]))] += 1
            open_loops[-1][2].append((start, position, stem))
            features["longest_stem"] = max(features.get("longest_stem", 0), stem)
            if element == "hairpin":
                features["largest_hairpin"] = max(features.get("largest_hairpin", 0), len(unpaired))

    features["exterior_branches"] = len(open_loops[0][2])
    features |= {f"{element}_count": count for element, count in loops.items()}
    features |= {name: pairs[pair] / max(1, pairs.total()) for pair, name in _PAIRS.items()}
    for element, members in bases.items():
        features[f"{element}_share"] = len(members) / length
        features |= {f"{element}_{base}": count / len(members) for base, count in Counter(members).items()}
    return features


def _loop_kind(start: int, end: int, branches: list[tuple[int, int, int]]) -> str:
    if len(branches) != 1:
        return "multiloop" if branches else "hairpin"
    open_sides = (branches[0][0] > start + 1) + (branches[0][1] < end - 1)
    return ("stem", "bulge", "interior")[open_sides]
