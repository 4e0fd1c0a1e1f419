from dataclasses import replace

import pytest

from synthetic import bed6, bed12, lines


@pytest.fixture(params=["genome", "annotation"])
def references(request, files):
    if request.param == "genome":
        return {"fasta": files["genome"]}
    return {"gtf": files["gtf"], "transcript_fasta": files["transcripts"]}


@pytest.mark.parametrize("strand", ["+", ".", None])
def test_circles_get_their_strands_from_the_references(prepare, world, references, strand):
    rows = [(c.chrom, c.start, c.end, *([".", 0, strand] if strand else [])) for c in world.circles]
    stranded = bed6(replace(circle, id=".") for circle in world.circles)
    assert prepare(lines(rows), **references).records.equals(prepare(stranded, **references).records)


def test_a_file_that_really_has_only_the_plus_strand_keeps_it(prepare, world, files):
    minus_gene = next(each for each in world.transcripts if each.strand == "-")
    antisense = replace(minus_gene, strand="+", exons=((minus_gene.start + 7, minus_gene.start + 99),))
    circles = [*(each for each in world.circles if each.strand == "+"), antisense]
    assert set(prepare(bed6(circles), fasta=files["genome"], gtf=files["gtf"])["strand"]) == {"+"}


def test_a_circle_without_splice_sites_takes_its_genes_strand_and_is_never_assumed_plus(prepare, world, files):
    gene = next(each for each in world.transcripts if each.strand == "-")
    odd = [replace(gene, exons=exons) for exons in [((gene.start + 7, gene.start + 99),), ((10, 110),)]]
    text = bed6(replace(each, strand="+") for each in [*odd, *world.circles])
    records = prepare(text, fasta=files["genome"], gtf=files["gtf"])
    assert (records["strand"][:2], records["status"][:2]) == (["-", None], ["ok", "no_strand"])


def test_a_spliced_transcript_gets_the_strand_of_its_introns(prepare, world, files):
    records = prepare(bed12(replace(each, strand=".") for each in world.transcripts), fasta=files["genome"])
    assert records["sequence"] == [each.sequence for each in world.transcripts]


def test_an_unstranded_single_exon_is_read_only_where_both_strands_are_searched(prepare, world, files):
    text = "chr2\t100\t200\ta\t0\t.\n"
    assert prepare(text, fasta=files["genome"])["status"] == ["no_strand"]
    records = prepare(text, fasta=files["genome"], strand="both").records
    assert records.select("status", "strand", "sequence").rows() == [("ok", None, world.genome["chr2"][100:200])]


def test_strands_that_are_wrong_half_of_the_time_are_ignored(prepare, world, references):
    records = prepare(bed6(replace(each, strand=strand) for each in world.circles for strand in "+-"), **references)
    assert records["strand"] == [each.strand for each in world.circles for _ in "+-"]
    assert "unstranded library" in records.notes
