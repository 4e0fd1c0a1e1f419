from dataclasses import replace

import pytest

import synthetic
from rnasift.core.errors import RnasiftError
from synthetic import bed6, bed12, dcc, find_circ

# Each writer, the name of its format, and whether that carries read counts.
CALLERS = [
    (synthetic.circexplorer2, "circexplorer2", True),
    (find_circ, "find_circ", True),
    (synthetic.ciri2, "ciri2", True),
    (dcc, "dcc", False),
    (synthetic.ciriquant, "ciriquant", True),
    (synthetic.ciriquant_bed, "ciriquant", False),
    (synthetic.nfcore_circrna, "nfcore_circrna", True),
    (synthetic.predcircrna, "predcircrna", False),
    (synthetic.find_circ_17, "find_circ", True),
    (synthetic.find_circ_20, "find_circ", True),
    (synthetic.circexplorer2_parse, "circexplorer2_parse", True),
    (synthetic.nfcore_unified, "circexplorer2_parse", True),
    (synthetic.nfcore_combined, "bed", False),
    (synthetic.circrna_finder, "circrna_finder", True),
    (synthetic.ptesfinder, "ptesfinder", True),
    (synthetic.uroborus, "uroborus", True),
    (synthetic.mapsplice, "mapsplice", True),
    (synthetic.nclscan, "nclscan", True),
    (synthetic.knife, "knife", True),
    (synthetic.knife_from_1, "knife", True),
    (synthetic.ciri_ids, "id_list", False),
    (synthetic.bed_ids, "id_list", False),
    (synthetic.browser_ids, "id_list", False),
    (synthetic.dcc_counts, "count_matrix", True),
]


@pytest.mark.parametrize("prefix", ["chr", ""])
@pytest.mark.parametrize(("write", "name", "has_reads"), CALLERS)
def test_a_circle_is_the_same_record_in_every_format(prepare, world, files, write, name, has_reads, prefix):
    references = {"fasta": files["genome"], "gtf": files["gtf"]}
    circles = [replace(circle, chrom=prefix + circle.chrom[3:]) for circle in world.circles]
    records = prepare(write(circles), **references)
    assert (records.info["format"], records.info["kind"]) == (name, "circle")
    assert set(records["strand"]) == {"+", "-"}
    assert records["sequence"] == [circle.sequence for circle in circles]
    assert records["reads"] == [circle.reads if has_reads else None for circle in circles]
    from_bed = prepare(files["circles"], "circle", **references).records
    assert records.records.drop("id", "reads").equals(from_bed.drop("id", "reads"))


def test_find_circ_may_have_18_columns_and_linear_junctions(prepare, world, files):
    text = find_circ(world.circles[:2], "LINEAR,PERFECT") + find_circ(world.circles[2:])
    records = prepare(text.replace("\tNA\t", "\t"), fasta=files["genome"])
    assert records["id"] == [circle.id for circle in world.circles[2:]]
    assert "Left out 2 junctions" in records.notes


@pytest.mark.parametrize(
    ("write", "other"),
    [
        (synthetic.find_circ_17, lambda line: line.replace("_circ_0", "_norm_0")),
        (synthetic.knife, lambda line: line.replace("|rev|", "|reg|")),
        (synthetic.mapsplice, lambda line: line.replace("~chr2", "~chr3")),
        (synthetic.mapsplice, lambda line: line.translate(str.maketrans("+-", "-+"))),
        (synthetic.nclscan, lambda line: line.replace("chr2", "chr3", 1)),
    ],
)
def test_linear_junctions_and_fusions_are_counted_and_left_out(prepare, world, files, write, other):
    *header, first, second = write(world.circles[:2]).splitlines(keepends=True)
    records = prepare("".join([*header, other(first), second]), fasta=files["genome"])
    assert records["start"] == [world.circles[1].start]
    assert "Left out 1 " in records.notes


@pytest.mark.parametrize("write", [synthetic.ciri2, dcc, synthetic.knife, synthetic.ptesfinder])
def test_a_table_is_known_without_its_header(prepare, world, files, write):
    records = prepare(write(world.circles).partition("\n")[2], fasta=files["genome"])
    assert records["start"] == [circle.start for circle in world.circles]


def test_ciri2_may_list_very_many_reads(prepare, world, files):
    text = synthetic.ciri2(world.circles).replace("r1,r2,", "read," * 1_000_000, 1)
    assert prepare(text, fasta=files["genome"])["end"] == [circle.end for circle in world.circles]


def test_the_same_coordinates_on_both_strands_stay_two_records(prepare, world, files):
    circle = world.circles[0]
    records = prepare(dcc([replace(circle, strand="+"), replace(circle, strand="-")]), fasta=files["genome"])
    assert records["id"] == [f"{circle.chrom}:{circle.start}-{circle.end}:{strand}" for strand in "+-"]
    assert records["sequence"][0] == synthetic.reverse_complement(records["sequence"][1])


def test_an_ambiguous_file_asks_for_its_format(prepare, world, files):
    text = "Chr\tStart\tEnd\tName\tScore\tStrand\n" + bed6(world.transcripts)
    with pytest.raises(RnasiftError, match="could be bed or dcc; say which with --format"):
        prepare(text, fasta=files["genome"])
    assert prepare(text, format="BED", fasta=files["genome"])["start"] == [each.start for each in world.transcripts]


def test_a_header_may_put_the_name_and_strand_in_other_columns(prepare, files):
    records = prepare("chrom,start,end,gene,Strand,ID\nchr2,100,200,ABC,-,x\n", fasta=files["genome"])
    assert (records["id"], records["strand"]) == (["x"], ["-"])


def test_an_unknown_format_is_refused(prepare, files):
    with pytest.raises(RnasiftError, match="there is no format 'psl'; choose from fasta, bed"):
        prepare(files["bed12"], format="psl")


def test_names_are_kept_or_made_from_coordinates(prepare, files):
    names = ["NA", "007", "same", "same", ".", "", "two words"]
    records = prepare("".join(f"chr2\t100\t200\t{name}\t0\t+\n" for name in names), fasta=files["genome"])
    assert records["id"] == ["NA", "007", "same", "same", "chr2:100-200:+", "chr2:100-200:+", "two"]


@pytest.mark.parametrize("columns", range(3, 15))
def test_bed_may_have_any_number_of_columns(prepare, world, files, columns):
    text = synthetic.lines(line.split("\t")[:columns] for line in bed12(world.transcripts).splitlines())
    records = prepare(text, fasta=files["genome"])
    assert set(records["status"]) == {"ok" if columns >= 6 else "no_strand"}
    assert set(records["evidence"]) == {"exons" if columns >= 12 else "span" if columns >= 6 else None}
    assert records["gene_name"][0] == ("G1" if columns >= 13 else None)
    assert records["biotype"][0] == ("protein_coding" if columns == 14 else None)


def test_extra_columns_are_not_taken_for_blocks_or_biotypes(prepare, world, files):
    counts = prepare("chr2\t100\t200\ta\t0\t+\t3\t0\t7\t1\t4\t0\n", fasta=files["genome"])
    assert (counts["status"], counts["evidence"]) == (["ok"], ["span"])
    assert prepare(bed12([replace(world.transcripts[0], biotype="cmpl")]), fasta=files["genome"])["biotype"] == [None]


@pytest.mark.parametrize(
    "blocks", ["3\t40,40\t0,60", "2\t70,40\t0,60", "2\t40,30\t0,60", "2\t40,x\t0,60", "2\t4040\t60"]
)
def test_broken_blocks_get_a_status(prepare, files, blocks):
    line = "chr2\t100\t200\ta\t0\t+\t100\t100\t0\t"
    assert prepare(f"{line}{blocks}\n{line}2\t40,40,\t0,60,\n", fasta=files["genome"])["status"] == ["bad_exons", "ok"]


def test_a_bed12_file_that_was_cut_short_is_refused(prepare, world, files):
    with pytest.raises(RnasiftError, match="line 3: this BED12 line has too few columns"):
        prepare(bed12(world.transcripts[:2]) + bed6(world.transcripts[2:3]), fasta=files["genome"])
