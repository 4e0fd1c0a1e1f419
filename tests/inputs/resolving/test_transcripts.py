import random
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.inputs.references.annotation import Index
from rnasift.inputs.resolving import strands
from synthetic import Feature, bed6, bed12, fasta, gtf

A, B, C, D, E = ((start, start + 50) for start in range(100, 600, 100))


def feature(name, *exons, strand="+", gene="G", biotype="protein_coding"):
    return Feature(name, "chr2", strand, exons, gene, biotype, "")


@pytest.fixture(scope="module")
def resolve(prepare, files):
    return lambda text, transcripts, kind="circle": prepare(text, kind, fasta=files["genome"], gtf=bed12(transcripts))


exon_chains = st.lists(st.sampled_from([A, B, C, D, E]), min_size=1, unique=True).map(sorted)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(chains=st.lists(st.tuples(exon_chains, st.sampled_from("+-")), min_size=1, max_size=3))
def test_resolution_equals_a_naive_search(prepare, world, chains):
    transcripts = [feature(f"t{at}", *exons, strand=strand) for at, (exons, strand) in enumerate(chains)]
    transcripts = [replace(each, sequence=world.spliced("chr2", each.strand, each.exons)) for each in transcripts]
    places = [(first[0], last[1]) for first in (A, B, C, D, E) for last in (A, B, C, D, E) if first <= last]
    circles = [feature("c", place, strand=strand) for place in places for strand in "+-"]
    with patch.object(strands, "_guessed", return_value=None):  # both strands are meant
        records = prepare(bed6(circles), "circle", gtf=bed12(transcripts), transcript_fasta=fasta(transcripts)).records
    for circle, record in zip(circles, records.iter_rows(named=True), strict=True):
        hosts = [
            each
            for each in transcripts
            if each.strand == circle.strand
            and circle.start in dict(each.exons)
            and circle.end in dict(each.exons).values()
        ]
        assert record["tied_transcripts"] == (len(hosts) or None)
        if hosts:
            host = min(hosts, key=lambda t: (t.start == circle.start or t.end == circle.end, -len(t.sequence), t.id))
            exons = [exon for exon in host.exons if circle.start <= exon[0] < circle.end]
            assert (record["transcript_id"], record["host_sequence"]) == (host.id, host.sequence)
            assert record["sequence"] == world.spliced("chr2", circle.strand, exons)


def test_a_circles_own_blocks_choose_its_host_and_win_over_it(resolve, world):
    records = resolve(
        bed12([feature("skips", B, D), feature("novel", B, (260, 290), D)]),
        [feature("long", A, B, C, D, E), feature("skipping", A, B, D, E)],
    )
    assert (records["transcript_id"], records["tied_transcripts"]) == (["skipping", "long"], [1, 2])
    assert records["evidence"] == ["exons", "exons"]
    assert records["sequence"][1] == world.spliced("chr2", "+", [B, (260, 290), D])


def test_what_lies_in_an_intron_or_off_a_boundary_is_not_given_its_hosts_exons(resolve, world):
    host = [feature("host", A, B, C, D)]
    inside = [feature("snoRNA", (155, 195)), feature("one_end", (200, 340))]
    spans = resolve(bed6(inside), host, "linear")
    assert spans["sequence"] == [world.genome["chr2"][155:195], world.genome["chr2"][200:340]]
    assert (spans["evidence"], spans["transcript_id"]) == (["span", "span"], [None, None])
    lariat = resolve(bed12([feature("ciRNA", (150, 195))]), host)
    assert (lariat["evidence"], lariat["length"], lariat["host_sequence"]) == (["sequence"], [45], [None])


def test_ends_on_two_different_transcripts_do_not_resolve(resolve):
    records = resolve(bed6([feature("c", (B[0], D[1]))]), [feature("left", A, B, C), feature("right", C, D, E)])
    assert (records["evidence"], records["gene_name"]) == (["span"], ["G"])


def test_an_unknown_strand_is_taken_from_the_annotation_only_where_one_fits(resolve):
    transcripts = [feature("minus", A, B, C, strand="-"), feature("plus", C, D)]
    records = resolve(bed6(feature("c", exon, strand=".") for exon in (B, C, E)), transcripts)
    assert (records["strand"], records["status"]) == (["-", None, None], ["ok", "no_strand", "no_strand"])


def test_a_linear_interval_prefers_its_namesake_and_then_a_whole_transcript(resolve):
    transcripts = [feature("long", A, B, C, D, E), feature("whole", B, C, D), feature("skipping", B, D)]
    records = resolve(bed6(feature(name, (B[0], D[1])) for name in ("skipping", "x")), transcripts, "linear")
    assert (records["transcript_id"], records["tied_transcripts"]) == (["skipping", "whole"], [1, 2])


def test_an_assembled_transcript_takes_the_biotype_of_the_gene_that_shares_its_splice_sites(prepare, files):
    annotation = [
        feature("t1", A, B, gene="NEAR"),
        feature("t2", B, C, D, gene="BEST", biotype="lincRNA"),
        feature("t3", B, C, D, E, gene="OPPOSITE", strand="-"),
    ]
    assembled = [feature("STRG.1.1", (190, 250), C, (400, 470), gene="STRG.1"), feature("STRG.2.1", (700, 800))]
    text = gtf(assembled).replace("gene_name", "a").replace("gene_type", "b")
    records = prepare(text, fasta=files["genome"], gtf=bed12(annotation)).records
    assert records.select("gene_id", "gene_name", "biotype", "biotype_source", "transcript_id").rows() == [
        ("STRG.1", "BEST", "lncRNA", "annotation", None),
        ("G", None, None, None, None),
    ]


@pytest.mark.parametrize("annotation", ["gtf", "gff3", "bed12"])
def test_fasta_joined_to_an_annotation_equals_the_annotation_cut_from_the_genome(prepare, files, annotation):
    joined = prepare(files["transcripts"], gtf=files[annotation])
    assert joined.records.equals(prepare(files["bed12"], fasta=files["genome"], gtf=files[annotation]).records)
    assert "37 of 37 ids name an annotated transcript" in joined.notes


def test_fasta_is_joined_on_the_transcript_in_its_header_and_gets_exons_only_at_the_same_length(prepare):
    annotation = [feature("ENST01.1", A, B), feature("ENST02.1", A, B, biotype="lncRNA"), feature("MSTRG.1.1", A, B)]
    ids = ["ENST01.3|ENSG9.1|-|-|N-201|N|100|snoRNA|", "ENST02.1", "MSTRG.1.2"]
    text = "".join(f">{name}\n{'C' * size}\n" for name, size in zip(ids, (100, 120, 100), strict=True))
    records = prepare(text, gtf=bed12(annotation))
    assert records.records.select("id", "evidence", "transcript_id", "biotype").rows() == [
        (ids[0], "exons", "ENST01.1", "protein_coding"),
        (ids[1], "sequence", None, "lncRNA"),
        (ids[2], "sequence", None, None),
    ]
    assert "2 of 3 ids name an annotated transcript, and 1 were given its exons" in records.notes
    assert "1 differ in length" in records.notes


def test_a_transcript_cut_with_its_introns_is_a_span(prepare, files):
    spans = [line.split("\t")[:6] for line in files["bed12"].read_text().splitlines()]
    expected = prepare("".join("\t".join(row) + "\n" for row in spans), fasta=files["genome"]).records
    text = "".join(f">{name}\n{sequence}\n" for name, sequence in expected.select("id", "sequence").rows())
    joined = prepare(text, gtf=files["gtf"])
    spliced = prepare(files["transcripts"], gtf=files["gtf"]).records["exon_starts"].list.len() > 1
    columns = ("id", "evidence", "chrom", "start", "end", "strand", "exon_starts")
    assert joined.records.filter(spliced).select(columns).equals(expected.filter(spliced).select(columns))
    assert f"{spliced.sum()} are as long as their transcripts with the introns" in joined.notes


def test_ties_do_not_depend_on_the_order_of_the_annotations_lines(resolve):
    twins = [
        *(feature("same", A, B, C, gene=gene) for gene in ("X", "Y")),
        *(feature(name, D, (520, 600), gene=name) for name in ("P", "Q")),
    ]
    text = bed6([feature("on_exons", B), feature("one_end", (D[0], 480))])
    assert resolve(text, twins).records.equals(resolve(text, twins[::-1]).records)


@pytest.mark.parametrize("own_ends", [False, True])
def test_isoforms_are_not_each_compared_with_every_other(prepare, monkeypatch, own_ends):
    rng, inner = random.Random(0), [(start, start + 20) for start in range(200, 1400, 40)]
    isoforms = [feature(f"t{at}", A, *sorted(rng.sample(inner, 15)), (1500, 1600 + at * own_ends)) for at in range(300)]
    compared, find = [], Index.find
    monkeypatch.setattr(Index, "find", lambda *arguments: compared.append(len((found := find(*arguments))[0])) or found)
    sequences = fasta(replace(each, sequence="C" * sum(b - a for a, b in each.exons)) for each in isoforms)
    records = prepare(bed12(isoforms), "linear", gtf=bed12(isoforms), transcript_fasta=sequences)
    assert records["transcript_id"] == [each.id for each in isoforms]
    assert len(isoforms) <= sum(compared) <= 5 * len(isoforms)
