from dataclasses import replace

import polars as pl
import pytest

from rnasift.core.errors import RnasiftError
from rnasift.inputs.index import indexed
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.references import contigs
from rnasift.inputs.references.contigs import Contigs, match_names, of_contig
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.samples import Sample
from synthetic import bed12, wrap

INTERVAL = "\t0\t40\ta\t0\t+\n"


def genome_of(*names):
    return "".join(f">{name}\n{wrap('ACGT' * 20)}" for name in names)


@pytest.mark.parametrize(
    ("accession", "name"),
    [
        *[("NC_000001.11", "1"), ("NC_000020.10", "chr20"), ("NC_000022", "22"), ("NC_000023.10", "chrX")],
        *[("NC_000024.9", "Y"), ("NC_012920.1", "chrM"), ("NC_000067.6", "chr1"), ("NC_000085.7", "19")],
        *[("NC_000086.7", "X"), ("NC_000087.8", "chrY"), ("NC_005089.1", "MT")],
    ],
)
def test_refseq_names_are_mapped_either_way(accession, name):
    assert match_names([accession], [name, "chr7"]) == {accession: name}
    assert match_names([name], [accession, "NC_000007.13"]) == {name: accession}


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("NC_000020.10", Contigs(["NC_000020.11"])),
        ("NC_000068.7", Contigs(["NC_000002.11"])),
        ("NC_000068.7", Contigs(["chr2"], "human")),
        ("NC_000002.11", Contigs(["chr2"], "zebrafish")),
        ("NC_000002.11:1-500", Contigs(["chr2"])),
        ("NC_000020.11", Contigs(["chr20"], chromosome_1=249250621)),
        ("NC_000087.7", Contigs(["chrY"], chromosome_1=195154279)),
        ("NC_000025.1", Contigs(["25"])),
    ],
)
def test_an_accession_of_another_assembly_or_species_is_not_mapped(name, known):
    assert match_names([name], known) == {}


@pytest.mark.parametrize(
    ("name", "chromosome_1"),
    [("NC_000020.10", 249250621), ("NC_000020.11", 248956422), ("NC_000020", 248956422), ("NC_000086.7", 195471971)],
)
def test_an_accession_of_the_same_assembly_is_mapped(name, chromosome_1):
    assert name in match_names([name], Contigs(["chr20", "chrX"], chromosome_1=chromosome_1))


def test_a_sample_may_have_refseqs_names(prepare, world, files):
    renamed = bed12(replace(each, chrom=f"NC_{int(each.chrom[3:]):06}.10") for each in world.transcripts)
    records = prepare(renamed, fasta=files["genome"])
    assert records.records.equals(prepare(files["bed12"], fasta=files["genome"]).records)
    assert "such as NC_000002.10 to chr2" in records.notes


def test_mouse_accessions_need_the_species(prepare):
    with pytest.raises(RnasiftError, match=r"\(NC_000068.7\) is in .* RefSeq's for mouse, so check --species"):
        prepare("NC_000068.7" + INTERVAL, fasta=genome_of("chr2"))
    assert prepare("NC_000068.7" + INTERVAL, species="mouse", fasta=genome_of("chr2"))["status"] == ["ok"]


def test_the_length_of_chromosome_1_outweighs_the_stated_species(prepare):
    annotation = "##sequence-region chr1 1 248956422\nchr2\t.\texon\t1\t40\t.\t+\t.\tParent=t\n"
    with pytest.raises(RnasiftError, match="RefSeq's for mouse"):
        prepare("NC_000068.7" + INTERVAL, species="mouse", fasta=genome_of("chr2"), gtf=annotation)


@pytest.mark.parametrize("name", ["NC_000001.10", "NC_000067.6", "NC_000068.7"])
def test_the_species_check_knows_accessions(prepare, name):
    with pytest.raises(RnasiftError, match=f"{name} .* name the genome's species with --species"):
        prepare(name + INTERVAL, fasta=genome_of(name))


@pytest.mark.parametrize(("names", "values"), [(["b", "x", None, "b"], [2, None, None, 2]), (["x"], [None]), ([], [])])
def test_a_contigs_value_is_null_where_it_is_unknown(names, values):
    rows = pl.DataFrame({"chrom": names}, {"chrom": pl.String})
    assert rows.select(of_contig({"a": 1, "b": 2})).to_series().to_list() == values


def test_a_further_sample_does_not_go_through_the_scaffolds_again(save, tmp_path, monkeypatch):
    genome = save(genome_of(*(f"chrUn{number}" for number in range(300))))
    seen, key = [], contigs.contig_key
    monkeypatch.setattr(contigs, "contig_key", lambda name: seen.append(name) or key(name))

    def looks_at_a_scaffold(count):
        seen.clear()
        samples = [Sample(f"s{number}", str(save("Un7" + INTERVAL))) for number in range(count)]
        batches = Preparation(samples, Reading()).batches(indexed({"fasta": genome}, "human", tmp_path))
        assert pl.concat(batches)["chrom"].to_list() == ["chrUn7"] * count
        return seen.count("chrUn299")

    assert looks_at_a_scaffold(4) == looks_at_a_scaffold(1) > 0
