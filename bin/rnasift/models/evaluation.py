"""How a model did on records that it did not train on, as a model folder keeps it."""

from typing import TypedDict


class Figure(TypedDict):
    value: float
    low: float  # of the 95% interval
    high: float


class Evaluation(TypedDict, total=False):
    """What the training report shows of one model. Curves are lists of [x, y]."""

    classifier: str
    variant: str
    split: str  # in plain words
    negatives: str  # as on the model's card
    counts: dict[str, int]
    figures: dict[str, Figure]  # by plain name, baselines included
    roc: list[list[float]]
    precision_recall: list[list[float]]
    calibration: list[list[float]]  # stated and observed false-positive rates
    confusion: dict[str, dict[str, int]]  # truth, then call
    importance: dict[str, dict[str, float]]  # method, then feature
    ablation: dict[str, float]  # AUC of each feature set
