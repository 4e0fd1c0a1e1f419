import logging
import random
from collections import Counter

import pytest

from rnasift.core.errors import RnasiftError
from rnasift.families.ptrna.options import PtrnaLabels
from rnasift.training.ptrna import build_dataset
from synthetic_rnas import random_bases

LENGTHS = {
    "CD_box": [80] * 30 + [20],
    "tRNA": [80] * 30 + [2000],
    "HACA_box": [130] * 5,
    "U6": [100] * 4,
    "RNase P": [300, 300, 700],
    "rRNA": [160, 1800],
    "miRNA": [80],
}
NOT_THE_PAPERS = "left out: the paper recipe's negatives are tRNA, 5S_rRNA, pre-miRNA"


@pytest.fixture
def build(tmp_path, caplog):
    """Gives how many RNAs of each class reach the data set."""

    def build(lengths, recipe):
        rng, path = random.Random(0), tmp_path / "rnas.fa"
        rnas = [(label, random_bases(rng, length)) for label in lengths for length in lengths[label]]
        path.write_text("".join(f">{index} class={label}\n{bases}\n" for index, (label, bases) in enumerate(rnas)))
        with caplog.at_level(logging.INFO, "rnasift"):
            return Counter(build_dataset(PtrnaLabels(rnas=path), recipe)[0].filter(form="whole")["class"])

    return build


def test_the_default_recipe_says_what_it_does_with_each_label(build, caplog):
    assert build(LENGTHS, "default") == {"snoRNA": 35, "tRNA": 30, "U6": 4, "RNaseP": 3, "rRNA": 2, "pre-miRNA": 1}
    assert caplog.messages == [
        "class=CD_box: 31 RNAs; read as snoRNA; used as ptRNAs; 1 left out as too short or not RNA",
        "class=tRNA: 31 RNAs; used as negatives; 1 over 1,300 nt left out",
        "class=HACA_box: 5 RNAs; read as snoRNA; used as ptRNAs",
        "class=U6: 4 RNAs; not a known class, so used as negatives",
        "class=RNase P: 3 RNAs; read as RNaseP; used as ptRNAs",
        "class=rRNA: 2 RNAs; used as negatives and as guide targets; 1 over 1,300 nt only as guide targets",
        "class=miRNA: 1 RNA; read as pre-miRNA; used as negatives",
    ]


def test_the_paper_recipe_says_what_it_leaves_out(build, caplog):
    assert build(LENGTHS, "paper") == {"snoRNA": 35, "tRNA": 30, "RNaseP": 2, "pre-miRNA": 1}
    assert caplog.messages[3:6] == [
        f"class=U6: 4 RNAs; {NOT_THE_PAPERS}",
        "class=RNase P: 3 RNAs; read as RNaseP; used as ptRNAs; 1 over 600 nt left out",
        f"class=rRNA: 2 RNAs; {NOT_THE_PAPERS}",
    ]


def test_the_log_shows_why_a_misspelt_class_gives_too_few_ptrnas(build, caplog):
    with pytest.raises(RnasiftError, match="too few unrelated ptRNAs"):
        build({"SNORD": [80] * 30, "tRNA": [80] * 30}, "default")
    assert "class=SNORD: 30 RNAs; not a known class, so used as negatives" in caplog.messages
