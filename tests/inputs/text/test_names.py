import polars as pl
import pytest

from rnasift.inputs.text.names import header_fields, transcript_key
from synthetic import lines

GENCODE = "ENST00000000001.2|ENSG00000000009.5|OTTHUMG1.1|OTTHUMT1.1|ABC-201|ABC|1200|"


@pytest.mark.parametrize(
    ("header", "fields"),
    [
        (GENCODE + "lncRNA|", ("ENSG00000000009.5", "ABC", "lncRNA")),
        (GENCODE + "UTR5:1-60|CDS:61-900|", ("ENSG00000000009.5", "ABC", "protein_coding")),
        (GENCODE + "nonsense_mediated_decay|", ("ENSG00000000009.5", "ABC", "protein_coding")),
        (GENCODE + "retained_intron|", ("ENSG00000000009.5", "ABC", None)),
        (GENCODE, ("ENSG00000000009.5", "ABC", None)),
        (
            "ENST1.1 cdna chromosome:GRCh38:2:1:9:1 gene:ENSG9.1 gene_biotype:lincRNA "
            "transcript_biotype:retained_intron gene_symbol:ABC description:a gene",
            ("ENSG9.1", "ABC", "lncRNA"),
        ),
        ("NM_1.2 Homo sapiens kinase (putative) (ABC), transcript variant 1, mRNA", ("ABC", "ABC", "protein_coding")),
        ("NR_1.2 Homo sapiens ABC antisense (ABC-AS1), long non-coding RNA", ("ABC-AS1", "ABC-AS1", "lncRNA")),
        ("NR_1.2 Homo sapiens kinase (ABC), transcript variant 2, non-coding RNA", ("ABC", "ABC", None)),
        ("t1 gene=ABC gene_type=pcg", ("ABC", None, "protein_coding")),
        ("t1 gene=- gene_type=snoRNA", (None, None, "snoRNA")),
        ("t1 gene=ABC gene_type=.", ("ABC", None, None)),
        ("TRINITY_DN1_c0_g1_i1 len=247 path=[0:0-246]", ("TRINITY_DN1_c0_g1", None, None)),
        ("liver_TRINITY_GG_12_c3_g10_i2", ("liver_TRINITY_GG_12_c3_g10", None, None)),
        ("TR5|c0_g2_i1 len=300", ("TR5|c0_g2", None, None)),
        ("TRINITY_DN1_c0_g1_i1 gene=ABC", ("ABC", None, None)),
        ("abc1_g1_i1", (None, None, None)),
    ],
)
def test_headers_give_the_gene_and_its_biotype(header, fields):
    assert header_fields(pl.Series([header])).row(0) == fields


@pytest.mark.parametrize(
    ("name", "key"),
    [
        (GENCODE, "ENST00000000001"),
        ("ENSMUST00000000001.12", "ENSMUST00000000001"),
        ("ENST00000000001.2_4", "ENST00000000001"),
        ("ENST00000000001.2_PAR_Y", "ENST00000000001_PAR_Y"),
        ("ENST00000000001.2_4_PAR_Y|ENSG00000000009.5_PAR_Y|", "ENST00000000001_PAR_Y"),
        ("rna-NM_000014.6", "NM_000014"),
        ("MSTRG.7.2", "MSTRG.7.2"),
        ("AT1G01010.2", "AT1G01010.2"),
    ],
)
def test_only_accessions_lose_their_version(name, key):
    assert pl.select(transcript_key(pl.lit(name))).item() == key


def test_the_copies_on_x_and_y_each_join_their_own_transcript_across_versions(prepare):
    copies = {"chrX": "ENST00000000001.2", "chrY": "ENST00000000001.2_PAR_Y"}
    annotation = lines((chrom, 0, 40, name, 0, "+", 0, 0, 0, 1, 40, 0) for chrom, name in copies.items())
    text = "".join(f">{name.replace('.2', '.3')}|ENSG9|\n{'ACGT' * 10}\n" for name in copies.values())
    records = prepare(text, gtf=annotation)
    assert (records["chrom"], records["tied_transcripts"]) == (["chrX", "chrY"], [1, 1])
