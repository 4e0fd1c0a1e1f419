"""Run MultiQC on the custom content, offline."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from rnasift.core.errors import RnasiftError
from rnasift.core.staging import Staging, staged
from rnasift.reports.markup import ASSETS
from rnasift.results import layout


def run_multiqc(content: Path, outdir: Path) -> None:
    """Write `multiqc/multiqc_report.html` in the results folder."""
    with staged(outdir) as staging:
        _stage_report(content, staging)


def stage_multiqc(staging: Staging, outdir: Path) -> None:
    """Add the report on the content that is staged, and on any that users keep beside it in the results folder."""
    (content := staging.scratch / "content").mkdir()
    own = {path: path for path in (outdir / layout.MULTIQC_CONTENT).glob("*") if not path.match(layout.SECTIONS.name)}
    sections = {name: draft for name, draft in staging.drafts.items() if name.parent == layout.MULTIQC_CONTENT}
    for name, path in (own | sections).items():
        if path.is_file():
            shutil.copyfile(path, content / name.name)
    _stage_report(content, staging)


def _stage_report(content: Path, staging: Staging) -> None:
    # A process of its own, in an empty folder: MultiQC takes over logging, and reads any config file beside it.
    (folder := staging.scratch.absolute() / "multiqc").mkdir()
    command = [sys.executable, "-m", "multiqc", "--quiet", "--no-ansi", "--strict", str(content.resolve())]
    command += ["--config", str(ASSETS / "multiqc_config.yml"), "--custom-css-file", str(ASSETS / "multiqc.css")]
    command += ["--module", "custom_content", "--filename", layout.MULTIQC_REPORT.name]
    environment = os.environ | {"TMPDIR": str(folder)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    report = folder / layout.MULTIQC_REPORT.name
    if done.returncode or not report.exists():
        raise RnasiftError(f"MultiQC made no report from {content}: {' '.join(done.stderr.split())[-400:]}")
    report.replace(staging.draft(layout.MULTIQC_REPORT))
