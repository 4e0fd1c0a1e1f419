import random
from dataclasses import replace

import pytest

from rnasift.core.errors import RnasiftError
from synthetic import gff3, gtf, lines

COLUMNS = ("id", "exon_starts", "exon_ends", "gene_id", "gene_name", "biotype")


def features(*rows):
    return lines(("chr2", "test", kind, start, end, ".", "+", ".", tags) for kind, start, end, tags in rows)


@pytest.mark.parametrize("write", [gtf, gff3])
def test_lines_may_come_in_any_order(prepare, world, files, write):
    shuffled = write(world.transcripts).splitlines(keepends=True)
    random.Random(0).shuffle(shuffled)
    records = prepare("".join(shuffled), fasta=files["genome"]).records
    assert sorted(records.select("id", "sequence", "gene_name", "biotype").rows()) == sorted(
        (each.id, each.sequence, each.gene, each.biotype) for each in world.transcripts
    )


def test_exon_lines_are_enough(prepare, world, files):
    text = "".join(line for line in gtf(world.transcripts).splitlines(keepends=True) if "\texon\t" in line)
    assert prepare(text, fasta=files["genome"]).records.equals(prepare(files["gtf"], fasta=files["genome"]).records)


@pytest.mark.parametrize("write", [gtf, gff3])
def test_transcripts_that_share_an_id_are_not_merged(prepare, world, files, write):
    records = prepare(write([replace(each, id="NM_1") for each in world.transcripts]), fasta=files["genome"])
    assert records["sequence"] == [each.sequence for each in world.transcripts]


def test_stringtie_gives_its_tpm_and_gene(prepare, files):
    ids = 'gene_id "STRG.1"; transcript_id "STRG.1.1"; ref_gene_id "other";'
    text = features(("transcript", 101, 200, f'{ids} cov "3.1"; TPM "12.5";'), ("exon", 101, 200, ids))
    records = prepare(text, fasta=files["genome"]).records
    assert records.select("id", "gene_id", "tpm", "evidence").rows() == [("STRG.1.1", "STRG.1", 12.5, "exons")]


def test_the_biotype_is_the_genes(prepare, files):
    text = features(
        ("gene", 101, 200, 'gene_id "ABC"; transcript_id ""; gene "ABC"; gene_biotype "antisense";'),
        ("exon", 101, 200, 'gene_id "ABC"; transcript_id "NR_1.1"; transcript_biotype "snoRNA";'),
    )
    records = prepare(text, fasta=files["genome"]).records
    assert records.select(COLUMNS).rows() == [("NR_1.1", [100], [200], "ABC", "ABC", "lncRNA")]


def test_ensembl_gff3(prepare, files):
    text = features(
        ("chromosome", 1, 900, "ID=chromosome:2"),
        ("ncRNA_gene", 101, 400, "ID=gene:ENSG1;Name=A%3BB%09C;biotype=lncRNA;gene_id=ENSG1"),
        ("lnc_RNA", 101, 400, "ID=transcript:ENST1;Parent=gene:ENSG1;biotype=retained_intron;transcript_id=ENST1"),
        ("J_gene_segment", 101, 200, "ID=transcript:ENST2;Parent=gene:ENSG1;transcript_id=ENST2"),
        ("exon", 301, 400, "Parent=transcript:ENST1"),
        ("exon", 101, 200, "Parent=transcript:ENST1,transcript:ENST2"),
        ("CDS", 101, 200, "ID=CDS:ENSP1;Parent=transcript:ENST1"),
    )
    records = prepare(f"##gff-version 3\n{text}###\n##FASTA\n>chr2\nACGT\n", fasta=files["genome"]).records
    assert records.select(COLUMNS).rows() == [
        ("ENST1", [100, 300], [200, 400], "ENSG1", "A;B C", "lncRNA"),
        ("ENST2", [100], [200], "ENSG1", "A;B C", "lncRNA"),
    ]


@pytest.mark.parametrize(
    "line", [("gene", 101, 200, 'gene_id "a";'), ("gene", 101, 200, "ID=a"), ("miRNA", 101, 200, "ID=a")]
)
def test_a_feature_without_exons_is_a_span(prepare, files, line):
    records = prepare(features(line), fasta=files["genome"]).records
    assert records.select("id", "length", "evidence").rows() == [("a", 100, "span")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (features(("exon", 101, 200, 'gene_id "a";')), "line 1: the exon has no transcript_id"),
        (features(("exon", 101, 200, "ID=a")), "line 1: the exon has no Parent"),
        (features(("match", 101, 200, "ID=a")), "no exon, CDS, transcript or gene lines"),
        (features(("exon", 0, 200, 'transcript_id "a";')), "line 1: start is 0"),
        (features(("exon", 1, 200, 'transcript_id "a";')) + "chr2\ttest\texon\t301\t4", "line 2: .* fewer than 9"),
    ],
)
def test_a_broken_file_is_refused(prepare, files, text, message):
    with pytest.raises(RnasiftError, match=message):
        prepare(text, fasta=files["genome"])
