from dataclasses import replace

import polars as pl
import pytest

from rnasift.core.errors import RnasiftError
from rnasift.inputs.index import indexed
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.samples import read_samples
from synthetic import lines

# Each layout's leading headings, and a circle's fields under them.
LAYOUTS = {
    "ciri3": (["circRNA_ID"], lambda c: [f"{c.chrom}:{c.start + 1}|{c.end}"]),
    "nf-core": (["tx", "gene_id"], lambda c: [f"{c.chrom}:{c.start}-{c.end}:{c.strand}", c.gene]),
    "r row names": ([], lambda c: [f"{c.chrom}_{c.start}_{c.end}"]),
    "dcc": (["Chr", "Start", "End"], lambda c: [c.chrom, c.start + 1, c.end]),
    "dcc with strands": (["Chr", "Start", "End", "Strand"], lambda c: [c.chrom, c.start + 1, c.end, c.strand]),
    "dcc's headings on BED": (["Chr", "Start", "End"], lambda c: [c.chrom, c.start, c.end]),
    "bed": (["#chr", "start", "stop", "strand"], lambda c: [c.chrom, c.start, c.end, c.strand]),
}


def matrix(circles, layout="ciri3", samples=("Case 1", "2")):
    """The second sample lacks every other circle."""
    headings, place = LAYOUTS[layout]
    return lines([[*headings, *samples], *([*place(c), c.reads, at % 2 * 7] for at, c in enumerate(circles))])


@pytest.fixture
def read(files, tmp_path):
    def read(path, kind=None):
        references = {"fasta": files["genome"], "gtf": files["gtf"]}
        preparation = Preparation(read_samples(path, kind), Reading())
        return pl.concat(preparation.batches(indexed(references, "human", tmp_path))), preparation.samples

    return read


@pytest.mark.parametrize("separator", "\t,")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_column_is_a_sample_of_the_circles_that_it_has_reads_for(read, save, world, layout, separator):
    records, samples = read(save(matrix(world.circles, layout).replace("\t", separator)))
    assert records.select("sample", "start", "end", "strand", "sequence", "reads").rows() == [
        *(("Case_1", c.start, c.end, c.strand, c.sequence, c.reads) for c in world.circles),
        *(("2", c.start, c.end, c.strand, c.sequence, 7) for c in world.circles[1::2]),
    ]
    assert [(info["name"], info["kind"], info["records"]) for info in samples] == [
        ("Case_1", "circle", 32),
        ("2", "circle", 16),
    ]


def test_in_a_sheet_the_files_name_leads_its_columns(read, save, world):
    path = str(save(matrix(world.circles))).replace('"', '""')
    _, samples = read(save(f'sample,file\nciri,"{path}"\ndcc,"{path}"\n'))
    assert [info["name"] for info in samples] == ["ciri.Case_1", "ciri.2", "dcc.Case_1", "dcc.2"]


def test_a_column_without_reads_is_an_empty_sample_and_a_row_without_any_is_counted(read, save, world):
    text = matrix(world.circles[:3]).replace("\t7\n", "\tNA\n").replace(f"\t{world.circles[0].reads}\t", "\t0\t", 1)
    _, samples = read(save(text))
    assert [info["records"] for info in samples] == [2, 0]
    assert "Left out 1 rows that have no reads" in " ".join(samples[0]["notes"])


@pytest.mark.parametrize(
    ("samples", "damage", "message"),
    [(("a", "A"), "7", "two samples would be named 'A'"), (("a", "b"), "many", "line 3: a count is not a number")],
)
def test_a_broken_matrix_is_refused(read, save, world, samples, damage, message):
    with pytest.raises(RnasiftError, match=message):
        read(save(matrix(world.circles, samples=samples).replace("\t7\n", f"\t{damage}\n", 1)))


@pytest.mark.parametrize("headings", [("baseMean", "log2FoldChange"), ("spliced_length", "n_exons")])
def test_other_numbers_are_not_taken_for_samples(read, save, world, headings):
    records, (sample,) = read(save(matrix(world.circles, samples=headings)))
    assert (sample["format"], records.height, records["reads"].count()) == ("id_list", 32, 0)
    assert "--format count_matrix" in " ".join(sample["notes"])


@pytest.mark.parametrize("name", ["end_stage", "type_2", "exon_KO", "start_0h", "ID_7", "P"])
def test_a_sample_may_be_named_with_a_word_that_describes_circles(read, save, world, name):
    assert [info["name"] for info in read(save(matrix(world.circles, samples=("a", name))))[1]] == ["a", name]


@pytest.mark.parametrize("name", ["width", "length_nt", "exonCount", "EntrezID", "Total", "FSJ"])
def test_a_column_that_describes_circles_is_named_and_left_out(read, save, world, name):
    text = matrix(world.circles, samples="ab").replace("\n", "\t9\n").replace("\t9\n", f"\t{name}\n", 1)
    _, samples = read(save(text))
    assert [info["name"] for info in samples] == ["a", "b"]
    assert f"not taken for samples: {name}." in " ".join(samples[0]["notes"])


def test_a_table_with_negative_numbers_is_no_matrix(read, save, world):
    assert read(save(matrix(world.circles).replace("\t7\n", "\t-0.2\n")))[1][0]["format"] == "id_list"


def test_a_table_with_a_row_for_each_sample_is_refused(read, save, world):
    rows = [(f"{c.chrom}:{c.start + 1}|{c.end}", name, 3) for c in world.circles for name in ("liver", "brain")]
    with pytest.raises(RnasiftError, match="its rows name their samples"):
        read(save(lines([("circRNA_ID", "sample", "count"), *rows])))


def test_a_matrix_of_transcripts_is_numbered_by_the_annotation(read, save, world):
    records, _ = read(save(matrix([replace(t, reads=1) for t in world.transcripts], "dcc with strands")), "linear")
    assert records.filter(sample="Case_1")["start"].to_list() == [each.start for each in world.transcripts]


def test_a_table_of_transcripts_with_counts_asks_and_then_keeps_every_row(read, save, world):
    rows = [(t.chrom, t.start, t.end, t.id, at % 3, t.strand) for at, t in enumerate(world.transcripts)]
    path = save(lines([("chrom", "start", "end", "name", "liver", "strand"), *rows]))
    with pytest.raises(RnasiftError, match="--kind circle or --kind linear"):
        read(path)
    assert read(path, "linear")[0]["id"].to_list() == [t.id for t in world.transcripts]


def test_a_separator_at_the_end_of_each_line_adds_no_sample(read, save, world):
    assert len(read(save(matrix(world.circles).replace("\n", "\t\n")))[1]) == 2


def test_a_broken_first_row_is_not_taken_for_the_header(read, save, world):
    with pytest.raises(RnasiftError, match="line 2"):
        read(save(matrix(world.circles, samples="ab").replace("\nchr2:", "\n?", 1)))
