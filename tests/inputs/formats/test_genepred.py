from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.core.errors import RnasiftError
from rnasift.inputs.references.annotation import read_transcripts
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table
from synthetic import lines

# The columns before and after the ten that all layouts share.
LAYOUTS = {
    "plain": lambda gene: ((), ()),
    "plain with bin": lambda gene: ((585,), ()),
    "knownGene": lambda gene: ((), ("P12345", "uc001aaa.3")),
    "knownGene without a protein": lambda gene: ((), ("", "uc001aaa.3")),
    "extended": lambda gene: ((), (0, gene, "cmpl", "cmpl", "0,")),
    "extended with bin": lambda gene: ((585,), (0, gene, "cmpl", "cmpl", "0,")),
    "refFlat": lambda gene: ((gene,), ()),
}


def row(name, exons, cds=None, gene="G", layout="refFlat", chrom="chr2", strand="+"):
    before, after = LAYOUTS[layout](gene)
    start, end = exons[0][0], exons[-1][1]
    lists = ("".join(f"{position}," for position in side) for side in zip(*exons, strict=True))
    return (*before, name, chrom, strand, start, end, *(cds or (end, end)), len(exons), *lists, *after)


def table_of(transcripts, layout):
    return lines(row(each.id, each.exons, None, each.gene, layout, each.chrom, each.strand) for each in transcripts)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_its_transcripts_and_any_genes(prepare, world, files, layout):
    records = prepare(table_of(world.transcripts, layout), fasta=files["genome"])
    has_genes = layout.startswith(("extended", "refFlat"))
    assert records.info["format"] == "genepred"
    assert records.records.select("id", "sequence", "gene_name").rows() == [
        (each.id, each.sequence, each.gene if has_genes else None) for each in world.transcripts
    ]


def test_it_serves_as_the_annotation(prepare, world, files):
    annotation = "#bin\tname\tchrom\n" + table_of(world.transcripts, "extended with bin")
    records = prepare(files["circles"], "circle", fasta=files["genome"], gtf=annotation).records
    assert records.select("sequence", "gene_name").rows() == [(each.sequence, each.gene) for each in world.circles]


@pytest.mark.parametrize(
    ("layout", "biotypes"),
    [("refFlat", ["protein_coding", "protein_coding", None]), ("plain", [None, "protein_coding", None])],
)
def test_a_cds_makes_its_whole_gene_coding_and_the_lack_of_one_says_nothing(prepare, files, layout, biotypes):
    exons = [(100, 200)]
    rows = [row("a", exons, None, "A", layout), row("b", exons, (110, 170), "A", layout)]
    text = lines([*rows, row("c", exons, None, "C", layout)])
    assert prepare(text, fasta=files["genome"])["biotype"] == biotypes


def test_a_cds_that_only_repeats_the_ends_on_every_line_says_nothing(prepare, files):
    assert prepare(lines([row("a", [(100, 200)], (100, 200))]), fasta=files["genome"])["biotype"] == [None]


@pytest.mark.parametrize("exons", ["2\t100,\t200,", "2\t100,x,\t150,200,", "2\t100,140,\t150,200,", "1\t100,\t190,"])
def test_broken_exons_get_a_status(prepare, files, exons):
    line = "a\tchr2\t+\t100\t200\t200\t200\t"
    assert prepare(f"{line}1\t100,\t200,\n{line}{exons}\n", fasta=files["genome"])["status"] == ["ok", "bad_exons"]


def test_a_file_that_was_cut_short_is_refused(prepare, files):
    whole = row("a", [(100, 200)])
    with pytest.raises(RnasiftError, match="line 2: this genePred line has too few columns"):
        prepare(lines([whole, whole[:-1]]), fasta=files["genome"])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    steps=st.lists(st.tuples(st.integers(1, 10**6), st.integers(1, 10**4)), min_size=1, max_size=6),
    layout=st.sampled_from(list(LAYOUTS)),
    chrom=st.sampled_from(["1", "chrX"]),
    last_comma=st.sampled_from([",", ""]),
)
def test_exons_are_read_as_they_were_written(save, steps, layout, chrom, last_comma):
    positions = list(accumulate(step for pair in steps for step in pair))
    starts, ends = positions[::2], positions[1::2]
    text = lines([row("t", list(zip(starts, ends, strict=True)), layout=layout, chrom=chrom)])
    text = text.replace(",\t", f"{last_comma}\t").replace(",\n", f"{last_comma}\n")
    transcripts = read_transcripts(Table(Source.at(save(text))))
    assert transcripts.select("chrom", "exon_starts", "exon_ends").rows() == [(chrom, starts, ends)]
