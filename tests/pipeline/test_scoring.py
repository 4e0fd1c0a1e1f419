"""Nextflow gives the command line's bytes, however the work is cut and wherever the files lie."""

import json
import shutil

import pytest

from nextflow_runs import commit_project, nextflow, tables
from rnasift.core.resources import MODELS

pytestmark = pytest.mark.pipeline


@pytest.fixture(scope="module")
def many_shards(study, tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    return nextflow(folder, config="", outdir="it's $out", shard_cost=0.04, publish_features=True, **study).succeeded()


def test_many_shards_give_the_command_lines_tables_and_features(many_shards, study, one_machine_tables):
    assert sum(task["process"] == "SCORE" for task in many_shards.tasks()) > 1
    written = tables(many_shards.outdir)
    assert "liver 1/liver 1.circrna_features.tsv" in written
    assert written == one_machine_tables(publish_features=True, **study)


def test_the_reports_name_every_sample_and_the_versions_of_every_step(many_shards):
    run = json.loads((many_shards.outdir / "pipeline_info" / "run.json").read_text())
    report = (many_shards.outdir / "multiqc" / "multiqc_report.html").read_text()
    assert [sample["name"] for sample in run["samples"]] == ["transcripts", "liver 1", "empty", "circles"]
    assert {"Nextflow", "rnasift", "ViennaRNA", "pysam"} <= set(run["versions"])
    for text in ("liver 1", run["versions"]["Nextflow"], run["versions"]["ViennaRNA"]):
        assert text in report
    assert (many_shards.outdir / "liver 1" / "liver 1.report.html").is_file()


def test_the_console_shows_each_samples_notes(many_shards):
    run = json.loads((many_shards.outdir / "pipeline_info" / "run.json").read_text())
    notes = [note for sample in run["samples"] for note in sample["notes"]]
    assert notes
    assert [note for note in notes if note not in many_shards.output] == []


def test_one_shard_from_a_git_url_in_strict_syntax_with_a_remote_sample(study, remote_sheet, expected, tmp_path):
    run = nextflow(
        tmp_path / "launch",
        *("-r", "main"),
        project=f"file://{commit_project(tmp_path / 'rnasift')}/.git",
        env={"NXF_SYNTAX_PARSER": "v2", "NXF_OFFLINE": "false", "NXF_ASSETS": str(tmp_path / "assets")},
        shard_cost=1000,
        skip_structures="false",  # text under the strict syntax, and so true unless it is converted
        **study | {"input": remote_sheet},
    ).succeeded()
    assert sum(task["process"] == "SCORE" for task in run.tasks()) == 1
    assert tables(run.outdir) == expected


def test_only_the_chosen_classifiers_features_are_computed_with_linked_models(study, one_machine_tables, tmp_path):
    (models := tmp_path / "link").symlink_to(shutil.copytree(MODELS / "paper", tmp_path / "my $models"))
    parameters = {"input": study["input"].with_name("transcripts.fa"), "models": models, "classifiers": "cp_pcg"}
    run = nextflow(tmp_path, **parameters).succeeded()
    assert run.processes() == {"PLAN", "PREPARE", "CIRCRNA_FEATURES", "SCORE", "GATHER", "REPORT"}
    assert tables(run.outdir) == one_machine_tables(**parameters)
