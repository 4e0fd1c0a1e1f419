"""Each way of installing gives the command and the library, with their models, outside the checkout."""

import os
import subprocess
import sys
import sysconfig

import pytest

import rnasift
from nextflow_runs import commit_project
from rnasift.core.resources import EXAMPLE

LIBRARY = """
import rnasift
from rnasift.core import resources
print(resources.MODELS)
print(len(rnasift.score(resources.EXAMPLE / "transcripts.fa", models="paper", classifiers="ptrna").ptrna.dropna()))
"""
# The libraries come from this environment, so that no test needs the network.
OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    return commit_project(tmp_path_factory.mktemp("clone"))


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    outdir = tmp_path_factory.mktemp("expected")
    rnasift.run(EXAMPLE / "transcripts.fa", outdir, cores=1)
    return (outdir / "transcripts" / "transcripts.scores.tsv").read_text()


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, *OFFLINE], check=True)


@pytest.mark.parametrize("source", ["folder", "wheel", "git"])
def test_installed_package_scores(source, clone, expected, tmp_path):
    requirement = f"git+file://{clone}" if source == "git" else clone
    if source == "wheel":
        pip("wheel", "--wheel-dir", tmp_path, clone)
        (requirement,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    pip("install", "--target", site, requirement)

    # -S leaves out the editable install of the checkout.
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    python = [sys.executable, "-S"]
    command = [*python, site / "bin" / "rnasift", "score", EXAMPLE / "transcripts.fa", "--outdir", "results"]
    subprocess.run(command, cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "results" / "transcripts" / "transcripts.scores.tsv").read_text() == expected

    models, scored = subprocess.check_output([*python, "-c", LIBRARY], cwd=tmp_path, env=env, text=True).splitlines()
    assert models.startswith(str(site))
    assert int(scored) == expected.count("\tok\t")
