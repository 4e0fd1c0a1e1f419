"""The `families` feature group's columns, from what a sketch found out about each sequence."""

from dataclasses import dataclass

import numpy as np

from rnasift.core.sequences import Array
from rnasift.families.batch import Columns
from rnasift.families.ptrna.columns import PTRNA_CLASSES

NOT_PTRNA = len(PTRNA_CLASSES)  # the class of every other family
CLASS_COUNT = NOT_PTRNA + 1
_DECIMALS = 3


@dataclass(frozen=True)
class NearestFamilies:
    """How sequences stand to the nearest family of each class."""

    likeness: Array  # (CLASS_COUNT, sequences)
    family_length: Array  # (CLASS_COUNT, sequences): the mean length of that family's members
    # (sequences,): the likeness of the last candidate ptRNA family, or 0 if that is more. Low-complexity sequence is
    # somewhat like many families, and a true relative is much like one.
    rival: Array
    in_order: Array  # (sequences,): the most weight of words that lie in the same order as in a candidate


def family_columns(nearest: NearestFamilies, lengths: Array) -> Columns:
    """`lengths`, of shape (sequences,), are the sequences' own."""
    columns = {f"like_{name}": nearest.likeness[index] for index, name in enumerate(PTRNA_CLASSES)}
    sequences, root_length = np.arange(len(lengths)), np.sqrt(lengths)
    for side, classes in (("ptrna", nearest.likeness[:NOT_PTRNA].argmax(axis=0)), ("other", NOT_PTRNA)):
        likeness = nearest.likeness[classes, sequences]
        length_ratio = np.log(lengths / nearest.family_length[classes, sequences])
        columns |= {
            f"like_{side}": likeness,
            f"like_{side}_lead": likeness - nearest.rival,
            f"like_{side}_per_base": likeness / root_length,
            f"{side}_length_ratio": length_ratio,
            f"{side}_length_gap": np.abs(length_ratio),
        }
    columns |= {
        "like_margin": columns["like_ptrna"] - columns["like_other"],
        "like_in_order": nearest.in_order,
        "like_in_order_scaled": nearest.in_order / root_length,
    }
    return {name: values.round(_DECIMALS).astype(np.float32) for name, values in columns.items()}
