import os
import re
import subprocess
import sys

import pytest

from rnasift.core import resources
from scored_tables import read_tsv

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("server")
    command = [sys.executable, "-m", "rnasift", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | {"TMPDIR": scratch}) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        finally:
            server.terminate()
    assert not list(scratch.iterdir()), "the server left visitors' files behind"


def test_the_example_gives_an_explorer_and_a_table_that_survive_a_reload(address, page, tmp_path):
    example = (resources.EXAMPLE / "transcripts.fa").read_text()
    page.goto(address)
    assert "10 MB" in page.inner_text("#terms")
    with page.expect_request_finished():
        page.click("#example")
    page.uncheck("[value=ptrna]")
    page.uncheck("[value=ptrna_class]")
    page.click("#submit")
    page.wait_for_selector("#results")
    page.reload()
    explorer = page.frame_locator("#explorer")
    explorer.locator("#records td.name").first.click()
    assert "applies" in explorer.locator("#detail").inner_text()
    with page.expect_download() as started:
        page.click("#scores")
    rows = read_tsv(started.value.path())
    assert [row["id"] for row in rows] == re.findall(r">(\S+)", example)
    assert {row["ptrna"] for row in rows} == {"NA"}


def test_bad_input_gets_the_librarys_message_and_keeps_the_text(address, page):
    protein = ">p\n" + "MEEPQSDPSVEPPLSQETFSDLWKLLPENNVLSPLPSQ" * 3
    page.goto(address)
    page.fill("#text", protein)
    page.click("#submit")
    assert "protein" in page.wait_for_selector("#error").inner_text()
    assert page.input_value("#text") == protein
    assert page.is_enabled("#submit")


def test_a_file_can_be_uploaded_on_a_narrow_window(address, page, tmp_path):
    (tmp_path / "mine.fa").write_text(">007\n" + "ACGGTCATTGCA" * 20)
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(address)
    page.set_input_files("#file", tmp_path / "mine.fa")
    page.click("#submit")
    assert page.frame_locator("#explorer").locator("#records td.name").inner_text() == "007"
    assert page.evaluate("document.documentElement.scrollWidth") == 375
