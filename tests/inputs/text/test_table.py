import gzip
import re

import pytest

from rnasift.core.errors import RnasiftError
from synthetic import bed6, bed12, gtf


def quoted(text, separator):
    rows = (line.replace('"', '""').split("\t") for line in text.splitlines())
    return "".join(separator.join(f'"{field}"' for field in row) + "\n" for row in rows)


SAVED = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "title": lambda text: f"Calls of 3 May 2024\n\nchrom\tstart\tend\n{text}",
    "comments": lambda text: "track name=x\n#chrom\n" + text.replace("\n", "\n\t\t\n# 1\t2\t3\n", 1).rstrip(),
    "joined": lambda text: "a\tb\tc\n" + text.replace("\n", "\n\ufeffa\tb\tc\n", 1),
    "padded": lambda text: text.replace("\t", " \t "),
    "quoted": lambda text: quoted(text, "\t"),
    "csv": lambda text: quoted(text, ","),
    "semicolons": lambda text: quoted(text, ";"),
}


@pytest.mark.parametrize("write", [bed12, gtf])
@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_alike_however_it_was_saved(prepare, world, files, write, way):
    clean = write(world.transcripts)
    assert prepare(SAVED[way](clean), fasta=files["genome"]).records.equals(
        prepare(clean, fasta=files["genome"]).records
    )


def test_bed_may_be_separated_by_spaces(prepare, world, files):
    records = prepare(bed12(world.transcripts).replace("\t", "  "), fasta=files["genome"])
    assert records["sequence"] == [transcript.sequence for transcript in world.transcripts]


def test_positions_may_be_written_as_r_pandas_or_a_browser_does(prepare, files):
    records = prepare("chr2\t1e+03\t1,100\ta\t0\t+\nchr2\t1000.0\t1.1e+03\tb\t0\t+\n", fasta=files["genome"])
    assert records.records.select("start", "end").rows() == [(1000, 1100)] * 2


def test_bed12_keeps_its_blocks_when_whole_numbers_have_a_point(prepare, files):
    text = "chr2 100.0 200.0 a 0.0 + 100.0 100.0 0.0 1.0 100.0 0.0\n"
    assert prepare(text, fasta=files["genome"])["exon_ends"] == [[200]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chr2\tabc\t200", "start is 'abc'"),
        ("chr2\t1.2E+03\t2000", "start is '1.2E+03'"),
        ("chr2\t-5\t200", "start is '-5'"),
        ("chr2\t100", "end is missing"),
        ("chr2\t300\t200", "start lies after end"),
        ("\t100\t200", "the contig's name is missing"),
    ],
)
def test_a_broken_line_is_named(prepare, world, files, line, message):
    with pytest.raises(RnasiftError, match=re.escape(f"input.txt, line 5: {message}")):
        prepare(f"# calls\n\n{bed6(world.transcripts[:2])}{line}\n", fasta=files["genome"])


def test_line_numbers_hold_across_blocks(prepare, files):
    with pytest.raises(RnasiftError, match="line 400001: start is 'x'"):
        prepare("chr2\t1000\t1100\tname\t0\t+\n\n" * 200_000 + "chr2\tx\t1\n", fasta=files["genome"])


def test_a_broken_first_line_is_not_taken_for_a_title(prepare, world, files):
    with pytest.raises(RnasiftError, match=r"chr2.*abc"):
        prepare(f"chr2\tabc\t200\n{bed6(world.transcripts)}", fasta=files["genome"])
