from dataclasses import dataclass, field

import numpy as np
import polars as pl

from rnasift.models.model import Card
from rnasift.training.circrna.ensemble import Examples, fit_model
from rnasift.training.circrna.folds import FOLDS, Round

NUMBERS = np.arange(800)
TESTED = range(300)
ROWS = pl.DataFrame({"label": NUMBERS % 2 == 0, "fold": NUMBERS % FOLDS, "is_test": np.isin(NUMBERS, TESTED)})


@dataclass
class Witness:
    """A member whose one feature is the number of the row."""

    learned: set
    judged: set = field(default_factory=set)

    def predict(self, matrix):
        self.judged |= set(matrix[:, 0])
        return matrix


def overlaps():
    """For each member that `fit_model` fits, how many rows it both learned from and was judged on."""
    members = []

    def learn(each):
        members.append(Witness(set(NUMBERS[each.trains_on(ROWS)])))
        return members[-1]

    examples = Examples(ROWS.with_columns(region=NUMBERS, length=100, gc=0.5), NUMBERS[:, None])
    ((_, evaluation),) = fit_model(Card("cp_pcg", "any", "", "", [], ["number"]), examples, learn)
    assert evaluation["split"] == "the test chromosomes"
    assert [member.judged.issuperset(TESTED) for member in members].count(True) == FOLDS
    assert all(member.judged for member in members)
    return [len(member.learned & member.judged) for member in members]


def test_no_member_is_judged_on_a_row_that_it_learned_from():
    assert overlaps() == [0] * 2 * FOLDS


def test_training_on_the_test_chromosomes_shows_as_an_overlap(monkeypatch):
    monkeypatch.setattr(Round, "_allowed", lambda _, rows: np.ones(rows.height, bool))
    assert overlaps() == [0] * FOLDS + [240] * FOLDS
