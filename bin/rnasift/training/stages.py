"""Training, from files to files: a family's data sets, its fitted models, and the model folder.

Training libraries are imported with a family's trainer, since planning and assembling need none.
"""

import json
import shutil
from collections.abc import Sequence
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import polars as pl

from rnasift.core.parameters import Values, as_list, options_from, typed_values
from rnasift.core.sharding import write_shards
from rnasift.core.shards import read_shards
from rnasift.families.family import Family, Labels
from rnasift.inputs.index import REFERENCES
from rnasift.models.evaluation import Evaluation
from rnasift.models.model_set import checksum, write_manifest
from rnasift.training.contract import Savable, Trainer

_SHARD_COST = 20
_EVALUATION = "evaluation.json"


def labels_of(family: Family[Any, Any], values: Values) -> Labels:
    return options_from(family.labels, values, references=typed_values(REFERENCES, values), species=values["species"])


def evaluation_file(family: Family[Any, Any]) -> str:
    return f"{family.name}.{_EVALUATION}"


def build_datasets(family: Family[Any, Any], values: Values, outdir: Path) -> None:
    outdir.mkdir(parents=True, exist_ok=True)
    records, fixed_groups = _trainer(family).build_dataset(labels_of(family, values), values["recipe"])
    _save(fixed_groups, family, outdir)
    write_shards([records], outdir, values["recipe"], shard_cost=_SHARD_COST)


def fit_family(
    family: Family[Any, Any], values: Values, shards: Sequence[Path], feature_tables: Sequence[Path], outdir: Path
) -> None:
    records, features = (pl.concat(read_shards(paths)) for paths in (shards, feature_tables))
    trained = _trainer(family).fit(records, features, values["recipe"], family.chosen(as_list(values["classifiers"])))
    outdir.mkdir(parents=True, exist_ok=True)
    _save(trained.learned, family, outdir)
    checksums, cards = _checksums(labels_of(family, values)), {}
    for model in trained.models:
        model.card.data_checksums = checksums
        model.to_archive().save(outdir / f"{model.card.classifier}.{model.card.variant}.npz")
        cards[model.card.classifier, model.card.variant] = model.card
    evaluations = [
        each | {"negatives": cards[each["classifier"], each["variant"]].negatives} for each in trained.evaluations
    ]
    (outdir / evaluation_file(family)).write_text(json.dumps(evaluations))


def assemble(fitted: Sequence[Path], name: str, recipe: str, species: str, outdir: Path) -> list[Evaluation]:
    """Gives the evaluations of all the folder's models."""
    outdir.mkdir(parents=True, exist_ok=True)
    files = sorted((path for folder in fitted for path in folder.iterdir()), key=lambda path: path.name)
    for path in files:
        shutil.copyfile(path, outdir / path.name)
    write_manifest(outdir, name, recipe, species, [path.name for path in files if path.suffix == ".npz"])
    return [each for path in files if path.name.endswith(_EVALUATION) for each in json.loads(path.read_bytes())]


def _trainer(family: Family[Any, Any]) -> Trainer:
    return cast(Trainer, import_module(family.training))


def _save(learned: Savable, family: Family[Any, Any], outdir: Path) -> None:
    archive = learned.to_archive()
    archive.header["family"] = family.name
    archive.save(outdir / f"{family.name}.features.npz")


def _checksums(labels: Labels) -> dict[str, str]:
    files: dict[str, Path] = {}
    for name, value in ((item.name, getattr(labels, item.name)) for item in fields(labels)):
        if isinstance(value, Path):
            files[name] = value
        elif isinstance(value, tuple):
            files |= {f"{name} {number}": path for number, path in enumerate(value, 1) if isinstance(path, Path)}
    return {name: checksum([path]) for name, path in (files | labels.references).items()}
