"""A classifier, a track and a parameter each take one file and one line, as docs/development.md says."""

import csv
import json
import os
import subprocess
import sys

import pytest

from nextflow_runs import copy_project, nextflow, tables
from rnasift.core.resources import EXAMPLE
from synthetic import lines, make_world

FAMILY = """
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from rnasift.core.parameters import option
from rnasift.families.family import Calls, Classifier, Family, Settings
from rnasift.models.archive import Archive
from rnasift.models.model import Card, Model
from rnasift.training.contract import Trained


@dataclass(frozen=True)
class GcSettings(Settings):
    gc_fpr: float = option(0.5, "Rate at which a record is called rich in GC", kind="number")
    gc_skip: Path | None = option(None, "Ids that are never called", kind="file")


def features(records, learned, settings):
    return records.select(gc=pl.col("sequence").str.count_matches("[GC]") / pl.col("length"))


def classify(records, features, ready):
    rates = ready.variants("gc_rich")[0].fpr(features["gc"].to_numpy())
    is_kept = ~records["id"].is_in(ready.settings.gc_skip.read_text().split()).to_numpy()
    return pl.DataFrame({"gc_rich": features["gc"], "gc_call": (rates <= ready.settings.gc_fpr) & is_kept})


class Nothing:
    to_archive = Archive


def build_dataset(labels, recipe):
    from rnasift.core.records import conform

    rows = pl.DataFrame({"sequence": ["GC" * count + "AT" * (20 - count) for count in range(20)]})
    return conform(rows.with_columns(length=40, status=pl.lit("ok"))), Nothing


def fit(records, features, recipe, classifiers):
    shares, card = np.sort(features["gc"].to_numpy()), Card("gc_rich", "any", "Is it rich in GC?", "", [], ["gc"])
    return Trained(Nothing, [Model(card, [], [], shares, shares)], [{"classifier": "gc_rich", "variant": "any"}])


CALLS = Calls("GC-rich", "gc_fpr", pl.col("gc_call"))
CLASSIFIER = Classifier("gc_rich", "Rich in GC", "Is it rich in GC?", score=pl.col("gc_rich"), calls=CALLS)
COLUMNS = pl.Schema({"gc_rich": pl.Float64, "gc_call": pl.Boolean})
FAMILY = Family("gc", "GC", (CLASSIFIER,), GcSettings, repr, COLUMNS, features, classify, training=__name__)
"""

TRACK = """
import polars as pl

from rnasift.inputs.formats.base import located
from rnasift.inputs.tracks.base import BED3, Track, open_table, over_exons
from rnasift.inputs.tracks.layers import Layer, write_layers


class Peaks(Track):
    name, description = "peaks", "Peaks, as BED"
    group, features = "peaks", ("peak_share",)

    def index(self):
        table = open_table(self.source, "give BED")
        blocks = (located(table, rows, 0).with_columns(peak=True) for rows in table.rows(**BED3))
        return write_layers(blocks, ["peak"], self.folder)

    def measure(self, records):
        layer = Layer(self.folder / "peak")
        share = pl.col("peak") / pl.col("bases")
        return over_exons(records, lambda exons: {"peak": layer.covered(exons)}, peak_share=share)
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("project"))
    package = folder / "bin/rnasift"
    for path, text, listed, more in (
        (package / "families/gc.py", FAMILY, "(circrna, ptrna)", "(circrna, ptrna, gc)"),
        (package / "inputs/tracks/peaks.py", TRACK, "Phylop, Snps]", "Phylop, Snps, peaks.Peaks]"),
    ):
        path.write_text(text)
        registry = path.with_name("__init__.py")
        assert listed in registry.read_text()
        registry.write_text(f"from . import {path.stem}\n" + registry.read_text().replace(listed, more))
    return folder


def command(project, *words):
    environment = os.environ | {"PYTHONPATH": str(project / "bin")}
    done = subprocess.run([sys.executable, "-m", *map(str, words)], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def rows(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture(scope="module")
def scored(project):
    command(project, "rnasift", "train", "--classifiers", "gc_rich", "--outdir", project / "mine")
    parameters = {"input": EXAMPLE / "transcripts.fa", "models": project / "mine", "gc_fpr": 0.57}
    (project / "skip.txt").write_text("absent")
    parameters["gc_skip"] = project / "skip.txt"
    options = [text for name, value in parameters.items() for text in (f"--{name}", value)]
    command(project, "rnasift", "score", *options, "--outdir", project / "scored")
    return parameters, project / "scored"


def test_a_new_family_is_trained_scored_and_reported_with_its_own_parameter(project, scored):
    table = rows(scored[1] / "transcripts/transcripts.scores.tsv")
    assert list(table[0])[-2:] == ["gc_rich", "gc_call"]
    assert [row["gc_call"] for row in table] == [str(float(row["gc_rich"]) > 0.45).lower() for row in table]
    assert {row["gc_call"] for row in table} == {row["ptrna_call"] for row in table} == {"true", "false"}
    assert "GC-rich called" in (scored[1] / "transcripts/transcripts.report.html").read_text()
    assert "gc_fpr" in json.loads(command(project, "rnasift.modes.schema"))["$defs"]["scoring"]["properties"]


@pytest.mark.pipeline
def test_the_pipeline_needs_no_change_for_it(project, scored, tmp_path):
    parameters = scored[0] | {"gc_skip": os.path.relpath(scored[0]["gc_skip"], tmp_path)}
    assert tables(nextflow(tmp_path, project=project, **parameters).succeeded().outdir) == tables(scored[1])


def test_a_new_track_is_learned_from_and_scored_with(project, tmp_path):
    world = make_world(genes_per_contig=60)
    files = world.write(tmp_path)
    (tmp_path / "peaks.bed").write_text(lines((each.chrom, each.start, each.end) for each in world.circles))
    given = ("--fasta", files["genome"], "--peaks", tmp_path / "peaks.bed", "--classifiers", "cp_pcg", "--cores", 1)
    labels = ("--gtf", files["gtf"], "--circles", files["known_circles"])
    command(project, "rnasift", "train", *given, *labels, "--outdir", tmp_path / "models")
    command(project, "rnasift", "score", files["bed12"], *given, "--models", tmp_path / "models", "--outdir", tmp_path)
    assert {row["circ_model"] for row in rows(tmp_path / "bed12/bed12.scores.tsv")} == {"linear.exons+peaks"}
