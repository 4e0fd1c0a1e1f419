"""Each annotation is read forwards, backwards and in blocks of one line, and must give the same records."""

from functools import partialmethod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.inputs.formats import FORMATS, format_name, read_intervals
from rnasift.inputs.references.annotation import read_transcripts
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table
from synthetic import lines


def text_of(rows, strand="+"):
    return lines(("chr2", "test", kind, start, end, ".", strand, ".", tags) for kind, start, end, tags in rows)


def ids(transcript, gene="g", more=""):
    return f'gene_id "{gene}"; transcript_id "{transcript}"; {more}'


def records_of(path, block_size=None):
    """The records in order of position, with 1-based `exons` as in the file, and the notes."""
    table = Table(Source.at(path))
    with pytest.MonkeyPatch.context() as patch:
        if block_size:
            patch.setattr(Source, "blocks", partialmethod(Source.blocks, size=block_size))
        records = read_intervals(table, FORMATS[format_name(table, None)]).sort("start", "end", "id").to_dicts()
    for record in records:
        starts, ends = record["exon_starts"], record["exon_ends"]
        record["exons"] = starts and [(start + 1, end) for start, end in zip(starts, ends, strict=True)]
    return records, " ".join(table.source.notes)


@pytest.fixture
def read(save):
    def read(rows, *columns, strand="+"):
        records, read.notes = records_of(save(text_of(rows, strand)))
        assert records_of(save(text_of(rows[::-1], strand))) == (records, read.notes)
        assert records_of(save(text_of(rows, strand)), block_size=20) == (records, read.notes)
        return [tuple(record[column] for column in columns) for record in records]

    return read


def test_cds_utrs_and_a_stop_codon_outside_the_cds_make_exons(read):
    rows = [
        ("5UTR", 101, 120, ids("t")),
        ("start_codon", 121, 123, ids("t")),
        ("CDS", 121, 200, ids("t")),
        ("CDS", 301, 399, ids("t")),
        ("stop_codon", 400, 400, ids("t")),
        ("stop_codon", 501, 502, ids("t")),
        ("three_prime_utr", 503, 560, ids("t")),
        ("exon", 701, 800, ids("other", "h")),
    ]
    assert read(rows, "id", "exons", "biotype") == [
        ("t", [(101, 200), (301, 400), (501, 560)], "protein_coding"),
        ("other", [(701, 800)], None),
    ]
    assert "1 of 2 transcripts have no exon lines" in read.notes


def test_exons_win_over_a_cds_that_disagrees(read):
    assert read([("exon", 101, 200, ids("t")), ("CDS", 151, 203, ids("t"))], "exons") == [([(101, 200)],)]


def test_augustus_gives_bare_ids_and_may_leave_out_the_ends(read):
    rows = [
        ("gene", 101, 900, "g1"),
        ("transcript", 101, 900, "g1.t1"),
        ("mRNA", 101, 900, ids("g1.t1", "g1")),
        ("CDS", 101, 200, ids("g1.t1", "g1")),
        ("intron", 201, 300, ids("g1.t1", "g1")),
        ("CDS", 301, 400, ids("g1.t1", "g1")),
        ("transcript", 101, 200, "g1.t2"),
        ("CDS", 101, 200, ids("g1.t2", "g1")),
    ]
    assert read(rows, "id", "gene_id", "exons", "status") == [
        ("g1.t2", "g1", [(101, 200)], None),
        ("g1.t1", "g1", [(101, 200), (301, 400)], None),
    ]
    assert "1 of 2 transcripts lack their ends" in read.notes
    assert "Left out" not in read.notes


SGD = [
    ("chromosome", 1, 9000, "ID=chr2"),
    ("tRNA_gene", 101, 200, "ID=tA%28X%29;gene=TRN9"),
    ("noncoding_exon", 101, 136, "Parent=tA%28X%29"),
    ("noncoding_exon", 165, 200, "Parent=tA%28X%29"),
    ("gene", 301, 900, "ID=Y1;Name=Y1;gene=ABC1"),
    ("mRNA", 301, 900, "ID=Y1_mRNA;Parent=Y1"),
    ("CDS", 301, 380, "Parent=Y1_mRNA"),
    ("CDS", 701, 900, "Parent=Y1_mRNA"),
    ("snoRNA_gene", 451, 550, "ID=snR0;Name=snR0"),
    ("noncoding_exon", 451, 550, "Parent=snR0"),
]


def test_genes_without_transcript_lines_keep_their_exons_and_the_biotype_of_their_type(read):
    assert read(SGD, "id", "exons", "gene_name", "biotype") == [
        ("tA(X)", [(101, 136), (165, 200)], "TRN9", "tRNA"),
        ("Y1_mRNA", [(301, 380), (701, 900)], "ABC1", "protein_coding"),
        ("snR0", [(451, 550)], "snR0", "snoRNA"),
    ]
    assert "Left out 1 lines that describe no transcript, such as chromosome" in read.notes


def test_an_annotation_gives_sequences_those_biotypes(prepare, save):
    records = prepare(f">snR0\n{'ACGT' * 25}\n", gtf=text_of(SGD)).records
    assert records.select("biotype", "biotype_source", "evidence").rows() == [("snoRNA", "annotation", "exons")]


@pytest.mark.parametrize(
    "rows",
    [
        [("exon", 101, 200, ids("t")), ("gene", 101, 200, 'gene_id "g";'), ("pseudogene", 301, 400, 'gene_id "p";')],
        [("mRNA", 101, 200, "ID=t;Parent=g"), ("gene", 101, 200, "ID=g"), ("pseudogene", 301, 400, "ID=p")],
    ],
)
def test_a_gene_without_transcripts_is_a_record_beside_those_of_others(read, rows):
    assert read(rows, "id", "gene_id") == [("t", "g"), ("p", "p")]


def test_an_annotation_keeps_a_small_rna_without_exons_but_not_the_span_of_an_mrna(save):
    table = Table(Source.at(save(text_of([("snoRNA", 101, 200, "ID=s"), ("mRNA", 301, 9000, "ID=m")]))))
    assert read_transcripts(table).select("id", "exon_starts", "exon_ends").rows() == [("s", [100], [200])]
    assert "Left out 1 of 2 transcripts" in table.source.notes[-1]


def test_tair_has_pseudogenic_exons_and_names_proteins_as_parents(read):
    rows = [
        ("pseudogene", 101, 400, "ID=A1"),
        ("pseudogenic_transcript", 101, 400, "ID=A1.1;Parent=A1"),
        ("pseudogenic_exon", 101, 200, "Parent=A1.1"),
        ("pseudogenic_exon", 301, 400, "Parent=A1.1"),
        ("mRNA", 501, 600, "ID=A2.1;Parent=A2"),
        ("protein", 501, 600, "ID=A2.1-Protein;Derives_from=A2.1"),
        ("CDS", 501, 600, "Parent=A2.1,A2.1-Protein"),
    ]
    assert read(rows, "id", "exons", "biotype") == [
        ("A1.1", [(101, 200), (301, 400)], "pseudogene"),
        ("A2.1", [(501, 600)], "protein_coding"),
    ]


@pytest.mark.parametrize(
    ("gene", "transcripts", "biotype"),
    [
        ("gene", ["ncRNA", "mRNA"], "protein_coding"),
        ("pseudogene", ["mRNA"], "pseudogene"),
        ("ncRNA_gene", ["lnc_RNA", "ncRNA"], "lncRNA"),
        ("ncRNA_gene", ["transcript"], "ncRNA"),
        ("gene", ["miRNA_primary_transcript"], "miRNA"),
        ("gene", ["transcript"], None),
        ("gene", ["circRNA"], None),
    ],
)
def test_types_give_all_of_a_genes_transcripts_one_biotype(read, gene, transcripts, biotype):
    rows = [(gene, 101, 200, "ID=g"), *((kind, 101, 200, f"ID={kind};Parent=g") for kind in transcripts)]
    assert read(rows, "biotype") == [(biotype,)] * len(transcripts)


def test_a_stated_biotype_wins_over_the_type(read):
    assert read([("mRNA", 101, 200, "ID=t;gene_biotype=lincRNA")], "biotype") == [("lncRNA",)]


@pytest.mark.parametrize(
    ("gene", "transcript"), [("RNA", "transcript"), ("processed_transcript", "lincRNA"), ("pseudogene", "pseudogene")]
)
def test_older_ensembl_uses_the_same_types_for_genes_and_transcripts(read, gene, transcript):
    rows = [
        (gene, 101, 200, "ID=gene:E1;Name=ABC;biotype=misc_RNA;gene_id=E1"),
        (transcript, 101, 200, "ID=transcript:T1;Parent=gene:E1;Name=ABC-201;biotype=other;transcript_id=T1"),
        ("exon", 101, 200, "Parent=transcript:T1"),
    ]
    assert read(rows, "id", "gene_id", "gene_name", "biotype") == [("T1", "E1", "ABC", "misc_RNA")]


def test_a_mature_mirna_has_the_gene_of_its_precursor(read):
    rows = [
        ("gene", 101, 200, "ID=g;Name=MIR0;gene_biotype=miRNA"),
        ("primary_transcript", 101, 200, "ID=pre;Parent=g"),
        ("miRNA", 111, 132, "ID=mature;Parent=pre"),
    ]
    assert read(rows, "id", "gene_id", "gene_name", "biotype") == [
        ("pre", "g", "MIR0", "miRNA"),
        ("mature", "g", "MIR0", "miRNA"),
    ]
    assert read([rows[2], ("primary_transcript", 101, 200, "ID=pre")], "id") == [("pre",), ("mature",)]


def test_a_cds_may_name_its_gene_or_nothing(read):
    rows = [
        ("gene", 101, 400, "ID=g"),
        ("mRNA", 101, 400, "ID=t;Parent=g"),
        ("CDS", 101, 200, "Parent=g"),
        ("CDS", 301, 400, "Parent=g"),
        ("CDS", 501, 600, "ID=c;gene=abcA"),
    ]
    assert read(rows, "id", "exons", "gene_name") == [
        ("t", [(101, 200), (301, 400)], None),
        ("c", [(501, 600)], "abcA"),
    ]


def test_a_cds_without_a_transcript_id_is_a_record_only_where_its_gene_has_none(read):
    rows = [("exon", 101, 200, ids("t")), ("CDS", 121, 180, 'gene_id "g";'), ("CDS", 301, 400, ids("", "h"))]
    assert read(rows, "id", "exons") == [("t", [(101, 200)]), ("h", [(301, 400)])]
    assert "Left out 1 CDS that name a gene" in read.notes


def test_flybase_has_gene_symbols_and_calls_some_transcripts_pseudogenes(read):
    rows = [
        ("gene", 101, 200, 'gene_id "g"; gene_symbol "Abc";'),
        ("pseudogene", 101, 200, ids("t", more='gene_symbol "Abc"; transcript_symbol "Abc-RA";')),
    ]
    assert read(rows, "id", "gene_name", "biotype") == [("t", "Abc", "pseudogene")]


def test_a_gene_may_be_named_on_one_exon_alone(read):
    rows = [("exon", 101, 200, ids("t")), ("exon", 301, 400, ids("t", more='gene_name "ABC";'))]
    assert read(rows, "gene_name") == [("ABC",)]


def test_ncbi_gives_one_id_to_all_of_an_organelles_transcripts(read):
    def unknown(kind, gene=""):
        return ids("unknown_transcript_1", gene, f'gbkey "{kind}"; exon_number "1";')

    rows = [
        ("exon", 101, 170, unknown("tRNA")),
        ("exon", 201, 900, unknown("rRNA")),
        ("exon", 1001, 1070, unknown("tRNA")),
        ("CDS", 1101, 1400, unknown("CDS", "ND1")),
        ("transcript", 1501, 1570, unknown("tRNA", "TRNQ")),
        ("exon", 1501, 1570, unknown("tRNA", "TRNQ")),
    ]
    assert read(rows, "start", "biotype", "status") == [
        (100, "tRNA", None),
        (200, "rRNA", None),
        (1000, "tRNA", None),
        (1100, "protein_coding", None),
        (1500, None, None),
    ]
    assert "5 of 5 transcripts share an id" in read.notes


@pytest.mark.parametrize(("strand", "numbers"), [("+", "1212"), ("-", "2121"), ("-", "1212")])
def test_exon_numbers_tell_copies_apart(read, strand, numbers):
    exons = [(101, 200), (301, 400), (501, 600), (701, 800)]
    rows = [("exon", *exon, ids("t", more=f"exon_number {n};")) for exon, n in zip(exons, numbers, strict=True)]
    assert read(rows, "exons", strand=strand) == [(exons[:2],), (exons[2:],)]


def test_genes_that_share_an_id_keep_their_own_names(read):
    rows = [
        (kind, start, start + 99, tags)
        for start, name in ((101, "B"), (901, "A"))
        for kind, tags in (("gene", f"ID=g;Name={name}"), ("mRNA", "ID=t;Parent=g"), ("exon", "Parent=t"))
    ]
    assert read(rows, "exons", "gene_name") == [([(101, 200)], "B"), ([(901, 1000)], "A")]


def test_a_distant_gene_line_does_not_overrule_a_transcripts_own_biotype(read):
    rows = [("gene", 101, 200, 'gene_id "g"; gene_type "lncRNA";'), ("exon", 101, 200, ids("a"))]
    rows.append(("exon", 901, 990, ids("b", more='gene_type "snoRNA";')))
    assert read(rows, "id", "biotype") == [("a", "lncRNA"), ("b", "snoRNA")]


def test_overlapping_transcripts_of_one_id_are_not_guessed_at(read):
    exons = [(101, 200), (301, 400), (501, 600), (101, 200), (501, 700)]
    rows = [("transcript", 101, 600, ids("t")), ("transcript", 101, 700, ids("t"))]
    assert read(rows + [("exon", *exon, ids("t")) for exon in exons], "status") == [("bad_exons",)] * 2


@pytest.mark.parametrize(
    ("start", "end", "status"),
    [(101, 400, None), (101, 401, "bad_exons"), (100, 400, "bad_exons"), (101, 390, None), (101, 200, "bad_exons")],
)
def test_exons_must_reach_the_ends_of_their_transcript(read, start, end, status):
    rows = [("transcript", start, end, ids("t")), ("exon", 101, 200, ids("t")), ("exon", 301, 400, ids("t"))]
    assert read(rows, "status") == [(status,)]


def test_gencodes_gff3_marks_the_copy_on_y_in_its_id_alone(read):
    rows = [
        ("gene", 101, 200, "ID=ENSG1.1_PAR_Y;gene_id=ENSG1.1"),
        ("transcript", 101, 200, "ID=ENST1.1_PAR_Y;Parent=ENSG1.1_PAR_Y;gene_id=ENSG1.1;transcript_id=ENST1.1"),
    ]
    assert read(rows, "id", "gene_id") == [("ENST1.1_PAR_Y", "ENSG1.1_PAR_Y")]


@st.composite
def annotations(draw):
    """Shuffled lines of genes that share a few ids, and each gene's exons and name."""
    is_gtf, has_lines, rows, expected, at = draw(st.booleans()), draw(st.booleans()), [], [], 1
    for number in range(draw(st.integers(1, 5))):
        exons = []
        for size, gap in draw(st.lists(st.tuples(st.integers(2, 50), st.integers(1, 50)), min_size=1, max_size=4)):
            exons.append((at, at + size - 1))
            at += size + gap
        gene, span = f"g{number}", (exons[0][0], exons[-1][1])
        name = draw(st.sampled_from("ab")) if is_gtf or has_lines else f"t{number}"
        on_part = ids(name, gene, f'gene_name "{gene}";') if is_gtf else f"Parent={name};gene_name={gene}"
        if has_lines:
            rows.append(("gene", *span, f'gene_id "{gene}";' if is_gtf else f"ID={gene};Name={gene}"))
            rows.append(("transcript", *span, on_part if is_gtf else f"ID={name};Parent={gene}"))
        kinds = draw(st.sampled_from([{"exon"}, {"CDS"}, {"exon", "CDS"}]))
        for start, end in exons:
            cut = draw(st.integers(start, end - 1))
            rows += [("exon", start, end, on_part)] * ("exon" in kinds)
            rows += [("UTR", start, cut, on_part), ("CDS", cut + 1, end, on_part)] * ("CDS" in kinds)
        expected.append((name, exons, gene, None))
    return text_of(draw(st.permutations(rows)), draw(st.sampled_from("+-"))), expected


@settings(derandomize=True, deadline=None, max_examples=30)
@given(annotation=annotations(), block_size=st.sampled_from([None, 150]))
def test_any_mixture_of_lines_gives_back_its_transcripts(save, annotation, block_size):
    text, expected = annotation
    records, _ = records_of(save(text), block_size)
    assert [(each["id"], each["exons"], each["gene_name"], each["status"]) for each in records] == expected
