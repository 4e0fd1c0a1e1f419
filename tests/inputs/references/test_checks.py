from dataclasses import replace

import pytest

from rnasift.core.errors import RnasiftError
from synthetic import bed6, bed12, gff3, gtf, make_world, wrap


def shifted(features, start=0, end=0):
    return [replace(each, exons=tuple((a + start, b + end) for a, b in each.exons)) for each in features]


@pytest.fixture(params=["genome", "annotation"])
def references(request, files):
    if request.param == "genome":
        return {"fasta": files["genome"]}
    return {"gtf": files["gtf"], "transcript_fasta": files["transcripts"]}


@pytest.fixture(scope="module")
def other_assembly(tmp_path_factory):
    return make_world(seed=1, genes_per_contig=16).write(tmp_path_factory.mktemp("other"))


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [(1, 0, "starts are one too high"), (-1, 0, "starts are one too low"), (-1, -1, "starts and ends are one too low")],
)
def test_an_off_by_one_file_is_refused_with_the_cause(prepare, world, references, start, end, cause):
    with pytest.raises(RnasiftError, match=f"0 of 32 .* 32 more would with one change: its {cause}"):
        prepare(bed6(shifted(world.circles, start, end)), "circle", **references)


def test_reversed_strands_are_refused_with_the_cause(prepare, world, references):
    circles = [replace(each, strand="+" if each.strand == "-" else "-") for each in world.circles]
    with pytest.raises(RnasiftError, match="strands are reversed"):
        prepare(bed6(circles), "circle", **references)


def test_a_file_that_mixes_conventions_gets_a_warning(prepare, world, references):
    text = bed6([*world.circles[:20], *shifted(world.circles[20:], 1)])
    assert "12 more would with one change: perhaps some starts" in prepare(text, "circle", **references).notes


def test_the_share_of_canonical_flanks_is_reported(prepare, files):
    notes = prepare(files["circles"], "circle", fasta=files["genome"]).notes
    assert "100% of 32 splice junctions checked have AG/GT flanks" in notes


def test_an_off_by_one_annotation_is_refused(prepare, world, files):
    with pytest.raises(RnasiftError, match=r"gtf\.txt: .*starts are one too low"):
        prepare(files["circexplorer2"], fasta=files["genome"], gtf=gtf(shifted(world.transcripts, -1)))


@pytest.mark.parametrize("sample", ["bed12", "circexplorer2"])
def test_splice_sites_show_a_wrong_assembly(prepare, files, other_assembly, sample):
    with pytest.raises(RnasiftError, match=r"only \d+% of .* AG/GT flanks in genome.fa, .* different assemblies"):
        prepare(files[sample], fasta=other_assembly["genome"])


def test_an_annotation_alone_shows_a_wrong_assembly(prepare, files, other_assembly):
    with pytest.raises(RnasiftError, match=r"only 0% of its circles lie on .* different assemblies"):
        prepare(files["circles"], "circle", gtf=other_assembly["gtf"], transcript_fasta=other_assembly["transcripts"])


def test_an_interval_past_a_contigs_end_shows_a_wrong_assembly(prepare, files):
    with pytest.raises(RnasiftError, match=r"ends at chr2:900,100, past .* different assemblies"):
        prepare("chr2\t100\t200\ta\t0\t+\nchr2\t900000\t900100\tb\t0\t+\n", fasta=files["genome"])


def test_stated_lengths_show_a_wrong_assembly(prepare, world, files):
    annotation = gff3(world.transcripts).replace("\n", "\n##sequence-region 2 1 243199373\n", 1)
    with pytest.raises(RnasiftError, match=r"gtf\.txt: 2 has 243,199,373 bases here but .* in genome.fa"):
        prepare(files["bed12"], fasta=files["genome"], gtf=annotation)


def test_a_chr_prefix_is_mapped_between_any_two_files_and_that_is_said(prepare, world, files):
    bare = bed12(replace(each, chrom=each.chrom[3:]) for each in world.transcripts)
    records = prepare(bare, fasta=files["genome"], gtf=bare)
    assert records.records.equals(prepare(files["bed12"], fasta=files["genome"], gtf=files["bed12"]).records)
    assert records.notes.count("mapped to those of genome.fa, such as 2 to chr2") == 2


def test_an_ambiguous_contig_name_is_not_mapped(prepare):
    genome = "".join(f">{name}\n{'A' * 40}\n" for name in ("chrx", "x", "chrM"))
    assert prepare("X\t0\t40\ta\t0\t+\nMT\t0\t40\tb\t0\t+\n", fasta=genome)["status"] == ["unknown_contig", "ok"]


def test_contigs_that_match_nothing_are_refused_with_examples(prepare, references):
    with pytest.raises(RnasiftError, match=r"none of its contig names \(scaffold_1\) is in .* \(chr2, chr3, chr20\)"):
        prepare("scaffold_1\t100\t200\ta\t0\t+\n", **references)


def test_a_genome_that_is_not_human_asks_for_its_species(prepare):
    sample, genome = "chr1\t0\t40\ta\t0\t+\n", f">chr1\n{wrap('ACGT' * 50)}"
    with pytest.raises(RnasiftError, match=r"chr1 has 200 bases, as in no human assembly; .* --species"):
        prepare(sample, fasta=genome)
    assert prepare(sample, species="mouse", fasta=genome)["status"] == ["ok"]


def test_an_unfiltered_callers_file_with_few_true_junctions_is_not_taken_for_another_assembly(prepare, world, files):
    noise = [each for step in range(3, 9) for each in shifted(world.circles, step, 2 * step)]
    assert "Only 14% of" in prepare(bed6([*world.circles, *noise]), "circle", fasta=files["genome"]).notes
