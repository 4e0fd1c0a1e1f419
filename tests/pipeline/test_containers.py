"""The whole pipeline in its images, as a cloud would run it."""

import re
import shlex
import tempfile
from itertools import pairwise
from pathlib import Path

import pytest

from nextflow_runs import PROJECT, nextflow, tables

pytestmark = pytest.mark.containers

LIKE_A_CLOUD = "process { stageInMode = 'copy'; scratch = true }"


@pytest.fixture
def launch():
    """Nextflow mounts the common ancestor of bin/ and the work folder, so this one shares none with the project."""
    with tempfile.TemporaryDirectory(dir="/tmp" if PROJECT.is_relative_to("/var") else "/var/tmp") as folder:
        yield Path(folder)


def test_tasks_need_no_network_and_no_project_folder(podman, study, remote_sheet, one_machine_tables, launch):
    parameters = study | {"repeats": study["input"].with_name("repeats.bed"), "publish_features": True}
    run = nextflow(
        launch,
        *("-profile", "podman"),
        config=LIKE_A_CLOUD,
        env=podman,
        registry=podman["REGISTRY"],
        **parameters | {"input": remote_sheet},
    ).succeeded()
    assert tables(run.outdir) == one_machine_tables(**parameters)
    assert (run.outdir / "multiqc" / "multiqc_report.html").is_file()

    wrappers = list(launch.glob("work/*/*/.command.run"))
    assert len(wrappers) == len(run.tasks())
    for wrapper in wrappers:
        (command,) = re.findall(r"podman run .*", wrapper.read_text())
        assert "--network=none" in command
        mounts = [Path(word.partition(":")[0]) for option, word in pairwise(shlex.split(command)) if option == "-v"]
        assert PROJECT / "bin" in mounts
        assert not any((PROJECT / "assets").is_relative_to(mount) for mount in mounts)


def test_a_missing_image_gets_the_build_command(podman, tmp_path):
    run = nextflow(tmp_path, "-profile", "test,podman", env=podman, registry="localhost/absent")
    assert run.status == 1
    assert "make containers" in run.errors()[-1]
