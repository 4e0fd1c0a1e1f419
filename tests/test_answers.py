"""Nothing in the results reads as an answer that is not one."""

import json
import random
from dataclasses import replace

import pytest

import rnasift
from synthetic import fasta, make_world, reverse_complement
from synthetic_rnas import example_ptrnas, random_bases

SNORNA = next(iter(example_ptrnas().values()))
BASES = random_bases(random.Random(0), 100_001)
HOSTS = ["cp_pcg", "cp_pcg_fpr", "cp_lncrna", "cp_lncrna_fpr"]


@pytest.fixture
def save(tmp_path):
    def save(text, name="s.fa"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


def values(table, *columns):
    return table[list(columns)].astype(object).where(table[list(columns)].notna(), None).to_numpy().tolist()


@pytest.mark.parametrize("models", ["default", "paper"])
def test_a_record_that_is_too_long_to_examine_says_so(save, models):
    path = save(f">small\n{SNORNA}\n>long\n{BASES[:100_000]}\n>contig\n{BASES}\n")
    table = rnasift.score(path, models=models, skip_structures=True)
    assert table["ptrna_note"].isna().tolist() == [True, False, False]
    assert values(table[1:], "status", "ptrna", "ptrna_fpr", "ptrna_call", "ptrna_note") == [
        ["ok", 0, 1, False, "not examined: too long to be a ptRNA"],
        ["ok", None, None, None, "not examined: too long to be a ptRNA, but it may hold some"],
    ]


def test_reports_count_unexamined_records_apart_and_quote_no_sensitivity_for_them(save, tmp_path):
    def reports(text):
        run = rnasift.run(save(text), tmp_path / "out")
        general = json.loads((tmp_path / "out/multiqc/content/rnasift_general_mqc.json").read_text())["data"]["s"]
        return " ".join(run["notes"]), general, (tmp_path / "out/s/s.report.html").read_text()

    notes, general, page = reports(f">long\n{BASES[:2000]}\n>contig\n{BASES}\n")
    assert "NA for 1 very long records" in notes
    assert "rnasift scan" in notes
    assert (general["unexamined"], "ptrna_sensitivity" in general) == (2, False)
    assert "ptRNAs called</h2>" not in page
    notes, general, page = reports(f">long\n{BASES[:2000]}\n>small\n{SNORNA}\n")
    assert (notes, general["unexamined"], general["ptrna"]) == ("", 1, 1)
    assert 'ptRNAs called</h2><p class="figure"><strong>1</strong> of 1<' in page


@pytest.mark.parametrize(("length", "cause"), [(2000, "too long .* `rnasift scan`"), (20, "too_short: they are under")])
def test_a_run_for_ptrnas_alone_that_could_examine_nothing_stops(save, tmp_path, length, cause):
    with pytest.raises(rnasift.RnasiftError, match=f"no record .* examined.*{cause}"):
        rnasift.run(save(f">a\n{BASES[:length]}\n"), tmp_path / "out", classifiers="ptrna")
    assert not list(tmp_path.glob("out/**/*.tsv"))


@pytest.mark.parametrize("models", ["default", "paper"])
def test_a_given_biotype_leaves_the_other_models_columns_empty(save, models):
    gene = make_world().transcripts[0]
    path = save(fasta(replace(gene, biotype=name) for name in ("protein_coding", "lncRNA", "pseudogene", ".")))
    linear, circles = (rnasift.score(path, models=models, kind=kind)[HOSTS].notna() for kind in ("linear", "circle"))
    coding, noncoding = [True, True, False, False], [False, False, True, True]
    assert linear.to_numpy().tolist() == [coding, noncoding, [False] * 4, [True] * 4]
    assert circles.to_numpy().tolist() == [coding, noncoding, coding, [True] * 4]


def test_a_classifier_that_runs_alone_does_not_score_the_other_biotype(save):
    table = rnasift.score(save(fasta(make_world().transcripts[:1])), classifiers="cp_lncrna")
    assert values(table, "cp_lncrna", "circ_note") == [
        [None, "no call, as the classifier for this biotype was not run"]
    ]


def test_an_unstranded_exon_is_searched_on_both_strands_and_gets_no_circrna_score(save, tmp_path):
    genome = save(f">x\n{BASES[:100]}{reverse_complement(SNORNA)}{BASES[100:200]}\n", "genome.fa")
    assembly = save(f'x\tStringTie\texon\t101\t{100 + len(SNORNA)}\t.\t.\t.\ttranscript_id "t";\n', "s.gtf")
    table = rnasift.score(assembly, fasta=genome, strand="both")
    assert values(table, "status", "strand", "ptrna_call", "ptrna_strand", "cp_pcg", "cp_lncrna", "circ_note") == [
        ["ok", None, True, "reverse", None, None, "no score, as the strand is unknown"]
    ]
    rnasift.run(assembly, tmp_path / "out", fasta=genome, strand="both")
    assert (tmp_path / "out/s/s.ptrna.bed").read_text().split("\t")[5] == "-"
    assert (tmp_path / "out/s/s.ptrna.fa").read_text().split()[-1] == SNORNA


def test_a_tail_changes_no_ptrna_call(save):
    snornas = list(example_ptrnas().values())
    table = rnasift.score(save("".join(f">r\n{bases}{'A' * 60}\n" for bases in snornas)))
    assert table["ptrna_call"].tolist() == [True] * len(snornas)


def test_a_long_rna_that_is_only_called_ncrna_is_scored_as_a_lncrna(save):
    table = rnasift.score(save("".join(f">r gene_type=ncRNA\n{BASES[:length]}\n" for length in (199, 200))))
    assert values(table, "biotype", "circ_classifier") == [["ncRNA", None], ["ncRNA", "cp_lncrna"]]
