import json
import os
import signal
import subprocess
import sys
import time

import pytest

from rnasift.cli import main
from rnasift.core import resources
from rnasift.core.parameters import checked_values
from rnasift.families import choose_classifiers
from rnasift.modes import MODES

EXAMPLE = str(resources.EXAMPLE / "transcripts.fa")


def test_score_writes_a_row_for_each_record(tmp_path):
    main(["score", EXAMPLE, "--outdir", str(tmp_path), "--circ-fpr", "0.1", "--strand", "Both"])
    rows = (tmp_path / "transcripts/transcripts.scores.tsv").read_text().splitlines()
    assert len(rows) - 1 == (resources.EXAMPLE / "transcripts.fa").read_text().count(">")


def test_the_pipelines_spellings_work_too(tmp_path):
    main(["score", "--input", EXAMPLE, "--circ_fpr=0.25", "--outdir", str(tmp_path / "my_results")])
    assert json.loads((tmp_path / "my_results/pipeline_info/run.json").read_text())["parameters"]["circ_fpr"] == 0.25


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_run_that_is_stopped_leaves_no_scratch_files(stop, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "slow.fa").write_text(f">slow\n{'ACGGTCATTGCA' * 50}\n" * 1000)
    command = [sys.executable, "-m", "rnasift", "score", "slow.fa", "--models", "paper", "--cores", "2"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and not list(scratch.glob("*/3")):  # until workers have been given pieces
            time.sleep(0.05)
        run.send_signal(stop)
    assert run.returncode == 128 + stop
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "absent.fa"], "absent.fa"),
        (["score", EXAMPLE, "--circfpr", "0.1"], "did you mean --circ-fpr?"),
        (["score"], "is required"),
        (["score", EXAMPLE, "--circ-fpr", "high"], "circ_fpr cannot be 'high'"),
        (["score", EXAMPLE, "second.fa"], "sample sheet"),
        (["score", EXAMPLE, "--cores", "0"], "give 1 or more"),
        (["score", EXAMPLE, "--outdir", EXAMPLE], "transcripts.fa is a file"),
        (["score", EXAMPLE, "--fasta", EXAMPLE, "--format", "bed"], "transcripts.fa"),
        (["train", "--classifiers", "ptrna"], "need --rnas"),
        (["train", "--outdir", f"{EXAMPLE}/models"], "transcripts.fa is a file"),
        ([], "rnasift --help"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing(arguments, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    (line,) = capsys.readouterr().err.splitlines()
    assert stop.value.code == 2
    assert line.startswith("rnasift: error: ")
    assert message in line
    assert not list(tmp_path.iterdir())


def test_a_missing_multiqc_is_refused_before_the_input_is_read(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "multiqc", None)
    with pytest.raises(SystemExit):
        main(["score", "absent.fa", "--multiqc"])
    assert "multiqc is not installed" in capsys.readouterr().err


def test_text_is_read_as_nextflow_passes_it():
    given = {"skip_structures": "false", "circ_fpr": "0.1", "species": "Homo_sapiens", "strand": "Both"}
    values = checked_values(given, MODES["score"].parameters)
    assert [values[name] for name in given] == [False, 0.1, "human", "both"]


def test_a_classifier_brings_the_one_whose_call_it_needs():
    assert choose_classifiers("PTRNA_CLASS") == "ptrna,ptrna_class"
    assert choose_classifiers("sp_circ, cp_pcg") == "cp_pcg,sp_circ"
