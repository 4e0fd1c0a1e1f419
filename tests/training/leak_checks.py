"""What the leak tests of both families share."""

import numpy as np
from catboost import CatBoost

from rnasift.training import learners, metrics
from rnasift.training.circrna import runs

STANDARD_ERRORS = 4  # within which a figure counts as chance: dozens are checked


def watch(monkeypatch, owner, name, watcher):
    """After each call of a function or method, give the watcher its result and its positional arguments."""
    original = getattr(owner, name)

    def watched(*arguments, **options):
        result = original(*arguments, **options)
        watcher(result, *arguments)
        return result

    monkeypatch.setattr(owner, name, watched)


def hasten(monkeypatch):
    """A few bold trees learn rows by heart as well as many cautious ones do. No test here reads an interval."""
    bold = {"iterations": 12, "learning_rate": 0.8, "l2_leaf_reg": 1, "border_count": 8}
    monkeypatch.setattr(learners, "CatBoost", lambda options: CatBoost(options | bold))
    monkeypatch.setattr(metrics, "_RESAMPLES", 5)


def auc_errors(auc, positives, negatives):
    """How many standard errors an AUC lies above that of a coin."""
    return (auc - 0.5) / np.sqrt((positives + negatives + 1) / (12 * positives * negatives))


def beyond_chance(errors):
    return {name for name, value in errors.items() if not abs(value) < STANDARD_ERRORS}


def spoil_runs(monkeypatch, is_spoiled):
    """Change the features from which `Runs` learns, for the hosts that an expression picks."""

    def spoil(columns, chains, first, *_):
        spoiled = chains.records.select(is_spoiled).to_series().to_numpy()[chains.owner[first]]
        # Not the length: the weights that match the two classes' lengths are worked out once, from all hosts.
        for name in columns.keys() - {"run_length"}:
            columns[name] = np.where(spoiled, 2.0 * columns[name] + 1, columns[name])

    watch(monkeypatch, runs, "run_features", spoil)
