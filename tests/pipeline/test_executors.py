"""Every way of running gives the same tables. Slurm and the base image need root."""

import os
import re
import subprocess

import pytest

from nextflow_runs import PROJECT, nextflow, tables

pytestmark = pytest.mark.executors


@pytest.fixture
def assert_runs(study, expected, tmp_path):
    def check(profile, in_each_wrapper, config="", **settings):
        run = nextflow(tmp_path, "-profile", profile, config=config, **study, **settings).succeeded()
        assert tables(run.outdir) == expected
        assert (run.outdir / "multiqc" / "multiqc_report.html").is_file()
        wrappers = [path.read_text() for path in tmp_path.glob("work/*/*/.command.run")]
        assert [bool(re.search(in_each_wrapper, text)) for text in wrappers] == [True] * len(run.tasks())

    return check


@pytest.fixture
def slurm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slurm")
    try:
        subprocess.run([PROJECT / "scripts/slurm.sh", "start", folder], check=True)
        yield {"SLURM_CONF": str(folder / "slurm.conf")}
    finally:
        subprocess.run([PROJECT / "scripts/slurm.sh", "stop", folder], check=True)


def test_local(assert_runs):
    assert_runs("standard", r"\n +/bin/bash .*nxf_trace")


def test_podman(assert_runs, podman):
    assert_runs("podman", "podman run", env=podman, registry=podman["REGISTRY"])


def test_apptainer(assert_runs, podman):
    images = PROJECT / ".tools" / "test-images"
    subprocess.run([PROJECT / "scripts/build_sif.sh", images], env=os.environ | podman, check=True)
    assert_runs("apptainer", "apptainer exec", config="apptainer.runOptions = '--no-privs'", registry=images)


def test_conda(assert_runs):
    assert_runs("conda", "micromamba activate", config="conda.useMicromamba = true")


def test_slurm(assert_runs, slurm):
    assert_runs("slurm", "#SBATCH -p main", env=slurm, queue="main")
