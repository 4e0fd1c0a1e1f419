"""On one machine, earlier results stay whole or are replaced whole, and a full disk is named."""

import errno
import os
import re
import shutil
import tempfile
from pathlib import Path

import polars as pl
import pytest

import rnasift
from nextflow_runs import contents
from rnasift.core.disks import writing_in
from rnasift.core.resources import EXAMPLE, MODELS
from rnasift.core.staging import Staging
from rnasift.modes.score import local
from rnasift.training.publishing import new_model_folder

TRANSCRIPTS = EXAMPLE / "transcripts.fa"
FULL = Path("/dev/full")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    (folder / "multiqc/content").mkdir(parents=True)
    (folder / "multiqc/content/own_mqc.json").write_text('{"id": "own", "plot_type": "html", "data": "Seven circles"}')
    rnasift.run(TRANSCRIPTS, folder, circ_fpr=0.5, publish_features=True, multiqc=True)
    return folder


@pytest.fixture
def outdir(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "results")


def fill_disk_at(monkeypatch, suffix):
    draft = Staging.draft
    monkeypatch.setattr(Staging, "draft", lambda self, name: FULL if name.name.endswith(suffix) else draft(self, name))


def test_multiqc_reads_the_staged_content_and_the_users_own(first_run):
    report = (first_run / "multiqc/multiqc_report.html").read_text()
    assert "Seven circles" in report
    assert "transcripts.report.html" in report


def test_a_rerun_replaces_its_own_files_and_no_others(outdir, tmp_path):
    own = {"transcripts/transcripts.scores.tsv.bak": b"mine", "multiqc/content/own_mqc.json": b"mine"}
    for name, content in own.items():
        (outdir / name).write_bytes(content)
    rnasift.run(TRANSCRIPTS, outdir, classifiers="cp_pcg")
    rerun = contents(outdir)
    shutil.rmtree(outdir)
    rnasift.run(TRANSCRIPTS, outdir, classifiers="cp_pcg")
    assert rerun == contents(outdir) | own


@pytest.mark.parametrize("suffix", ["scores.tsv", "report.html", "ptrna_features.tsv"])
def test_a_disk_that_fills_at_any_step_leaves_the_earlier_results(outdir, first_run, suffix, monkeypatch):
    fill_disk_at(monkeypatch, suffix)
    with pytest.raises(rnasift.RnasiftError, match=re.escape(f"outdir {outdir} is full (No space left on device)")):
        rnasift.run(TRANSCRIPTS, outdir, publish_features=True)
    assert contents(outdir) == contents(first_run)


def test_a_failure_of_multiqc_leaves_the_earlier_results(outdir, first_run, tmp_path, monkeypatch):
    (tmp_path / "multiqc.py").write_text("raise SystemExit('broken')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(rnasift.RnasiftError, match=r"MultiQC made no report.*broken"):
        rnasift.run(TRANSCRIPTS, outdir, multiqc=True)
    assert contents(outdir) == contents(first_run)


def test_a_swap_that_fails_at_its_last_move_is_undone(outdir, first_run, monkeypatch):
    replace = Path.replace

    def failing(source, target):
        if source.suffix == ".partial" and target.name == "run.json":
            assert not target.exists()
            assert (outdir / "transcripts/transcripts.report.html").exists()
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(rnasift.RnasiftError, match=r"cannot be written.*Input/output error"):
        rnasift.run(TRANSCRIPTS, outdir)
    assert contents(outdir) == contents(first_run)


def test_a_full_scratch_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(local, "write_shard", lambda _, tables: next(tables).write_ipc(FULL))
    with pytest.raises(rnasift.RnasiftError, match=f"{re.escape(tempfile.gettempdir())} is full.*another TMPDIR$"):
        rnasift.run(TRANSCRIPTS, tmp_path / "results")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("write", ["write_csv", "write_ipc", "write_parquet"])
def test_each_of_polars_ways_to_report_a_full_disk_gives_one_line(write):
    with pytest.raises(rnasift.RnasiftError) as refusal, writing_in(Path("here"), "outdir", "--outdir"):
        getattr(pl.DataFrame({"number": range(10_000)}), write)(FULL)
    assert str(refusal.value) == "outdir here is full (No space left on device): make room, or give another --outdir"


def test_a_disk_that_fills_leaves_no_part_of_a_model_folder(tmp_path, monkeypatch):
    fill_disk_at(monkeypatch, "ptrna.both.npz")
    with pytest.raises(rnasift.RnasiftError, match=r"outdir .* is full"), new_model_folder(tmp_path) as folder:
        shutil.copytree(MODELS / "paper", folder)
    assert not list(tmp_path.iterdir())
