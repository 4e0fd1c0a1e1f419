"""The rules of the table. They hold whatever the shipped models have learned."""

import polars as pl
import pytest

import stages
from rnasift.scoring.choice import named_set
from synthetic import make_world
from world_records import sequence_records, world_records

CODING = max((each.sequence for each in make_world().transcripts if each.biotype == "protein_coding"), key=len)
NONCODING = "TTAGCTAACTGA" * 40


def classify(records, models="default", **options):
    return stages.scores("circrna", records, models, **options)


@pytest.mark.parametrize(
    ("name", "kind", "references", "variant"),
    [
        ("transcripts", "linear", (), "linear.sequence"),
        ("transcripts", "linear", ("gtf",), "linear.exons"),
        ("bed12", "linear", ("fasta", "repeats"), "linear.exons+repeats"),
        ("circles", "linear", ("fasta",), "linear.span"),
        ("transcripts", "circle", (), "circle.sequence"),
        ("circles", "circle", ("fasta", "gtf"), "circle.exons"),
        ("circles", "circle", ("fasta", "gtf", "repeats"), "circle.exons+repeats"),
        ("circles", "circle", ("fasta",), "circle.span"),
    ],
)
def test_the_richest_variant_is_used(name, kind, references, variant):
    table = classify(world_records(name, kind, references))
    assert set(table["circ_model"]) == {variant}
    score, rate = table.select(pl.coalesce(f"cp_pcg{end}", f"cp_lncrna{end}") for end in ("", "_fpr"))
    assert score.is_between(0, 1).sum() == rate.gt(0).sum() == table.height


def test_a_circle_without_a_flanking_intron_is_scored_by_its_sequence():
    circles = world_records("circles", "circle").with_columns(
        host_sequence="sequence", host_exon_starts="exon_starts", host_exon_ends="exon_ends"
    )
    assert set(classify(circles)["circ_model"]) == {"circle.sequence"}


def test_the_call_follows_the_genes_biotype():
    records = sequence_records([CODING] * 3, biotype=["protein_coding", "lncRNA", "processed_pseudogene"])
    rates = classify(records).select(pl.coalesce("cp_pcg_fpr", "cp_lncrna_fpr")).to_series()[:2]
    table = classify(records, circ_fpr=sum(rates) / 2)
    assert table["circ_classifier"].to_list() == ["cp_pcg", "cp_lncrna", None]
    assert table["circ_call"].to_list() == [rates[0] < rates[1], rates[1] < rates[0], None]
    assert table["circ_note"].to_list() == [None, None, "no call for this biotype"]
    assert table["sp_circ"].is_not_null().to_list() == table["circ_call"].fill_null(False).to_list()


def test_a_chromosome_is_no_host_unless_its_header_names_it_a_transcript():
    table = classify(sequence_records([NONCODING * 300] * 2, biotype=[None, "lncRNA"]))
    assert table["circ_call"].is_null().to_list() == table["cp_lncrna"].is_null().to_list() == [True, False]
    assert table["circ_note"][0] == "no score, as it is too long for a transcript"


def test_coding_potential_stands_in_for_a_missing_biotype():
    table = classify(sequence_records([CODING, NONCODING, NONCODING[:199]]))
    assert table.select("biotype", "biotype_source", "circ_classifier").rows() == [
        ("protein_coding", "coding_potential", "cp_pcg"),
        ("lncRNA", "coding_potential", "cp_lncrna"),
        ("small_ncRNA", "coding_potential", None),
    ]


def test_a_circle_is_ranked_but_never_called():
    table = classify(world_records("circles", "circle"), circ_fpr=0.999)
    assert table["circ_call"].count() == 0
    assert table["sp_circ"].count() == table.height


def test_another_species_only_ranks():
    records = pl.concat([world_records("bed12"), world_records("circles", "circle")])
    table = classify(records, species="mouse", circ_fpr=0.999)
    assert table["cp_pcg"].equals(classify(records)["cp_pcg"])
    assert table.select("cp_pcg_fpr", "cp_lncrna_fpr", "circ_call", "sp_circ", "sp_circ_fpr").count().row(0) == (0,) * 5
    assert set(table["circ_note"]) == {"trained on human, so the scores only rank"}


def test_a_variant_of_another_kind_of_sequence_is_named_in_the_row():
    models = named_set("default")
    models.files = [name for name in models.files if "span" not in name]
    table = classify(world_records("circles", "circle", ("fasta",)), models)
    assert set(table["circ_note"]) == {
        "an unspliced span, scored by a model of spliced sequences; "
        "a weak score, made without the circle's flanking introns"
    }


def test_a_classifier_that_was_not_chosen_makes_no_call():
    table = classify(sequence_records([CODING, NONCODING]), classifiers=("cp_lncrna",))
    assert table["cp_pcg"].count() == 0
    assert table["circ_call"].to_list() == [None, False]
    assert "was not run" in table["circ_note"][0]


def test_an_unscorable_record_has_no_values():
    assert set(classify(sequence_records(["ACGT"], status="too_short")).row(0)) == {None}
