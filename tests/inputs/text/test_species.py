import pytest

from rnasift.core.errors import RnasiftError

BASES = "ACGT" * 20


@pytest.mark.parametrize(
    ("header", "origin"),
    [
        ("YAL001C_mRNA cdna chromosome:R64-1-1:I:147594:151166:-1 gene:YAL001C", "R64-1-1"),
        ("t1 ncrna primary_assembly:mRatBN7.2:1:10:90:1", "mRatBN7.2"),
        ("ENSMUST00000000001.5|ENSMUSG00000000001.5|-|-|A-201|A|80|protein_coding|", "ENSMUST"),
        ("XM_1.1 PREDICTED: Danio rerio kinase (abc), mRNA", "Danio rerio"),
        ("mm10_refGene_NM_1 range=chr1:1-80 5'pad=0", "mm10"),
        ("FBtr0000001 type=mRNA; length=80; release=r6.1; species=Dmel;", "Dmel"),
        ("AT1G00010.1 | Symbols: ABC", "AT1G"),
        ("URS000000000A_10090 Mus musculus (house mouse) gene", "Mus musculus"),
    ],
)
def test_headers_of_another_species_ask_for_it(prepare, header, origin):
    text = f">human\n{BASES}\n>{header}\n{BASES}\n"
    with pytest.raises(RnasiftError, match=f"is of {origin}, which is not human; .* --species"):
        prepare(text)
    assert prepare(text, species="other")["status"] == ["ok", "ok"]
    assert prepare(text, species=None)["status"] == ["ok", "ok"]


@pytest.mark.parametrize(
    "header",
    [
        "ENST00000000001.1 cdna chromosome:GRCh38:2:1:80:1 gene:ENSG1",
        "NM_1.2 Homo sapiens kinase (ABC), mRNA",
        "hg38_ncbiRefSeq_NM_1 range=chr1:1-80 5'pad=0",
        "t1 similar to Mus musculus kinase",
    ],
)
def test_human_and_unmarked_headers_pass(prepare, header):
    assert prepare(f">{header}\n{BASES}\n")["status"] == ["ok"]
