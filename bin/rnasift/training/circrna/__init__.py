"""Training the three circRNA classifiers, by either recipe."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.families.circrna import FAMILY
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.families.circrna.options import CircrnaLabels
from rnasift.inputs.index import indexed
from rnasift.training.circrna import default, default_data, paper, paper_data, variants
from rnasift.training.circrna.ensemble import Fitted
from rnasift.training.circrna.known import read_known
from rnasift.training.contract import Trained


def build_dataset(inputs: CircrnaLabels, recipe: str) -> tuple[pl.DataFrame, CircrnaLearned]:
    with tempfile.TemporaryDirectory() as scratch:
        references = indexed(inputs.references, inputs.species, Path(scratch))
        build = paper_data.build if recipe == "paper" else default_data.build
        records = build(references, read_known(inputs, references.contigs), inputs)
    groups = paper.ALL_GROUPS if recipe == "paper" else variants.ALL_GROUPS
    return records, CircrnaLearned({classifier.name: groups for classifier in FAMILY.classifiers})


def fit(records: pl.DataFrame, features: pl.DataFrame, recipe: str, classifiers: Sequence[str]) -> Trained:
    data = variants.Data(records, features)
    learned, fitted = (paper.fit if recipe == "paper" else default.fit)(data, classifiers)
    if not fitted:
        raise RnasiftError(
            "too few known circles lie on annotated genes to train on: check that both are of one assembly, "
            "and that the circles' starts count from 0"
        )
    if any(name.startswith("cp_") for name in classifiers):
        fitted += default.fit_coding_potential(data)
    groups: dict[str, set[str]] = {}
    for model, _ in fitted:
        users = ("cp_pcg", "cp_lncrna") if model.card.classifier not in classifiers else (model.card.classifier,)
        for name in users:
            groups.setdefault(name, set()).update(model.card.groups)
    learned = replace(learned, groups={name: sorted(needed) for name, needed in groups.items()})
    _compare_with_and_without_tracks(fitted)
    return Trained(learned, [model for model, _ in fitted], [evaluation for _, evaluation in fitted])


def _compare_with_and_without_tracks(fitted: list[Fitted]) -> None:
    """Complete the paper's ablation: a variant with tracks is named for its plain sibling, and then `+`."""
    for model, evaluation in fitted:
        plain = model.card.variant.partition("+")[0]
        for other, theirs in fitted:
            if other.card.classifier == model.card.classifier and other.card.variant.partition("+")[0] == plain:
                name = "no tracks" if other.card.variant == plain else "all"
                evaluation["ablation"][name] = theirs["figures"]["AUC, cross-validated"]["value"]
