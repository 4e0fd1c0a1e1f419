import bz2
import gzip

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.core.errors import RnasiftError
from rnasift.core.status import MAX_LENGTH
from rnasift.inputs.text.fasta import read_fasta
from synthetic import fasta, wrap

BASES = "ACGTTGCAAC" * 4
CLEAN = f">a one\n{BASES}\n>b\n{BASES[::-1]}\n"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    records=st.lists(
        st.tuples(st.text("aZ09|>.é", min_size=1, max_size=8), st.text("ACGTUacgtuNRYn-.", max_size=90)),
        min_size=1,
        max_size=8,
    ),
    width=st.integers(1, 70),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    block_size=st.integers(1, 200),
)
def test_reading_in_blocks_equals_a_naive_reading(save, records, width, newline, block_size):
    text = "".join(f">{name} x\n{wrap(letters, width)}" for name, letters in records).replace("\n", newline)
    table = pl.concat(read_fasta(save(text), block_size))
    plain = str.maketrans("URY", "TNN", "-.")
    assert table.select("id", "sequence").rows() == [(name, bases.upper().translate(plain)) for name, bases in records]


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(CLEAN.encode()),
        bz2.compress(CLEAN.encode()),
        "\ufeff" + CLEAN,
        CLEAN.replace(">b", "\ufeff>b"),
        CLEAN.replace(">", "  >"),
        "My sequences, 2024\n\n" + CLEAN.rstrip(),
        CLEAN.replace(">b\n", "\n\n> b\n; a comment\n"),
        CLEAN.replace(BASES, f"1 {BASES[:10].lower()} {BASES[10:].replace('T', 'U')} "),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(prepare, content):
    assert prepare(content).records.select("id", "sequence").rows() == [("a", BASES), ("b", BASES[::-1])]


def test_compression_is_known_by_content(prepare, save):
    assert prepare(save(CLEAN, "unpacked.fa.gz"))["id"] == ["a", "b"]


def test_ids_come_out_as_they_went_in(prepare):
    headers = ["NA", "007", "mixedCase\tmore", "1e5 more", "same", "same", ""]
    records = prepare("".join(f">{header}\n{BASES}\n" for header in headers))
    assert records["id"] == ["NA", "007", "mixedCase", "1e5", "same", "same", "record_7"]


def test_an_unscorable_record_gets_a_status_and_the_others_go_on(prepare):
    bodies = [BASES, "", "A", "N" * 30 + BASES[:29], "MEEPQSDPSVEPPLSQETFSDLWKLLPENNVLSPLP", BASES * 2500]
    records = prepare("".join(f">r\n{body}\n" for body in bodies))
    assert records["status"] == ["ok", "empty", "too_short", "mostly_unknown", "not_nucleotide", "ok"]
    assert records["length"] == [40, 0, 1, 59, 36, 100_000]
    assert "1 of them cannot be scored (too_short)" in records.notes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (">p53\nMEEPQSDPSVEPPLSQETFSDLWKLLPENNVLSPLP\n", "record 'p53' holds 'E': this looks like protein"),
        (f"@read\n{BASES}\n+\n{'>' * 40}\n", "this is FASTQ"),
        (f">a\n{BASES}\n((((....))))\n", r"holds '\(': that is not a base"),
        (f"{BASES}\n", "FASTA needs '>' headers"),
        (f"{BASES}\n{CLEAN}", "line 1: a sequence comes before the first header"),
        (CLEAN.replace("\n>b", ">b"), "a '>' inside record 'a'"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ("<!DOCTYPE html>\n<html>", "this is a web page"),
    ],
)
def test_what_is_not_nucleotide_fasta_is_refused_by_name(prepare, content, message):
    with pytest.raises(RnasiftError, match=f"^input.txt.*{message}"):
        prepare(content)


def test_a_truncated_gzip_is_refused(prepare, world):
    with pytest.raises(RnasiftError, match="truncated or damaged"):
        prepare(gzip.compress(fasta(world.transcripts).encode())[:-200])


@pytest.mark.parametrize("width", [60, 10 * MAX_LENGTH])
def test_a_genome_is_refused_before_its_first_contig_ends(prepare, width):
    cut_short = gzip.compress(f">chr1\n{wrap('ACGT' * MAX_LENGTH, width)}".encode(), 1)[:-100]
    with pytest.raises(RnasiftError, match="'chr1' is over the limit of 5,000,000 nt, so this looks like a genome"):
        prepare(cut_short)
