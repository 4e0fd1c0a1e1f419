"""Bad parameters and input stop the run early, with one line. The readers' own tests cover each kind of bad file."""

import gzip
import json
import re
import shutil

import pytest

from nextflow_runs import SCHEMA, contents, nextflow
from rnasift.core.resources import EXAMPLE, MODELS
from rnasift.models import archive

pytestmark = pytest.mark.pipeline

TRANSCRIPTS = EXAMPLE / "transcripts.fa"
TRAINING = {"mode": "train", "classifiers": "ptrna", "rnas": TRANSCRIPTS}


def assert_refused(run, *words, before=None):
    assert run.status == 1
    (message,) = run.errors()
    assert [word for word in words if word not in message] == [], message
    assert "Error executing process" not in run.output
    assert "GATHER" not in run.output
    assert contents(run.outdir) == (before or {})
    assert run.outdir.is_dir() == bool(before)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], ["--input"]),
        (["--input", "absent.fa"], ["input", "no file absent.fa"]),
        (["--input", TRANSCRIPTS, "second.fa"], ["second.fa", "sample sheet"]),
        (["--input", TRANSCRIPTS, "--clasifiers", "ptrna"], ["did you mean classifiers?"]),
        (["--input", TRANSCRIPTS, "--circ_fpr", "5"], ["--circ_fpr", "below 1"]),
        (["--input", TRANSCRIPTS, "--strand", "reverse"], ["--strand", "forward, both"]),
        (["--input", TRANSCRIPTS, "--recipe", "paper"], ["--recipe", "--mode score"]),
        (["--input", TRANSCRIPTS, "--gtf"], ["--gtf needs a value"]),
    ],
)
def test_a_bad_parameter_stops_the_run_before_any_work(options, words, tmp_path):
    run = nextflow(tmp_path, *map(str, options))
    assert_refused(run, *words)
    assert set(re.findall(r"Submitted process > (\S+)", run.output)) <= {"PLAN"}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("samples.csv", b"sample,file\na,x.fa\na,y.fa\n", ["samples.csv, line 3", "twice"]),
        ("samples.csv", b"sample,file\nliver,absent.fa\n", ["liver", "no file absent.fa"]),
        ("cut.fa.gz", gzip.compress(TRANSCRIPTS.read_bytes())[:-100], ["cut.fa.gz", "truncated"]),
    ],
    ids=["repeated sample", "missing file", "truncated gzip"],
)
def test_bad_input_is_named_as_the_user_knows_it(name, content, words, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert_refused(nextflow(tmp_path, input=name), *words)


@pytest.mark.parametrize("name", ["multiqc/multiqc_report.html", "transcripts/transcripts.report.html"])
def test_another_programs_results_are_not_replaced(name, tmp_path):
    theirs = tmp_path / "results" / name
    theirs.parent.mkdir(parents=True)
    theirs.write_bytes(b"<title>Their caf\xe9</title>")
    before = contents(tmp_path / "results")
    assert_refused(nextflow(tmp_path, input=TRANSCRIPTS), name, "another --outdir", before=before)


@pytest.mark.parametrize("mode", [{"input": TRANSCRIPTS}, TRAINING], ids=["score", "train"])
@pytest.mark.parametrize(
    ("outdir", "problem"), [("taken/results", "taken is a file"), ("/proc/results", "cannot be written in /proc")]
)
def test_an_unusable_outdir_is_refused_before_the_work(outdir, problem, mode, tmp_path):
    (tmp_path / "taken").touch()
    run = nextflow(tmp_path, outdir=outdir, **mode)
    assert_refused(run, problem, "another --outdir")
    assert "PREPARE" not in run.output


def test_a_missing_multiqc_is_refused_before_the_work(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['multiqc'] = None")
    run = nextflow(tmp_path, config="", env={"PYTHONPATH": str(tmp_path)}, input=TRANSCRIPTS)
    assert_refused(run, "multiqc is not installed", "pip install")
    assert "PREPARE" not in run.output


def test_a_model_of_another_set_is_refused_by_name(tmp_path):
    shutil.copy(MODELS / "paper" / "ptrna.forward.npz", shutil.copytree(MODELS / "default", tmp_path / "mine"))
    run = nextflow(tmp_path, input=TRANSCRIPTS, models="mine")
    assert_refused(run, "ptrna.forward.npz was not trained with")
    assert "PREPARE" not in run.output


def test_a_damaged_model_is_refused_by_name(tmp_path):
    model = min(shutil.copytree(MODELS / "default", tmp_path / "mine").glob("cp_pcg.*"))
    model.write_bytes(model.read_bytes()[:-100])
    assert_refused(nextflow(tmp_path, input=TRANSCRIPTS, models="mine"), model.name, "damaged")


def test_a_model_from_a_later_release_is_refused_by_name(tmp_path, monkeypatch):
    model = shutil.copytree(MODELS / "default", tmp_path / "mine") / "ptrna.features.npz"
    monkeypatch.setattr(archive, "FORMAT_VERSION", 99)
    archive.Archive().save(model)
    assert_refused(nextflow(tmp_path, input=TRANSCRIPTS, models="mine"), model.name, "upgrade rnasift")


def test_help_lists_the_schemas_parameters_and_writes_no_results(tmp_path):
    run = nextflow(tmp_path, help=True).succeeded()
    for group in json.loads(SCHEMA.read_text())["$defs"].values():
        for name, option in group["properties"].items():
            assert (f"--{name} " in run.output) != option.get("hidden", False)
    assert not run.outdir.exists()
