import pytest

import rnasift
from rnasift import resources
from rnasift.reports.multiqc import run_multiqc
from rnasift.results import layout
from rnasift.results.ownership import check_outdir, claims

TRANSCRIPTS = resources.EXAMPLE / "transcripts.fa"


@pytest.mark.parametrize(
    "name", ["multiqc/multiqc_report.html", "cohort.tsv", "pipeline_info/run.json", "transcripts/transcripts.genes.tsv"]
)
def test_another_programs_file_stops_the_run_and_stays(name, tmp_path):
    theirs = tmp_path / name
    theirs.parent.mkdir(exist_ok=True)
    theirs.write_bytes(b"caf\xe9")
    with pytest.raises(rnasift.RnasiftError, match=f"{name} is not rnasift's"):
        rnasift.run(TRANSCRIPTS, tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == {theirs: b"caf\xe9"}


def test_a_run_claims_all_that_it_writes_and_knows_it_again(tmp_path):
    rnasift.run(TRANSCRIPTS, tmp_path, publish_features=True)
    run_multiqc(tmp_path / layout.MULTIQC_CONTENT, tmp_path)
    written = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.*") if "rnasift_" not in path.name}
    assert written == {name for claim in claims(["transcripts"]) for name in claim["files"]}
    check_outdir(tmp_path, ["transcripts"])

    (tmp_path / layout.MULTIQC_REPORT).write_text("<title>A later pipeline's report</title>")
    with pytest.raises(rnasift.RnasiftError, match="multiqc_report"):
        check_outdir(tmp_path, ["transcripts"])
