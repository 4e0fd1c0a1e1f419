"""`--mode train` writes the folder that `rnasift train` writes."""

import subprocess
import sys
from functools import partial

import pytest

import rnasift
from make_training_data import write_training_data
from nextflow_runs import contents, nextflow
from rnasift.core.resources import EXAMPLE

pytestmark = pytest.mark.pipeline

# One more result, whose place a folder has taken.
OBSTACLE = "process {{ withName: ASSEMBLE {{ afterScript = 'touch results/obstacle; mkdir {outdir}/obstacle' }} }}"


def model_files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_the_workflow_trains_the_command_lines_models(tmp_path):
    parameters = write_training_data(tmp_path / "my $data") | {"classifiers": "cp_pcg,ptrna", "recipe": "paper"}
    run = nextflow(tmp_path / "launch", mode="train", outdir="mine", **parameters).succeeded()
    options = [f"--{name.replace('_', '-')}={value}" for name, value in parameters.items()]
    subprocess.run([sys.executable, "-m", "rnasift", "train", "--outdir", tmp_path / "mine", *options], check=True)

    assert "training_report.html" in model_files(run.outdir)
    assert model_files(run.outdir) == model_files(tmp_path / "mine")
    table = rnasift.score(EXAMPLE / "transcripts.fa", models=run.outdir, cores=1)
    assert table.query("biotype == 'protein_coding'")[["cp_pcg", "ptrna"]].count().min() > 10
    assert table["cp_lncrna"].isna().all()

    # A resumed run replaces the set whole, or not at all.
    before = contents(run.outdir)
    resume = partial(nextflow, run.folder, "-resume", mode="train", outdir="mine")
    failed = resume(config=OBSTACLE.format(outdir=run.outdir), **parameters | {"classifiers": "ptrna"})
    assert "cannot be written" in failed.errors()[-1]
    assert failed.status == 1
    (run.outdir / "obstacle").rmdir()
    assert contents(run.outdir) == before
    resume(**parameters | {"classifiers": "ptrna"}).succeeded()
    ptrna = {name for name in before if name.startswith("ptrna.")}
    assert set(model_files(run.outdir)) == {*ptrna, "modelset.json", "training_report.html", "obstacle"}


def test_a_family_without_its_labels_is_refused(tmp_path):
    run = nextflow(tmp_path, mode="train", rnas=EXAMPLE / "transcripts.fa")
    assert run.status == 1
    (message,) = run.errors()
    assert "--circles" in message


def test_trained_models_are_not_overwritten(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "modelset.json").write_text("{}")
    run = nextflow(tmp_path, mode="train", outdir="mine", classifiers="ptrna", rnas=EXAMPLE / "transcripts.fa")
    assert run.errors() == ["mine already holds trained models: choose another --outdir, or delete that one"]
