from dataclasses import replace

import polars as pl
import pytest

from rnasift.core.errors import RnasiftError
from rnasift.inputs.index import indexed
from rnasift.inputs.resolving.intervals import records_of
from synthetic import bed6, bed12, fasta, wrap


@pytest.mark.parametrize("sample", ["circles", "circexplorer2", "bed12"])
def test_transcript_sequences_stand_in_for_the_genome(prepare, files, sample):
    kind = "linear" if sample == "bed12" else "circle"
    records = prepare(files[sample], kind, gtf=files["gtf"], transcript_fasta=files["transcripts"]).records
    assert set(records["evidence"]) == {"exons"}
    assert records.equals(prepare(files[sample], kind, gtf=files["gtf"], fasta=files["genome"]).records)


@pytest.mark.parametrize(("write", "evidence"), [(bed12, "exons"), (bed6, "sequence")])
def test_transcripts_are_matched_by_id_without_an_annotation(prepare, world, write, evidence):
    records = prepare(write(world.transcripts), transcript_fasta=fasta(world.transcripts[1:]))
    assert records["sequence"] == [None, *(each.sequence for each in world.transcripts[1:])]
    assert (records["status"][0], set(records["evidence"][1:])) == ("no_sequence", {evidence})


@pytest.mark.parametrize("strand", "+-")
def test_a_circle_that_skips_an_exon_is_cut_from_its_host(prepare, world, files, strand):
    host = next(each for each in world.transcripts if each.strand == strand and len(each.exons) > 4)
    second, third, fourth = host.exons[1:4]
    skips, intronic = (second, fourth), (second, (third[0] - 9, third[1]), fourth)
    text = bed12(replace(host, id="c", exons=exons) for exons in (skips, intronic))
    records = prepare(text, "circle", gtf=files["gtf"], transcript_fasta=files["transcripts"])
    assert records["sequence"] == [world.spliced(host.chrom, strand, skips), None]
    assert records["status"] == ["ok", "no_sequence"]


def test_the_transcript_fasta_wins_over_the_genome_where_it_has_a_transcript(prepare, world, files):
    first, second = world.transcripts[:2]
    edited = replace(first, sequence="A" * len(first.sequence))
    text = fasta([edited, replace(second, sequence=second.sequence + "CCCC")])
    records = prepare(bed12([first, second]), fasta=files["genome"], gtf=files["gtf"], transcript_fasta=text)
    assert records["sequence"] == [edited.sequence, second.sequence]


def test_transcripts_of_another_release_are_refused(prepare, world, files):
    other = fasta(replace(each, id=f"x{each.id}") for each in world.transcripts)
    with pytest.raises(RnasiftError, match=r"none of its sequences \(xG1.t1.*gtf.gtf \(G1.t1"):
        prepare(files["circexplorer2"], gtf=files["gtf"], transcript_fasta=other)


def test_every_interval_gets_a_row_and_a_reason(prepare, world, files):
    odd = ["chr2\t100\t101\ta\t0\t+", "chr2\t100\t100\ta\t0\t+", "chr2\t100\t200\ta\t0\t.", "chrUn\t0\t90\ta\t0\t+"]
    text = bed6(world.circles) + "\n".join([*odd, "chr2\t100\t900000\ta\t0\t+"])
    statuses = prepare(text, "circle", fasta=files["genome"])["status"]
    assert statuses == ["ok"] * len(world.circles) + [
        "too_short",
        "empty",
        "no_strand",
        "unknown_contig",
        "past_contig_end",
    ]


def test_the_longest_genes_are_read_whole_and_longer_spans_get_a_status(prepare):
    text = "x\t0\t2500000\tgene\t0\t-\nx\t0\t5000001\tarm\t0\t+\nx\t1\t41\tsmall\t0\t+\n"
    records = prepare(text, fasta=f">x\n{wrap('AACG' * 1_300_000)}")
    assert records["status"] == ["ok", "too_long", "ok"]
    assert records["sequence"] == ["CGTT" * 625_000, None, "ACGA" * 10]


def test_training_gets_the_records_that_scoring_gets(prepare, world, files, tmp_path):
    paths = {"fasta": files["genome"], "gtf": files["gtf"], "repeats": files["repeats"]}
    references = indexed(dict(**paths), "human", tmp_path)
    rows = [(each.id, "circle", each.chrom[3:], each.start, each.end, each.strand) for each in world.circles]
    table = pl.DataFrame(rows, ["id", "kind", "chrom", "start", "end", "strand"], orient="row")
    resolved, spans = (pl.concat(records_of(table, references, resolve)).drop("sample") for resolve in (True, False))
    assert resolved.equals(prepare(files["circles"], "circle", **paths).records.drop("sample"))
    assert spans.equals(prepare(files["circles"], "circle", **paths | {"gtf": None}).records.drop("sample"))
    assert set(spans["evidence"]) == {"span"}
