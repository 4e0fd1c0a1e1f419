import gzip

import pytest

import rnasift
from rnasift.core import resources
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


@pytest.mark.parametrize(
    ("obstacle", "outdir", "message"),
    [
        ("results", "results", "results is a file"),
        ("results", "results/deep/down", "results is a file"),
        ("results/transcripts", "results", "results/transcripts is a file"),
        ("results/cohort.tsv/theirs", "results", "cohort.tsv is not rnasift's"),
        ("unused", "/proc/results", "cannot be written in /proc"),
    ],
)
def test_an_unusable_outdir_is_refused_before_the_input_is_read(obstacle, outdir, message, tmp_path):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).touch()
    (damaged := tmp_path / "transcripts.fa.gz").write_bytes(gzip.compress(TRANSCRIPTS.read_bytes())[:-100])
    with pytest.raises(rnasift.RnasiftError, match=f"{message}.*another --outdir"):
        rnasift.run(damaged, tmp_path / outdir)


def test_a_run_claims_all_that_it_writes_and_knows_it_again(tmp_path):
    rnasift.run(TRANSCRIPTS, tmp_path, publish_features=True, multiqc=True)
    written = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.*") if "rnasift_" not in path.name}
    assert written == {name for claim in claims(["transcripts"]) for name in claim["files"]}
    check_outdir(tmp_path, ["transcripts"])

    (tmp_path / layout.MULTIQC_REPORT).write_text("<title>A later pipeline's report</title>")
    with pytest.raises(rnasift.RnasiftError, match="multiqc_report"):
        check_outdir(tmp_path, ["transcripts"])
