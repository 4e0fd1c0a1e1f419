import json

import pytest

from rnasift.core.errors import RnasiftError
from rnasift.reports.multiqc import run_multiqc
from scored_tables import circle, host, ptrna, record, run_of, table, unscored, write_results

SCORED = table(
    *(host("<b>h</b>"), record("r"), record("lnc", circ_classifier="cp_lncrna"), ptrna("p"), unscored("u")),
    circle("c", sample="007.fastq", reads=12.0),
)


def section(folder, name):
    return json.loads((folder / f"multiqc/content/rnasift_{name}_mqc.json").read_text())


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    write_results([SCORED], run_of(SCORED, empty=["none"]), folder)
    run_multiqc(folder / "multiqc/content", folder)
    return folder


def test_each_count_of_calls_has_its_sensitivity(results):
    assert section(results, "general")["data"] == {
        "s": {
            **{"scored": 4, "skipped": 1, "cp_pcg": 1, "cp_pcg_sensitivity": "41% to 57%"},
            **{"cp_lncrna": 0, "cp_lncrna_sensitivity": "33%", "ptrna": 1, "ptrna_sensitivity": "93%"},
        },
        "007.fastq": {"scored": 1, "skipped": 0, "ptrna": 0, "ptrna_sensitivity": "93%"},
        "none": {"scored": 0, "skipped": 0},
    }
    assert section(results, "status")["data"]["s"] == {"scored": 4, "too short": 1}
    assert section(results, "classes")["data"] == {"s": {"snoRNA": 1}}


def test_histograms_hold_only_the_scores_that_apply(results):
    coding = section(results, "scores")["data"][0]["s"]
    assert {score: share for score, share in coding.items() if share} == {"0.225": 50, "0.975": 50}


def test_many_samples_are_drawn_as_a_spread(tmp_path):
    scored = table(*(record("r", sample=f"s{n}", cp_pcg=0.9 if n < 5 else 0.2) for n in range(20)))
    write_results([scored], run_of(scored), tmp_path)
    lines = section(tmp_path, "scores")["data"][0]
    assert {name[:2]: line["0.925"] for name, line in lines.items()} == {"10": 0, "50": 0, "90": 100}


def test_the_report_says_what_a_reader_needs(results):
    report = (results / "multiqc/multiqc_report.html").read_text()
    for words in (
        *("the toy models, trained on human", "The verdict on cp_pcg linear.exons.", "The negatives of ptrna."),
        *("A note on the run.", "A note on this sample.", "artefacts", "ptRNApred", "2.7.0", "&lt;b&gt;h&lt;/b&gt;"),
    ):
        assert words in report
    assert str(results) not in report


def test_a_rerun_drops_sections_and_the_report_of_the_earlier_run(tmp_path):
    write_results([SCORED], run_of(SCORED), tmp_path)
    for name in ("multiqc_report.html", "content/own_mqc.json"):
        (tmp_path / "multiqc" / name).touch()
    write_results([SCORED[1]], run_of(SCORED[1]), tmp_path)
    left = {path.name for path in (tmp_path / "multiqc").rglob("*")}
    assert "own_mqc.json" in left
    assert left.isdisjoint({"multiqc_report.html", "rnasift_classes_mqc.json", "rnasift_top_mqc.json"})


def test_no_content_is_an_error(tmp_path):
    with pytest.raises(RnasiftError, match="MultiQC made no report"):
        run_multiqc(tmp_path, tmp_path / "out")


@pytest.mark.browser
def test_a_top_candidate_opens_in_its_explorer(results, page):
    page.goto((results / "multiqc/multiqc_report.html").as_uri())
    assert "007.fastq" in page.locator("#general_stats").inner_text()
    page.get_by_role("link", name="p", exact=True).click()
    assert page.locator("#detail h2").inner_text() == "p"
