"""Earlier results stay whole, or are replaced whole."""

import shutil
from functools import partial
from types import SimpleNamespace

import pytest

import rnasift
from nextflow_runs import WITHOUT_MULTIQC, contents, nextflow, tables
from rnasift.core.resources import EXAMPLE

TRANSCRIPTS = EXAMPLE / "transcripts.fa"
USERS_OWN = ("transcripts/notes.txt", "multiqc/content/notes.txt", "earlier/earlier.ptrna_features.tsv")


@pytest.fixture(scope="module")
def launched(tmp_path_factory):
    """A launch folder whose tasks are all cached, and the results of a run with other parameters."""
    folder = tmp_path_factory.mktemp("launched")
    resume = partial(nextflow, folder, "-resume", input=TRANSCRIPTS, classifiers="cp_pcg")
    fresh = contents(resume().succeeded().outdir)
    earlier = tmp_path_factory.mktemp("earlier")
    rnasift.run(TRANSCRIPTS, earlier, circ_fpr=0.5, publish_features=True, multiqc=True)
    for name in (*USERS_OWN, "pipeline_info/execution_trace.txt", "pipeline_info/execution_report.html"):
        (earlier / name).parent.mkdir(exist_ok=True)
        (earlier / name).write_text("earlier")
    return SimpleNamespace(folder=folder, resume=resume, fresh=fresh, earlier=earlier)


@pytest.fixture
def earlier(launched):
    shutil.rmtree(launched.folder / "results")
    return contents(shutil.copytree(launched.earlier, launched.folder / "results"))


@pytest.mark.pipeline
def test_a_rerun_replaces_its_own_files_and_no_others(launched, earlier):
    run = launched.resume().succeeded()
    assert run.processes("COMPLETED") == set()
    found = contents(run.outdir)
    assert set(found) == {*launched.fresh, *USERS_OWN, "earlier"}
    changed = {name for name in launched.fresh if found[name] != launched.fresh[name]}
    assert changed == {f"pipeline_info/execution_{name}" for name in ("trace.txt", "report.html", "timeline.html")}
    assert found["pipeline_info/execution_report.html"] != earlier["pipeline_info/execution_report.html"]


@pytest.mark.pipeline
@pytest.mark.parametrize("parser", ["v1", "v2"])
def test_a_disk_that_fills_while_publishing_leaves_the_earlier_results(launched, earlier, parser):
    large = "process { withName: REPORT { beforeScript = 'ulimit -S -f unlimited'; "
    large += "afterScript = 'truncate -s 20M results/transcripts/transcripts.report.html' } }"
    run = launched.resume(
        config=f"{WITHOUT_MULTIQC}\n{large}",
        wrapper=["prlimit", "--fsize=10000000:unlimited"],
        env={"NXF_SYNTAX_PARSER": parser},
        circ_fpr=0.2,
    )
    assert run.status == 1
    assert run.errors() == ["outdir results is full (File too large): make room, or give another --outdir"]
    assert contents(run.outdir) == earlier


@pytest.mark.pipeline
@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ({"config": "process { withName: '.*:MULTIQC' { beforeScript = 'exit 1' } }"}, 1),
        (
            {
                "config": "process { withName: GATHER { beforeScript = 'exit 1'; errorStrategy = 'ignore' } }",
                "circ_fpr": 0.3,
            },
            0,
        ),
        ({"classifiers": "trna"}, 1),
    ],
    ids=["the last task fails", "a failure is ignored", "refused"],
)
def test_a_run_without_whole_results_leaves_the_earlier_ones(launched, earlier, settings, status):
    run = launched.resume(**settings)
    assert run.status == status
    assert contents(run.outdir) == earlier


@pytest.mark.containers  # for the right to mount a disk
def test_a_full_work_folder_is_named_though_no_task_can_say_so(tmp_path):
    small_disk = ["unshare", "-rm", "sh", "-c", 'mkdir work && mount -t tmpfs -o size=2m disk work && exec "$@"', "-"]
    fill = "process { withName: PREPARE { beforeScript = 'cat /dev/zero > filler 2> /dev/null || true' } }"
    run = nextflow(tmp_path, config=f"{WITHOUT_MULTIQC}\n{fill}", wrapper=small_disk, input=TRANSCRIPTS)
    assert f"the work folder {tmp_path / 'work'} is full" in run.errors()[-1]
    assert not tables(run.outdir)
