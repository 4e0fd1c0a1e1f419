import openpyxl
import pytest
import RNA

from rnasift.reports import candidates
from scored_tables import circle, host, ptrna, read_tsv, record, run_of, table, unscored, write_results

pytestmark = pytest.mark.browser

MARKUP = "</script><img/src=x>&amp;<!--"
RECORDS = (
    record("007", length=900, gene_name="SEPT2"),
    host("plus", gene_name="ABC1", length=1000),
    host("minus", strand="-", chrom="chr2", cp_pcg=0.9, length=80),
    ptrna("sno", ptrna_strand="reverse", sequence="AAGGGGTTTTCCCC"),
    record("=1+1", cp_pcg=0.1, circ_classifier="cp_lncrna", biotype="lncRNA"),
    record(MARKUP, cp_pcg=0.15, gene_name="_x0041_"),
    unscored("tiny"),
)


@pytest.fixture
def explore(page, tmp_path):
    def open_explorer(*records, empty=()):
        scored = table(*records)
        write_results([scored], run_of(scored, empty), tmp_path)
        page.goto((tmp_path / "s/s.report.html").as_uri())

    return open_explorer


def ids(page):
    return page.locator("#records td.name").all_inner_texts()


def detail(page, id):
    page.locator("#records td.name").get_by_text(id, exact=True).click()
    return page.locator("#detail")


def download(page, button, path):
    with page.expect_download() as started:
        page.click(button)
    started.value.save_as(path)
    return path


def test_the_summary_puts_sensitivity_beside_each_count(explore, page):
    explore(*RECORDS)
    scored, coding, _, ptrnas = (" ".join(text.split()) for text in page.locator(".tile").all_inner_texts())
    assert scored == "Records scored 6 of 7 Not scored: 1 too short."
    assert coding.startswith("Coding hosts called 2 of 4 Held-out sensitivity 41% to 57%")
    assert ptrnas.startswith("ptRNAs called 1 of 6 Held-out sensitivity 93%")
    for words in ("toy models, trained on human", "artefacts", "verdict on ptrna", "note on the run", "note on this"):
        assert words in page.inner_text("main")


def test_search_filter_and_sort(explore, page):
    explore(*RECORDS)
    assert ids(page) == ["plus", "minus", "sno", "=1+1", "007", MARKUP, "tiny"]
    for query, found in (
        ("abc", ["plus"]),
        ("chr2:405-1,000", ["minus"]),
        ("2:405", ["minus"]),
        ("chr2:406", []),
        ("<img", [MARKUP]),
    ):
        page.fill("#search", query)
        assert ids(page) == found
    page.fill("#search", "")
    page.get_by_role("button", name="Length").click()
    assert ids(page)[:3] == ["plus", "007", "minus"]
    page.select_option("#show", "Called circRNA hosts")
    page.get_by_role("button", name="Length").click()
    assert ids(page) == ["minus", "plus"]
    page.select_option("#show", "All records")
    page.select_option("#biotype", "lncRNA")
    assert ids(page) == ["=1+1"]


def test_the_detail_says_which_score_applies(explore, page):
    explore(*RECORDS)
    shown = detail(page, "=1+1").locator(".circ .meter").all_inner_texts()
    assert [" ".join(text.split()) for text in shown] == [
        "lncRNA model applies 0.300 · FPR 60%",
        "Coding-gene model (does not apply) 0.100 · FPR 70%",
    ]
    assert "0.400 · FPR 50%" in detail(page, "plus").locator("[data-score=sp_circ]").inner_text()
    assert "Not scored: too short." in detail(page, "tiny").inner_text()


def test_arcs_join_the_exons_of_each_backsplice(explore, page):
    explore(*RECORDS)
    shown = detail(page, "minus")
    assert shown.locator(".arc").count() == 2
    second = shown.locator(".backsplices tbody tr").nth(1)
    assert second.locator("td").all_inner_texts() == ["exon 2", "chr2:301-304", "4", "20%"]
    second.hover()
    assert shown.locator(".exon.inside title").all_text_contents() == ["Exon 2: 4 nt"]
    arc, exon = (
        shown.locator(part).evaluate("node => [node.getBBox().x, node.getBBox().width]")
        for part in (".arc.chosen", ".inside")
    )
    assert arc == pytest.approx(exon, abs=0.01)


def test_a_circle_is_drawn_on_its_host(explore, page):
    explore(circle("c", reads=12.0, strand="-", end=203, exon_starts=[200], exon_ends=[203]))
    assert "The circle is exon 3 of its host" in page.inner_text("#detail")
    assert page.locator("#detail .exon").count() == 4
    assert "host" not in page.inner_text("#records")


def test_circles_of_unknown_biotype_are_still_ranked(explore, page):
    explore(*(circle(f"c{score}", circ_classifier=None, biotype=None, cp_pcg=score) for score in (0.1, 0.8)))
    assert ids(page) == ["c0.8", "c0.1"]
    assert "used to rank" in page.inner_text("[data-score=cp_pcg]")


def test_a_ptrna_is_drawn_as_viennarna_lays_it_out(explore, page):
    explore(*RECORDS)
    shown = detail(page, "sno")
    assert "5.4 kcal/mol" in shown.inner_text()
    assert shown.locator(".classes").inner_text().split() == ["snoRNA", "0.90", "snRNA", "0.10"]
    assert shown.locator("pre").text_content() == "GGGGAAAACCCCUU\n((((....)))).."
    drawn = shown.locator(".structure circle").evaluate_all(
        "all => all.map(c => [c.cx.baseVal.value, c.cy.baseVal.value])"
    )
    ours = [complex(*point) for point in drawn]
    theirs = [complex(point.X, point.Y) for point in RNA.naview_xy_coordinates("((((....))))..")][:14]
    assert [abs(point - ours[0]) for point in ours] == pytest.approx(
        [abs(point - theirs[0]) for point in theirs], abs=1.5
    )


def test_downloads_equal_the_score_table_and_keep_ids_as_text(explore, page, tmp_path):
    explore(*RECORDS)
    page.get_by_role("button", name="#").click()
    expected = read_tsv(tmp_path / "s/s.scores.tsv")
    head, *rows = openpyxl.load_workbook(download(page, "#save-xlsx", tmp_path / "x.xlsx")).active
    assert [cell.value for cell in head] == list(expected[0])
    assert [(row[0].value, row[0].data_type) for row in rows] == [(row["id"], "s") for row in expected]
    assert [cell.value for cell in rows[0][5:12]] == [0.2, 0.7, 0.3, 0.6, False, None, None]
    expected[4]["id"] = "'=1+1"
    assert read_tsv(download(page, "#save-tsv", tmp_path / "x.tsv")) == expected


def test_a_large_sample_says_what_it_leaves_out(explore, page, monkeypatch):
    monkeypatch.setattr(candidates, "EXPLORER_RECORDS", 22)
    explore(*(record(f"r{n}", cp_pcg=n / 100) for n in range(50)))
    assert "the best 22 of 50 records" in page.inner_text("ul.notice")
    page.click("#next")
    assert ids(page) == ["r29", "r28"]


def test_an_empty_sample_has_a_page(explore, page):
    explore(empty=["s"])
    assert page.inner_text("#position") == "No record matches."


def test_a_narrow_window_opens_the_detail_over_the_table(explore, page):
    page.set_viewport_size({"width": 375, "height": 700})
    explore(*RECORDS)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert not page.is_visible("#detail")
    assert detail(page, "sno").locator(".structure").is_visible()
    page.click("#close")
    assert not page.is_visible("#detail")
