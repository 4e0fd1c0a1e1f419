import os
import random
from pathlib import Path

import pysam
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.core.errors import RnasiftError
from rnasift.inputs.references.fasta_index import index_fits
from rnasift.inputs.references.genome import index_genome
from rnasift.inputs.text.source import Source
from synthetic import wrap

X, Y = ("".join(random.Random(seed).choices("ACGT", k=70_000)) for seed in (0, 1))  # each over one bgzip block


def fasta_of(contigs, width=60):
    return "".join(f">{name}\n{wrap(bases, width)}" for name, bases in contigs.items())


@pytest.fixture(scope="module")
def indexed(save):
    """A genome's file with its index, which is made from the `earlier` text if there is one."""

    def indexed(text, is_bgzip=False, earlier=None):
        path = save(earlier or text, "genome.fa")
        for content in (earlier or text, text):
            path.write_text(content, newline="")
            if is_bgzip:
                pysam.tabix_compress(str(save(content)), str(path), force=True)
            if not Path(f"{path}.fai").exists():
                pysam.FastaFile(str(path)).close()
        os.utime(path, (0, 0))
        return path

    return indexed


def contigs_of(genome):
    return {name: genome.bases(name, 0, length) for name, length in genome.lengths.items()}


@pytest.mark.parametrize("is_bgzip", [False, True])
@pytest.mark.parametrize(
    ("contigs", "width"),
    [
        ({"x": X, "y": Y}, 70),
        ({"y": Y, "x": X}, 60),
        ({"x": X, "z": Y}, 60),
        ({"x": X[:-1], "y": Y + "A"}, 60),
        ({"x": X, "y": Y[:-1]}, 60),
        ({"x": X, "y": Y + "A"}, 60),
        ({"x": X, "y": Y, "z": "ACGT"}, 60),
        ({"x": X}, 60),
    ],
    ids=["rewrapped", "reordered", "renamed", "moved", "shorter", "longer", "added", "removed"],
)
def test_the_index_of_a_replaced_genome_is_named_and_not_used(indexed, tmp_path, contigs, width, is_bgzip):
    path = indexed(fasta_of(contigs, width), is_bgzip, earlier=fasta_of({"x": X, "y": Y}))
    before = Path(f"{path}.fai").read_text()
    genome = index_genome(Source.at(path), tmp_path)
    assert contigs_of(genome) == contigs
    assert [note[:24] for note in genome.source.notes] == ["Its index (genome.fa.fai"]
    assert Path(f"{path}.fai").read_text() == before


def test_a_new_width_is_seen_where_the_size_stays_the_same(indexed):
    assert not index_fits(indexed(fasta_of({"x": X[:100]}, 70), earlier=fasta_of({"x": X[:100]}, 60)), False)


@pytest.mark.parametrize(
    ("suffix", "content"),
    [(".fai", b""), (".fai", b"x\t70000\n"), (".fai", b"x\t9\t3\t0\t0\n"), (".gzi", b"\1"), (".gzi", bytes(8))],
)
def test_a_damaged_index_is_named_and_not_used(indexed, tmp_path, suffix, content):
    contigs = {"x": X * 70, "y": Y} if content == bytes(8) else {"x": X, "y": Y}
    path = indexed(fasta_of(contigs), is_bgzip=True)
    Path(f"{path}{suffix}").write_bytes(content)
    genome = index_genome(Source.at(path), tmp_path)
    assert contigs_of(genome) == contigs
    assert f"genome.fa{suffix}" in genome.source.notes[0]


def test_an_index_that_fits_is_used_whatever_its_date(indexed, tmp_path):
    path = indexed(fasta_of({"x": X}))
    index = Path(f"{path}.fai")
    index.write_text(index.read_text().replace("\t60\t", "\t060\t"))  # as htslib would not write it
    os.utime(path)
    os.utime(index, (0, 0))
    assert index_genome(Source.at(path), tmp_path).source.notes == []
    assert [staged.read_text() for staged in tmp_path.glob("*.fai")] == [index.read_text()]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    contigs=st.lists(st.tuples(st.integers(1, 200) | st.just(70_000), st.integers(1, 300)), min_size=1, max_size=4),
    newline=st.sampled_from(["\n", "\r\n"]),
    gap=st.sampled_from(["", "\n", ">empty{}\n"]),
    is_closed=st.booleans(),
    is_bgzip=st.booleans(),
)
def test_htslibs_own_index_always_fits(indexed, contigs, newline, gap, is_closed, is_bgzip):
    records = (f">c{at} a > b\n{wrap(X[:size], width)}" for at, (size, width) in enumerate(contigs))
    text = "".join((gap.format(at) if at else "") + record for at, record in enumerate(records))
    text = text if is_closed else text.rstrip()
    assert index_fits(indexed(text.replace("\n", newline), is_bgzip), is_bgzip)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (">x\nACGT\nACGTA\n", "line 3: the lines of x differ in length"),
        (">x\nACGT\n\nACG\nACGT\n", "line 4: the lines of x differ in length"),
        (">w\nAC\n>x\nACGT\nAC\nAC\n", "line 6: the lines of x differ in length"),
        (">x\n\nACGT\n", "line 3: the lines of x differ in length"),
        (">x\nACGT\n>x\nACGT\n", "line 3: two contigs are named 'x'"),
        (">x a\nACGT\n>x b\nAC\n>y\nACGT\n", "line 3: two contigs are named 'x'"),
    ],
)
def test_a_genome_that_cannot_be_indexed_is_refused_at_its_line(save, tmp_path, text, message):
    with pytest.raises(RnasiftError, match=message):
        index_genome(Source.at(save(text)), tmp_path)
