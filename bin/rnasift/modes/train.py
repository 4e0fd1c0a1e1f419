"""Training, step by step: data sets, the ordinary feature step, fitting, and the model folder.

Training libraries are imported inside the steps that use them, since planning a run needs none.
"""

import json
import logging
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.core.parameters import (
    as_list,
    existing_file,
    references_from,
    settings_from,
    training_options,
    with_defaults,
)
from rnasift.core.shards import read_shards
from rnasift.models.archive import Archive
from rnasift.models.model_set import MANIFEST, checksum, write_manifest
from rnasift.settings import FAMILIES, Settings
from rnasift.steps.features import extract
from rnasift.training.contract import TrainingInputs

FEATURE_SETTINGS = Settings(skip_structures=True)
REPORT = "training_report.html"
EVALUATION = "evaluation.json"

_SHARD_COST = 20

log = logging.getLogger(__name__)


def train(given: Mapping[str, Any], outdir: Path) -> None:
    """All the steps, on one machine."""
    parameters = with_defaults(given, training_options())
    inputs, classifiers, recipe = (
        training_inputs(parameters),
        settings_from(parameters).classifiers,
        parameters["recipe"],
    )
    families = families_to_train(inputs, classifiers)
    if (outdir / MANIFEST).exists():
        raise RnasiftError(f"{outdir} already holds trained models: choose another --outdir, or delete that one")
    outdir.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for family in families:
            folder = Path(scratch, f"{family}-data")
            log.info("building the %s data sets", family)
            build_datasets(inputs, family, recipe, folder)
            shards = sorted(folder.glob("shard-*.zip"))
            tables = [shard.with_suffix(".features") for shard in shards]
            for number, (shard, table) in enumerate(zip(shards, tables, strict=True), start=1):
                log.info("computing %s features, shard %d of %d", family, number, len(shards))
                extract(family, shard, folder / f"{family}.features.npz", FEATURE_SETTINGS, table)
            fit_family(family, inputs, shards, tables, recipe, classifiers, Path(scratch, family))
        assemble([Path(scratch, family) for family in families], recipe, inputs.species, outdir, outdir.resolve().name)


def training_inputs(parameters: Mapping[str, Any]) -> TrainingInputs:
    others = [
        existing_file({"other_circles": path}, "other_circles") for path in as_list(parameters.get("other_circles"))
    ]
    return TrainingInputs(
        references=references_from(parameters),
        **{name: existing_file(parameters, name) for name in ("circles", "noncoding", "rnas")},
        other_circles=tuple(filter(None, others)),
        species=settings_from(parameters).species,
        stem_sample=parameters.get("stem_sample", TrainingInputs.stem_sample),
        test_chromosomes=tuple(as_list(parameters.get("test_chromosomes", TrainingInputs.test_chromosomes))),
        exclude_chromosomes=tuple(as_list(parameters.get("exclude_chromosomes"))),
    )


def families_to_train(inputs: TrainingInputs, classifiers: Sequence[str]) -> list[str]:
    """The families of the chosen classifiers. Each must have its labels."""
    families = [family for family, members in FAMILIES.items() if set(members) & set(classifiers)]
    files = inputs.references
    if "circrna" in families and not (inputs.circles and files.gtf and (files.fasta or files.transcript_fasta)):
        raise RnasiftError(
            "the circRNA classifiers need --circles, --gtf, and --fasta or --transcript_fasta: "
            "give those, or train the others alone with --classifiers ptrna,ptrna_class"
        )
    if "ptrna" in families and not inputs.rnas:
        raise RnasiftError(
            "the ptRNA classifiers need --rnas: give that, or train the others alone with "
            "--classifiers cp_pcg,cp_lncrna,sp_circ"
        )
    return families


def build_datasets(inputs: TrainingInputs, family: str, recipe: str, outdir: Path) -> None:
    from rnasift.steps.prepare import write_shards

    outdir.mkdir(parents=True, exist_ok=True)
    records, fixed_groups = import_module(f"rnasift.training.{family}").build_dataset(inputs, recipe)
    fixed_groups.save(outdir / f"{family}.features.npz")
    write_shards([records], outdir, recipe, shard_cost=_SHARD_COST)


def fit_family(
    family: str,
    inputs: TrainingInputs,
    shards: Sequence[Path],
    feature_tables: Sequence[Path],
    recipe: str,
    classifiers: Sequence[str],
    outdir: Path,
) -> None:
    records, features = (pl.concat(read_shards(paths)) for paths in (shards, feature_tables))
    chosen = [name for name in classifiers if name in FAMILIES[family]]
    trained = import_module(f"rnasift.training.{family}").fit(records, features, recipe, chosen)
    outdir.mkdir(parents=True, exist_ok=True)
    trained.learned.save(outdir / f"{family}.features.npz")
    checksums = _checksums(inputs, family)
    for model in trained.models:
        model.card.data_checksums = checksums
        model.to_archive().save(outdir / f"{model.card.classifier}.{model.card.variant}.npz")
    (outdir / f"{family}.{EVALUATION}").write_text(json.dumps(trained.evaluations))


def assemble(folders: Sequence[Path], recipe: str, species: str, outdir: Path, name: str = "custom") -> None:
    from rnasift.reports.training import write_training_report

    outdir.mkdir(parents=True, exist_ok=True)
    files = sorted(path for folder in folders for path in folder.glob("*.npz"))
    reports = sorted(
        (path for folder in folders for path in folder.glob(f"*.{EVALUATION}")), key=lambda path: path.name
    )
    for path in files + reports:
        shutil.copyfile(path, outdir / path.name)
    evaluations = [evaluation for path in reports for evaluation in json.loads(path.read_bytes())]
    for each in evaluations:
        card = Archive.load(outdir / f"{each['classifier']}.{each['variant']}.npz").header["card"]
        each["negatives"] = card["negatives"]
    write_training_report(evaluations, f"{name}: {recipe} recipe, {species}", outdir / REPORT)
    write_manifest(outdir, name, recipe, species, [path.name for path in files])


def _checksums(inputs: TrainingInputs, family: str) -> dict[str, str]:
    own = {"rnas": inputs.rnas}
    if family == "circrna":
        own = {"circles": inputs.circles, "noncoding": inputs.noncoding}
        own |= {f"other_circles {number}": path for number, path in enumerate(inputs.other_circles, start=1)}
    return {name: checksum([path]) for name, path in (own | vars(inputs.references)).items() if path}
