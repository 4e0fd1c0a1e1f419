"""Nextflow gives the command line's bytes, however the work is cut and wherever the files lie."""

import json
import re
import shutil

import pytest

from nextflow_runs import commit_project, nextflow, tables
from rnasift.core.resources import EXAMPLE, MODELS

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
    parameters["strand"] = "Both"
    run = nextflow(tmp_path, **parameters).succeeded()
    assert {task["name"].split()[-1] for task in run.tasks() if task["process"] == "FEATURES"} == {"circrna)"}
    assert tables(run.outdir) == one_machine_tables(**parameters)


def test_small_samples_share_tasks_and_an_added_sample_repeats_no_other(one_machine_tables, tmp_path):
    transcripts = (EXAMPLE / "transcripts.fa").read_text()
    (tmp_path / "small.fa").write_text(transcripts)
    (tmp_path / "large.fa").write_text(transcripts.replace("\n", " " + "x" * 10**6 + "\n", 1))
    sheet = tmp_path / "samples.csv"
    sheet.write_text("sample,file\na,small.fa\nb,small.fa\nc,large.fa\n")
    parameters = {"input": sheet, "classifiers": "cp_pcg"}

    def names(run, *statuses):
        return sorted(task["name"].rpartition(":")[2] for task in run.tasks(*statuses))

    first = nextflow(tmp_path, **parameters).succeeded()
    assert [name for name in names(first) if name.startswith("GATHER")] == ["GATHER (a)", "GATHER (c)"]
    sheet.write_text(sheet.read_text() + "d,small.fa\n")
    second = nextflow(tmp_path, "-resume", **parameters).succeeded()
    repeated = [name for name in names(second, "COMPLETED") if not re.search(r"\(d\b", name)]
    assert [name.split()[0] for name in repeated] == ["COHORT", "PLAN"]
    assert tables(second.outdir) == one_machine_tables(**parameters)


def test_a_count_matrix_gives_its_columns_as_samples(study, one_machine_tables, tmp_path):
    circles = [line.split("\t") for line in (EXAMPLE / "brain.circexplorer2.txt").read_text().splitlines()]
    rows = (f"{row[0]}:{int(row[1]) + 1}|{row[2]},{at + 1},{at % 2}\n" for at, row in enumerate(circles))
    (tmp_path / "counts.csv").write_text("circRNA_ID,case,control\n" + "".join(rows))
    parameters = study | {"input": tmp_path / "counts.csv", "classifiers": "cp_pcg"}
    written = tables(nextflow(tmp_path, **parameters).succeeded().outdir)
    assert "control/control.scores.tsv" in written
    assert written == one_machine_tables(**parameters)
