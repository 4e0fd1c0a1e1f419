from dataclasses import replace

import pytest

from rnasift.core.errors import RnasiftError
from synthetic import bed6, bed12, fasta, gtf, lines, nfcore_fasta

ASKS = "--kind circle or --kind linear"


@pytest.fixture(params=["genome", "annotation", "both"])
def references(request, files):
    genome, annotation = {"fasta": files["genome"]}, {"gtf": files["gtf"], "transcript_fasta": files["transcripts"]}
    return {"genome": genome, "annotation": annotation, "both": genome | annotation}[request.param]


@pytest.mark.parametrize("write", [bed6, bed12, gtf])
def test_splice_sites_tell_circles_from_transcripts_whatever_their_names(prepare, world, references, write):
    circles = prepare(write(world.circles), **references)
    assert circles.records.equals(prepare(write(world.circles), "circle", **references).records)
    assert circles.info["kind"] == "circle"
    assert set(prepare(write(world.transcripts), **references)["kind"]) == {"linear"}


def test_one_circle_is_enough(prepare, world, references):
    assert prepare(bed6(world.circles[:1]), **references)["kind"] == ["circle"]


def test_a_file_of_both_kinds_asks(prepare, world, references):
    with pytest.raises(RnasiftError, match=f"of \\d+ intervals checked .* split the file, or say .*{ASKS}"):
        prepare(bed6([*world.transcripts, *world.circles[:10]]), **references)


def test_circles_that_are_off_by_one_are_refused_and_not_taken_for_transcripts(prepare, world, references):
    with pytest.raises(RnasiftError, match="starts are one too high"):
        prepare(lines((c.chrom, c.start + 1, c.end) for c in world.circles), **references)


def test_names_of_circles_that_the_references_contradict_ask(prepare, world, references):
    with pytest.raises(
        RnasiftError, match=f"'hsa_circ_1' names a circle, but (only [0-2] of .* assembly|.* introns).*{ASKS}"
    ):
        prepare(bed6(replace(each, id="hsa_circ_1") for each in world.transcripts), **references)


def test_introns_between_what_look_like_splice_sites_are_not_circles(prepare):
    genome = f">x\n{'CCAG' + 'GT' + 'C' * 40 + 'AG' + 'GTCC'}{'CCCC' + 'GT' + 'C' * 40 + 'AG' + 'CCCC'}\n"
    flanked, plain = "x\t4\t48\ta\t0\t+\n", "x\t56\t100\tb\t0\t+\n"
    assert prepare(flanked + plain, fasta=genome)["kind"] == ["linear", "linear"]
    with pytest.raises(RnasiftError, match=f"as well as they fit a transcript or an intron; .*{ASKS}"):
        prepare(flanked, fasta=genome)


def test_nfcores_fasta_gives_the_records_of_its_bed(prepare, world, references):
    columns = ("kind", "chrom", "start", "end", "strand", "sequence", "evidence", "host_sequence", "biotype")
    records = prepare(nfcore_fasta(world.circles), **references).records
    expected = prepare(bed6(world.circles), **references).records
    same = records["sequence"] == expected["sequence"]  # without an annotation, BED gives spans
    assert records.filter(same).select(columns).equals(expected.filter(same).select(columns))
    assert same.all() if "gtf" in references else same.any()
    assert records["sequence"].to_list() == [circle.sequence for circle in world.circles]


def test_nfcores_fasta_is_circles_without_any_reference(prepare, world):
    records = prepare(nfcore_fasta(world.circles))
    assert set(records["kind"]) == {"circle"}
    assert records["evidence"] == ["sequence" if len(each.exons) > 1 else "span" for each in world.circles]


def test_a_circle_cut_with_its_introns_is_a_span_and_one_of_other_bases_gets_no_place(prepare, world, files):
    circle = next(each for each in world.circles if len(each.exons) > 1)
    unspliced = replace(circle, sequence=world.spliced(circle.chrom, circle.strand, [(circle.start, circle.end)]))
    other = replace(circle, sequence=circle.sequence[::-1])
    records = prepare(nfcore_fasta([unspliced, other]), fasta=files["genome"], gtf=files["gtf"])
    assert (records["evidence"], records["start"]) == (["span", "sequence"], [circle.start, None])


@pytest.mark.parametrize("is_spliced", [True, False])
def test_circles_cut_without_their_strands_are_turned(prepare, world, files, is_spliced):
    def cut(strand_of):
        exons = [c.exons if is_spliced else [(c.start, c.end)] for c in world.circles]
        return [world.spliced(c.chrom, strand_of(c), each) for c, each in zip(world.circles, exons, strict=True)]

    forward = zip(world.circles, cut(lambda _: "+"), strict=True)
    text = "".join(f">{c.chrom}:{c.start}-{c.end}\n{bases}\n" for c, bases in forward)
    records = prepare(text, fasta=files["genome"], gtf=files["gtf"])
    assert records["strand"] == [circle.strand for circle in world.circles]
    assert records["sequence"] == cut(lambda circle: circle.strand)


def test_a_circle_with_a_variant_keeps_its_place_and_its_own_bases(prepare, world, files):
    circle = next(each for each in world.circles if len(each.exons) > 1)
    varied = replace(circle, sequence=circle.sequence[:40] + circle.sequence[41:])
    records = prepare(nfcore_fasta([varied]), fasta=files["genome"], gtf=files["gtf"])
    assert (records["start"], records["sequence"]) == ([circle.start], [varied.sequence])


def test_a_circles_usual_name_asks(prepare, world):
    with pytest.raises(RnasiftError, match=f"'circASXL1' names a circle.*{ASKS}"):
        prepare(fasta([replace(world.circles[0], id="circASXL1")]))


def test_a_position_from_a_genome_browser_is_a_circle(prepare, world, files):
    circle = max(world.circles, key=lambda each: each.start)
    records = prepare(f"{circle.chrom}:{circle.start + 1:,}-{circle.end:,}\n", fasta=files["genome"])
    assert (records["kind"], records["start"], records["end"]) == (["circle"], [circle.start], [circle.end])


@pytest.mark.parametrize("first_base", [0, 1])
def test_transcripts_listed_by_position_ask_and_are_then_numbered_by_the_annotation(prepare, world, files, first_base):
    text = "".join(f"{each.chrom}:{each.start + first_base}-{each.end}\n" for each in world.transcripts)
    references = {"fasta": files["genome"], "gtf": files["gtf"]}
    with pytest.raises(RnasiftError, match=f"are transcripts or introns; .*{ASKS}"):
        prepare(text, **references)
    assert prepare(text, "linear", **references)["start"] == [each.start for each in world.transcripts]


def test_sequences_that_end_as_exons_do_ask_whatever_their_names(prepare, world):
    ending = [replace(each, sequence=each.sequence + "CAG" * (at % 2)) for at, each in enumerate(world.circles)]
    with pytest.raises(RnasiftError, match=f"of \\d+ sequences end as an exon does.*{ASKS}"):
        prepare(fasta(ending))
    assert set(prepare(fasta(ending), species=None)["kind"]) == {"linear"}


def test_a_few_sequences_named_by_positions_ask_unless_the_genome_tells(prepare, world, files):
    def cut(features):
        return "".join(f">{f.chrom}:{f.start}-{f.end}({f.strand})\n{f.sequence}\n" for f in features[:8])

    with pytest.raises(RnasiftError, match=f"is a position.*{ASKS}"):
        prepare(cut(world.circles))
    assert set(prepare(cut(world.circles), fasta=files["genome"])["kind"]) == {"circle"}
    assert set(prepare(cut(world.transcripts), fasta=files["genome"])["kind"]) == {"linear"}
