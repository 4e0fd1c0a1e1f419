"""Launch real Nextflow, and read what it did."""

import csv
import hashlib
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).parent.parent
SCHEMA = PROJECT / "nextflow_schema.json"

# MultiQC takes as long as all the other steps together, so only the tests of its report run it.
WITHOUT_MULTIQC = "process { withName: MULTIQC { when = false } }"


@dataclass
class Run:
    status: int
    output: str
    folder: Path
    outdir: Path
    reports: Path  # Nextflow's own

    def succeeded(self):
        assert self.status == 0, self.output
        return self

    def tasks(self, *statuses):
        with (self.reports / "execution_trace.txt").open() as trace:
            rows = list(csv.DictReader(trace, delimiter="\t"))
        rows = [row | {"process": row["name"].split()[0].rpartition(":")[2]} for row in rows]
        return [row for row in rows if not statuses or row["status"] in statuses]

    def processes(self, *statuses):
        return {task["process"] for task in self.tasks(*statuses)}

    def errors(self):
        return [line.partition("rnasift: error: ")[2] for line in self.output.splitlines() if "rnasift: error" in line]


def start(folder, *options, project=PROJECT, config=WITHOUT_MULTIQC, env=None, wrapper=(), **parameters):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "test.config").write_text(config)
    command = [*wrapper, "nextflow", "run", str(project), "-ansi-log", "false", "-c", "test.config", *options]
    command += [text for name, value in parameters.items() for text in (f"--{name}", str(value))]
    return subprocess.Popen(
        command,
        cwd=folder,
        env=environment() | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def nextflow(folder, *options, outdir="results", **settings):
    process = start(folder, *options, outdir=outdir, **settings)
    output, _ = process.communicate(timeout=1200)
    waiting = folder / ".nextflow" / "reports" / hashlib.md5(str(outdir).encode()).hexdigest()
    reports = waiting if process.returncode else folder / outdir / "pipeline_info"
    return Run(process.returncode, output, folder, folder / outdir, reports)


def environment():
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return os.environ | {"PATH": path, "NXF_OFFLINE": "true", "NXF_SYNTAX_PARSER": "v1"}


def tables(outdir):
    """The bytes of each table, BED and FASTA file of a results folder."""
    paths = [path for suffix in ("tsv", "bed", "fa") for path in outdir.rglob(f"*.{suffix}")]
    return {str(path.relative_to(outdir)): path.read_bytes() for path in paths}


def contents(folder):
    """All that a folder holds, hidden or not: each file's bytes, and None for each folder."""
    return {str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


def copy_project(folder):
    """The files that a commit would hold."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=PROJECT, text=True).split("\0"):
        if (PROJECT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(PROJECT / name, folder / name)
    return folder


def commit_project(folder):
    """A repository with the project, as it now stands, on its main branch."""
    git = ["git", "-C", copy_project(folder), "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    return folder
