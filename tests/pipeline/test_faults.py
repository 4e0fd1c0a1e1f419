"""Killed tasks and runs, damaged work files, and what -resume may reuse. Every test resumes one run."""

import os
import signal
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from nextflow_runs import WITHOUT_MULTIQC, copy_project, nextflow, start, tables
from rnasift.models.archive import Archive
from rnasift.models.model_set import MANIFEST, write_manifest

pytestmark = pytest.mark.pipeline

FROM_SCORING = {"SCORE", "GATHER", "REPORT", "COHORT"}


@pytest.fixture(scope="module")
def killed(study, tmp_path_factory):
    """A run that lost a feature task, was itself killed while it scored, and was resumed."""
    folder, marks = tmp_path_factory.mktemp("killed"), tmp_path_factory.mktemp("marks")
    project = copy_project(tmp_path_factory.mktemp("project"))
    saboteur = {"PYTHONPATH": str(Path(__file__).with_name("saboteur")), "SABOTAGE_MARKS": str(marks)}
    process = start(folder, project=project, env=saboteur, **study)
    deadline = time.monotonic() + 600
    while not (marks / "stalled").exists():
        assert process.poll() is None, process.communicate()[0]
        assert time.monotonic() < deadline
        time.sleep(0.1)
    os.killpg(process.pid, signal.SIGKILL)
    output, _ = process.communicate()
    assert not tables(folder / "results")
    resume = partial(nextflow, folder, "-resume", project=project, **study)
    resumed = resume(outdir="resumed").succeeded()
    return SimpleNamespace(output=output, resumed=resumed, resume=resume, project=project, folder=folder)


@contextmanager
def restored(path):
    """Put the file back as it was, so that the other tests find their tasks in the cache."""
    content, status = path.read_bytes(), path.stat()
    try:
        yield path
    finally:
        path.write_bytes(content)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_a_task_killed_in_mid_shard_is_retried(killed):
    (note,) = [line for line in killed.output.splitlines() if "Execution is retried" in line]
    assert "FEATURES" in note
    assert "137" in note


def test_a_killed_run_resumes_to_the_same_bytes(killed, expected):
    assert "PREPARE" in killed.resumed.processes("CACHED")
    assert "SCORE" in killed.resumed.processes("COMPLETED")
    assert tables(killed.resumed.outdir) == expected


def test_other_false_positive_rates_reuse_the_features(killed):
    run = killed.resume(circ_fpr=0.3, ptrna_fpr=0.2, skip_structures=True).succeeded()
    assert run.processes("COMPLETED") == {"PLAN", *FROM_SCORING}


@pytest.mark.parametrize(("pattern", "readers"), [("cp_pcg.*", set()), ("ptrna.features.npz", {"FEATURES"})])
def test_a_changed_model_reruns_only_the_steps_that_read_it(killed, pattern, readers):
    folder = killed.project / "assets/models/default"
    with restored(min(folder.glob(pattern))) as path, restored(folder / MANIFEST):
        model = Archive.load(path)
        model.header["retrained"] = True
        model.save(path)
        write_manifest(folder, "default", "default", "human")
        run = killed.resume().succeeded()
    assert run.processes("COMPLETED") == {"PLAN", *readers, *FROM_SCORING}


def test_an_edit_to_an_imported_module_reuses_nothing(killed):
    with restored(killed.project / "bin/rnasift/core/status.py") as path:
        path.write_text(path.read_text() + "MIN_LENGTH = 100\n")
        run = killed.resume().succeeded()
    assert run.processes("CACHED") == set()
    name = "liver 1/liver 1.scores.tsv"
    assert tables(run.outdir)[name].count(b"\tok\t") < tables(killed.resumed.outdir)[name].count(b"\tok\t")


def test_a_truncated_shard_fails_loudly(killed):
    task = next(task for task in killed.resumed.tasks() if task["process"] == "SCORE")
    (scored,) = (killed.folder / "work").glob(f"{task['hash']}*/*.scored.zip")
    with restored(scored):
        scored.write_bytes(scored.read_bytes()[:-50])
        run = killed.resume(outdir="truncated")
    assert run.status == 1
    assert f"{scored.name} is truncated" in run.errors()[-1]
    assert {task["process"] for task in run.tasks("FAILED")} <= {"GATHER", "REPORT"}
    assert not tables(run.outdir)


def test_a_disk_that_fills_leaves_no_table(killed):
    small_disk = "process { withName: GATHER { beforeScript = 'ulimit -f 20' } }"
    run = killed.resume(outdir="full", circ_fpr=0.4, config=f"{WITHOUT_MULTIQC}\n{small_disk}")
    assert run.status == 1
    assert f"the work folder {killed.folder / 'work'}" in run.errors()[-1]
    assert "is full (File too large)" in run.errors()[-1]
    (task,) = run.tasks("FAILED")
    (task_folder,) = (killed.folder / "work").glob(f"{task['hash']}*")
    assert not tables(run.outdir)
    assert not list(task_folder.glob("results/*/*.scores.tsv"))
