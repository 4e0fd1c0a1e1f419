import gzip
import os
import random
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import rnasift
from nextflow_runs import PROJECT, tables
from rnasift.core.resources import EXAMPLE

SHEET = "sample,file\ntranscripts,transcripts.fa\nliver 1,{contigs}\nempty,empty.bed\ncircles,brain.circexplorer2.txt\n"


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """The parameters of a run on the example, 500 more records and an empty sample. A shell would mangle the paths."""
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("study") / 'Ann\'s "$HOME" $(false) [1]*')
    rng = random.Random(0)
    sequences = ["".join(rng.choices("ACGT", k=rng.choice([10, 80, 150, 900, 3000]))) for _ in range(500)]
    contigs = "".join(f">contig{number}\n{bases}\n" for number, bases in enumerate(sequences))
    (folder / "$contigs.fa.gz").write_bytes(gzip.compress(contigs.encode()))
    (folder / "empty.bed").write_text("# no circle was found\n")
    (folder / "samples.csv").write_text(SHEET.format(contigs="$contigs.fa.gz"))
    return {"input": folder / "samples.csv", "fasta": folder / "genome.fa.gz", "gtf": folder / "annotation.gtf"}


@pytest.fixture(scope="session")
def remote_sheet(study, tmp_path_factory):
    """The study's sample sheet, with one sample behind a URI."""
    served = tmp_path_factory.mktemp("served")
    shutil.copy(study["input"].with_name("$contigs.fa.gz"), served / "contigs.fa.gz")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        sheet = study["input"].with_name("remote.csv")
        sheet.write_text(SHEET.format(contigs=f"http://127.0.0.1:{server.server_port}/contigs.fa.gz"))
        yield sheet
        server.shutdown()


@pytest.fixture(scope="session")
def one_machine_tables(tmp_path_factory):
    """What the command line's code writes for these parameters."""

    def run(**parameters):
        outdir = tmp_path_factory.mktemp("one_machine")
        rnasift.run(outdir=outdir, cores=1, **parameters)
        return tables(outdir)

    return run


@pytest.fixture(scope="session")
def expected(study, one_machine_tables):
    written = one_machine_tables(**study)
    assert written["liver 1/liver 1.scores.tsv"].count(b"\n") == 501
    return written


@pytest.fixture(scope="session")
def podman():
    """The environment in which Podman has the images, under REGISTRY."""
    env = {
        "CONTAINERS_CONF": str(PROJECT / "tests" / "pipeline" / "containers.conf"),
        "ENGINE": "podman",
        "REGISTRY": "localhost/test",
        "BASE_IMAGE": "localhost/test/debian:bookworm",
    }
    for command in (["scripts/bootstrap_base_image.sh", env["BASE_IMAGE"]], ["scripts/build_images.sh"]):
        subprocess.run(command, cwd=PROJECT, env=os.environ | env, check=True)
    return env
