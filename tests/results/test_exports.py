import random
import subprocess
from itertools import accumulate

import pytest

from rnasift.core.sequences import reverse_complement
from rnasift.results import sorter
from scored_tables import circle, host, ptrna, record, run_of, table, unscored, write_results


@pytest.fixture
def export(tmp_path):
    def run(*records):
        scored = table(*records)
        write_results([scored], run_of(scored), tmp_path)
        return lambda suffix: (tmp_path / f"s/s.{suffix}").read_text().splitlines()

    return run


def test_backsplices_count_exons_from_the_5_prime_end(export):
    lines = export(host("plus"), record("none"), host("minus", strand="-", circ_call=False))("backsplice.bed")
    assert [line.replace("\t", " ") for line in lines] == [
        "chr1 200 304 plus|1 610 + 200 304 0 2 3,4 0,100",
        "chr1 200 203 plus|2 200 + 200 203 0 1 3 0",
        "chr1 200 304 minus|1 610 - 200 304 0 2 3,4 0,100",
        "chr1 300 304 minus|2 200 - 300 304 0 1 4 0",
    ]


def test_predicted_circles_equal_what_bedtools_cuts_from_their_bed(export, tmp_path):
    draw = random.Random(0)
    genome = "".join(draw.choices("ACGT", k=2000))
    (tmp_path / "genome.fa").write_text("".join(f">chr{number}\n{genome}\n" for number in range(60)))
    hosts = []
    for number in range(60):
        count, strand = draw.randint(1, 12), draw.choice("+-")
        edges = list(accumulate(draw.randint(1, 60) for _ in range(2 * count)))
        spliced = "".join(genome[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        first, last = sorted(draw.choices(range(1, count + 1), k=2))
        place = {
            "chrom": f"chr{number}",
            "start": edges[0],
            "end": edges[-1],
            "exon_starts": edges[::2],
            "exon_ends": edges[1::2],
        }
        pairs = [{"first_exon": first, "last_exon": last, "probability": 0.5}]
        sequence = spliced if strand == "+" else reverse_complement(spliced)
        hosts.append(host(f"t{number}", **place, strand=strand, sequence=sequence, backsplices=pairs))
    fasta = export(*hosts)("circle_candidates.fa")
    command = "bedtools getfasta -split -s -fi genome.fa -bed s/s.circle_candidates.bed"
    cut = subprocess.check_output(command.split(), cwd=tmp_path, text=True).splitlines()
    assert len(fasta) == 120
    assert fasta[1::2] == cut[1::2]


def test_only_called_hosts_give_a_candidate(export):
    fasta = export(host("no", circ_call=False), host("yes"), host("short", backsplices=[]))("circle_candidates.fa")
    assert fasta == [
        ">yes|1 source=predicted evidence=exons circ_classifier=cp_pcg circ_score=0.95 circ_score_fpr=0.01",
        "CCCGGGG",
    ]


@pytest.mark.parametrize("part_bytes", [1, 10**6])
def test_candidates_go_by_rate_and_a_back_splice_comes_once(export, monkeypatch, part_bytes):
    monkeypatch.setattr(sorter, "_PART_BYTES", part_bytes)
    read = export(
        host("lncRNA", chrom="chr2", circ_classifier="cp_lncrna", cp_lncrna=0.96, cp_lncrna_fpr=0.04),
        host("isoform", cp_pcg=0.8, cp_pcg_fpr=0.02),
        host("coding", cp_pcg=0.9, cp_pcg_fpr=0.003),
    )
    assert [line.split()[3] for line in read("circle_candidates.bed")] == ["coding|1", "lncRNA|1"]


def test_input_circles_are_ranked_by_the_score_that_fits(export):
    read = export(
        circle("low", cp_pcg=0.1, cp_lncrna=0.99),
        circle("unknown", circ_classifier=None, cp_lncrna=0.99),
        circle("high", cp_pcg=0.0, cp_lncrna=0.9, circ_classifier="cp_lncrna"),
        circle("span", cp_pcg=0.5, exon_starts=None, exon_ends=None),
        circle("pasted", cp_pcg=0.4, chrom=None, start=None, end=None, exon_starts=None, exon_ends=None),
        unscored("short", kind="circle"),
    )
    names = [line.split()[0] for line in read("circle_candidates.fa")[::2]]
    assert names == [">high", ">span", ">pasted", ">unknown", ">low"]
    bed = [line.split("\t") for line in read("circle_candidates.bed")]
    assert [fields[3] for fields in bed] == ["high", "span", "unknown", "low"]
    assert bed[1][9:] == ["1", "104", "0"]


def test_a_ptrna_called_on_the_reverse_strand_is_turned_round(export):
    place = {"chrom": "chr2", "start": 10, "end": 24, "strand": "+"}
    read = export(ptrna("a"), record("b"), ptrna("c", ptrna_strand="reverse", sequence="AACGN", **place))
    assert read("ptrna.fa") == [
        ">a ptrna_class=snoRNA ptrna=0.99 ptrna_fpr=0.00002 ptrna_strand=forward",
        "GGGGAAAACCCCTT",
        ">c ptrna_class=snoRNA ptrna=0.99 ptrna_fpr=0.00002 ptrna_strand=reverse",
        "NCGTT",
    ]
    assert read("ptrna.bed") == ["chr2\t10\t24\tc\t990\t-\t10\t24\t0\t1\t14\t0"]
