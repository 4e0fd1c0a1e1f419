"""The six-class model of either recipe: its ensemble, and how well it does."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from rnasift.core.sequences import Array
from rnasift.families.ptrna.classify import class_probabilities
from rnasift.families.ptrna.columns import PTRNA_CLASSES
from rnasift.models.estimators import Estimator
from rnasift.models.evaluation import Evaluation, Figure
from rnasift.models.model import Card, Model
from rnasift.training.metrics import share, with_interval
from rnasift.training.ptrna.ensembles import FOLDS
from rnasift.training.ptrna.evaluation import FAMILIES, IS_COUNTED, importance, percent
from rnasift.training.ptrna.labelled import IS_PTRNA, NEW_FAMILY, TEST, deal

CROSS_VALIDATED = "cross-validated by cluster"


def class_labels(rows: pl.DataFrame) -> Array:
    return rows["class"].replace_strict(PTRNA_CLASSES, range(len(PTRNA_CLASSES)), return_dtype=pl.Int64).to_numpy()


def absent_class_bias(labels: Array) -> Array:
    """Log-odds that rule out the classes that training never saw."""
    return np.where(np.isin(np.arange(len(PTRNA_CLASSES)), labels), 0.0, -1000.0)


def fit_classes(
    rows: pl.DataFrame, groups: list[str], features: list[str], fit: Callable[[Array], Sequence[Estimator]]
) -> Model:
    """An ensemble over folds of clusters. `fit` is given a mask of the rows that it may learn from."""
    card = Card(
        classifier="ptrna_class",
        variant="sequence",
        question="Is this ptRNA a snoRNA, snRNA, RNase P, RNase MRP, Y RNA or telomerase RNA?",
        negatives="None: a class is given to whatever is called a ptRNA, and a false call gets one too.",
        groups=groups,
        features=features,
    )
    model, folds = Model(card, []), deal(rows, "cluster", FOLDS).to_numpy()
    matrix, calls = model.matrix(rows), np.zeros(rows.height, int)
    for fold in range(FOLDS):
        members = list(fit(folds != fold))
        calls[folds == fold] = class_probabilities(Model(card, members), matrix[folds == fold]).argmax(axis=1)
        model.members += members
    counted = rows.select(IS_COUNTED).to_series().to_numpy()
    truth, calls = class_labels(rows)[counted], calls[counted]
    card.metrics = _figures(truth, calls, CROSS_VALIDATED) | _recalls(truth, calls, CROSS_VALIDATED)
    return model


def evaluate_classes(model: Model, train: pl.DataFrame, test: pl.DataFrame) -> Evaluation:
    train, test = train.filter(IS_PTRNA, IS_COUNTED), test.filter(IS_PTRNA, IS_COUNTED)
    truth, calls = class_labels(test), class_probabilities(model, model.matrix(test)).argmax(axis=1)
    figures: dict[str, Figure] = {}
    if (known := (test["split"] == TEST).to_numpy()).any():
        figures |= _figures(truth[known], calls[known], FAMILIES[TEST])
        figures |= _figures(truth[known], _by_length(train, test)[known], f"{FAMILIES[TEST]}, length alone")
        figures |= _recalls(truth[known], calls[known], FAMILIES[TEST])
    if not known.all():
        figures[f"Accuracy, {FAMILIES[NEW_FAMILY]}"] = share((truth == calls)[~known], test["clan"].to_numpy()[~known])
    return Evaluation(
        classifier="ptrna_class",
        variant="sequence",
        split="Held-out ptRNAs, called or not: one a cluster, up to 600 nt",
        counts={name: int(np.sum(truth == label)) for label, name in enumerate(PTRNA_CLASSES)},
        figures=figures,
        confusion={
            name: {called: int(np.sum(calls[truth == label] == index)) for index, called in enumerate(PTRNA_CLASSES)}
            for label, name in enumerate(PTRNA_CLASSES)
        },
        importance=importance(train, model.card.features, class_labels(train)),
    )


def conclude_classes(model: Model, evaluation: Evaluation) -> None:
    """Join the model's cross-validated figures to those of the test set, and say them in words."""
    figures = evaluation["figures"]
    figures |= {name: figure for name, figure in model.card.metrics.items() if name.endswith(CROSS_VALIDATED)}
    model.card.metrics |= figures
    recalls = {
        name: figure for name in PTRNA_CLASSES if (figure := figures.get(f"Recall of {name}, {CROSS_VALIDATED}"))
    }
    weakest = min(recalls, key=lambda name: recalls[name]["value"])
    model.card.verdict = (
        f"Names the right class for {percent(figures[f'Accuracy, {CROSS_VALIDATED}'])} of held-out ptRNAs. "
        f"Its weakest class is {weakest}, with {percent(recalls[weakest])} found."
    )
    if absent := [name for name in PTRNA_CLASSES if name not in recalls]:
        model.card.verdict += f" It was not trained on {', '.join(absent)}."


def _by_length(train: pl.DataFrame, test: pl.DataFrame) -> Array:
    """The commonest class among training RNAs of about the same length."""
    bins = [np.round(10 * np.log(rows["length"].to_numpy())).astype(int) for rows in (train, test)]
    counts = np.zeros((max(bins[0].max(), bins[1].max()) + 1, len(PTRNA_CLASSES)))
    np.add.at(counts, (bins[0], class_labels(train)), 1)
    return np.asarray(counts.argmax(axis=1)[bins[1]])


def _figures(truth: Array, calls: Array, suffix: str) -> dict[str, Figure]:
    count, clusters = len(PTRNA_CLASSES), np.arange(len(truth))

    def macro_f1(weights: Array) -> float:
        table = np.bincount(truth * count + calls, weights, count**2).reshape(count, count)
        present = table.sum(axis=1) > 0
        return float(np.mean(2 * table.diagonal()[present] / (table.sum(axis=0) + table.sum(axis=1))[present]))

    return {
        f"Accuracy, {suffix}": share(truth == calls, clusters),
        f"Macro-F1, {suffix}": with_interval(macro_f1, clusters),
    }


def _recalls(truth: Array, calls: Array, suffix: str) -> dict[str, Figure]:
    found = {PTRNA_CLASSES[label]: calls[truth == label] == label for label in np.unique(truth)}
    return {f"Recall of {name}, {suffix}": share(hits, np.arange(len(hits))) for name, hits in found.items()}
