from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from synthetic import bed12, fasta, reverse_complement

BODY = "GATTCGGCTAGCTTGCACGTCCGATGGTCCAGTCTTGC"
NOISY = "A" * 20 + "G" + "A" * 9 + "CT" + "A" * 25 + "C"


@settings(derandomize=True, deadline=None, max_examples=40)
@given(tails=st.lists(st.text("AAAAAAACG", max_size=60).map(lambda bases: bases + "A" * 15), min_size=1, max_size=4))
def test_the_tail_is_the_end_that_scores_highest(prepare, tails):
    def naive(sequence):
        scores = [5 * sequence[len(sequence) - size :].count("A") - 4 * size for size in range(len(sequence) + 1)]
        return scores.index(max(scores))

    records = prepare("".join(f">r\n{BODY}{tail}\n" for tail in tails))
    assert records["polya_tail"] == [naive(BODY + tail) for tail in tails]


@pytest.mark.parametrize("tail", ["A" * 15, "A" * 3000, NOISY])
def test_a_tail_is_cut_and_its_length_given(prepare, tail):
    records = prepare(f">r\n{BODY}{tail}\n")
    assert (records["sequence"], records["length"], records["polya_tail"]) == ([BODY], [len(BODY)], [len(tail)])
    assert "Cut a poly(A) tail from 1 records" in records.notes


@pytest.mark.parametrize(("sequence", "kind"), [(BODY + "A" * 14, None), ("A" * 90, None), (BODY + "A" * 40, "circle")])
def test_a_short_run_a_record_of_as_and_a_circle_stay_whole(prepare, sequence, kind):
    records = prepare(f">r\n{sequence}\n", kind)
    assert (records["sequence"], records["polya_tail"]) == ([sequence], [None])


def test_a_reversed_record_has_its_tail_at_its_head(prepare):
    text = f">r\n{reverse_complement(BODY + NOISY)}\n"
    assert prepare(text, strand="both")["sequence"] == [reverse_complement(BODY)]
    assert prepare(text)["polya_tail"] == [None]


@pytest.mark.parametrize("tail", ["A", "A" * 30, NOISY])
def test_a_transcript_with_a_tail_keeps_its_exons(prepare, world, files, tail):
    tailed = fasta(replace(each, sequence=each.sequence + tail) for each in world.transcripts)
    expected = prepare(files["transcripts"], gtf=files["gtf"]).records
    records = prepare(tailed, gtf=files["gtf"]).records
    assert records.drop("polya_tail").equals(expected.drop("polya_tail"))
    assert set(records["polya_tail"]) == {len(tail)}
    circles = prepare(files["circexplorer2"], gtf=files["gtf"], transcript_fasta=tailed).records
    assert circles.equals(prepare(files["circexplorer2"], gtf=files["gtf"], fasta=files["genome"]).records)


@pytest.mark.parametrize("tail", [0, 30])
def test_the_genomes_own_as_are_no_tail(prepare, world, tail):
    gene = replace(world.transcripts[0], chrom="x", strand="+", exons=((0, len(BODY) + 20),), sequence=BODY + "A" * 20)
    joined = prepare(fasta([replace(gene, sequence=gene.sequence + "A" * tail)]), gtf=bed12([gene]))
    assert (joined["sequence"], joined["polya_tail"]) == ([gene.sequence], [tail or None])
    assert prepare(bed12([gene]), fasta=f">x\n{gene.sequence}CC\n")["sequence"] == [gene.sequence]
