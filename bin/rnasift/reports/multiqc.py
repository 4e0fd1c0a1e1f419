"""Run MultiQC on the custom content, offline."""

import subprocess
import sys
from pathlib import Path

from rnasift.errors import RnasiftError
from rnasift.reports.markup import ASSETS
from rnasift.results import layout
from rnasift.results.staging import staged


def run_multiqc(content: Path, outdir: Path) -> None:
    """Write `multiqc/multiqc_report.html` in the results folder."""
    with staged(outdir, []) as staging:
        # A process of its own, in an empty folder: MultiQC takes over logging, and reads any config file beside it.
        command = [sys.executable, "-m", "multiqc", "--quiet", "--no-ansi", "--strict", str(content.resolve())]
        command += ["--config", str(ASSETS / "multiqc_config.yml"), "--custom-css-file", str(ASSETS / "multiqc.css")]
        command += ["--module", "custom_content", "--filename", layout.MULTIQC_REPORT.name]
        done = subprocess.run(command, cwd=staging.scratch, capture_output=True, text=True, check=False)
        report = staging.scratch / layout.MULTIQC_REPORT.name
        if done.returncode or not report.exists():
            raise RnasiftError(f"MultiQC made no report from {content}: {' '.join(done.stderr.split())[-400:]}")
        staging.write(layout.MULTIQC_REPORT, report.read_bytes())
