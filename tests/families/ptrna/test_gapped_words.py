import random

import numpy as np

from rnasift.core.sequences import Sequences
from rnasift.families.ptrna.gapped_words import BUCKETS, distinct_words
from synthetic_rnas import random_bases

RNG = random.Random(0)
TEXTS = [random_bases(RNG, 600), "ACGT", "ACG" * 120, "", random_bases(RNG, 40) + "N" + random_bases(RNG, 40)]


def naive_words(text):
    """The lowest place of each hash."""
    places = {}
    for start in range(len(text) - 12):
        if "N" not in (word := text[start : start + 13]):
            code = 0
            for symbol, base in zip("###@#-@#-@###", word, strict=True):
                code = 4 * code + {"#": "ACGT".index(base), "@": base in "CT", "-": 0}[symbol]
            hashed, place = code * 0x9E3779B1 % 2**32 // 2**12, start // 4 % 64
            places[hashed] = min(place, places.get(hashed, place))
    return places


EXPECTED = [(owner, *word) for owner, text in enumerate(TEXTS) for word in sorted(naive_words(text).items())]


def test_words_equal_those_read_one_at_a_time():
    assert list(zip(*distinct_words(Sequences(TEXTS)), strict=True)) == EXPECTED


def test_unwanted_words_are_left_out():
    found = distinct_words(Sequences(TEXTS), wanted=np.arange(BUCKETS) % 3)
    assert list(zip(*found, strict=True)) == [word for word in EXPECTED if word[1] % 3]
