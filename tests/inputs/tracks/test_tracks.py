import gzip
import random
from dataclasses import replace

import numpy as np
import polars as pl
import pyBigWig
import pytest

from rnasift.core.errors import RnasiftError
from rnasift.inputs.index import indexed
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.samples import Sample
from rnasift.inputs.text.source import BLOCK_SIZE
from rnasift.inputs.tracks import repeats
from synthetic import bed6, bed12, lines

ALU = ("AluSx", "AluY", "FLAM_C")


def positions(feature):
    return [at for start, end in feature.exons for at in range(start, end)]


def alu_frequency(world, feature):
    alus = [(start, end) for chrom, start, end, name, _ in world.repeats if chrom == feature.chrom and name in ALU]
    touching = sum(start < b and a < end for start, end in alus for a, b in feature.exons)
    return pytest.approx(1000 * touching / len(positions(feature)), abs=1e-6)


def snp_density(world, feature):
    return pytest.approx(1000 * np.isin(positions(feature), [at for c, at in world.snps if c == feature.chrom]).mean())


def repeat_masker(world):
    return [
        (585, 99, 0, 0, 0, chrom, start, end, -9, strand, "X", "SINE", "Alu" if name in ALU else "L1", 1, 9, 0, 1)
        for chrom, start, end, name, strand in world.repeats
    ]


def repeat_masker_out(world):
    """Two files joined, the second with a line marked as overlapped."""
    header = "   SW  perc perc perc  query   position in query\nscore  div. del. ins.  sequence  begin  end\n\n"
    rows = [
        f"  99  1.5  0.0  0.0  {chrom}  {start + 1}  {end} (9) {strand.replace('-', 'C')}  X  "
        f"{'SINE/Alu' if name in ALU else 'LINE/L1'}  {'1 9 (0)' if strand == '+' else '(0) 9 1'}  7"
        for chrom, start, end, name, strand in world.repeats
    ]
    return header + "".join(f"{row} *\n" for row in rows[:9]) + header + "\n".join(rows[9:])


def write_bigwig(path, scores):
    with pyBigWig.open(str(path), "w") as file:
        file.addHeader([(name, len(values)) for name, values in scores.items()])
        for name, values in scores.items():
            scored = np.flatnonzero(~np.isnan(values))
            file.addEntries(name, scored.tolist(), values=values[scored].tolist(), span=1)
    return path


@pytest.fixture(scope="module")
def scores(world):
    """Per-base scores with gaps, on contigs without the prefix. chr20 has none."""
    rng = np.random.default_rng(0)
    sizes = {name[3:]: len(world.genome[name]) for name in ("chr2", "chr3")}
    return {name: np.where(rng.random(size) < 0.2, np.nan, rng.normal(1, 2, size)) for name, size in sizes.items()}


@pytest.mark.parametrize("layout", ["bed", "shuffled", "table", "table_without_bin"])
def test_alu_frequency_equals_a_naive_count(prepare, world, files, layout):
    shuffled = random.Random(0).sample(world.repeats, len(world.repeats))
    track = {
        "bed": files["repeats"],
        "shuffled": gzip.compress(lines((chrom[3:], *rest) for chrom, *rest in shuffled).encode()),
        "table": "#bin\tswScore\n" + lines(repeat_masker(world)),
        "table_without_bin": lines(row[1:] for row in repeat_masker(world)),
    }[layout]
    records = prepare(files["bed12"], fasta=files["genome"], repeats=track)
    assert records["alu_frequency"] == [alu_frequency(world, each) for each in world.transcripts]


def test_repeatmaskers_own_output_gives_what_its_bed_gives(prepare, world, files):
    from_out, from_bed = (
        prepare(files["bed12"], fasta=files["genome"], repeats=track).records
        for track in (repeat_masker_out(world), files["repeats"])
    )
    assert from_out.equals(from_bed)


def test_a_track_without_names_is_all_repeats_and_not_alu(prepare, world, files, save):
    nameless = save(lines(repeat[:3] for repeat in world.repeats))
    records = prepare(files["bed12"], fasta=files["genome"], repeats=nameless)
    assert set(records["alu_frequency"]) == {None}
    assert "names no Alu element" in records.notes
    named = prepare(files["bed12"], fasta=files["genome"], repeats=files["repeats"])
    assert records["intron_alus"] == named["intron_alus"]


@pytest.mark.parametrize("layout", ["bed", "vcf"])
def test_snp_density_equals_a_naive_count(prepare, world, files, layout):
    variants = [
        (chrom, at + 1 + shift, 7, ref, alt, ".", "PASS", ".")
        for chrom, at in world.snps
        for shift, ref, alt in ((0, "A", "C"), (0, "A", "AT,G"), (1, "AT", "A"), (2, "A", "<DEL>"))
    ]
    vcf = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\n" + lines(variants)
    records = prepare(files["bed12"], fasta=files["genome"], snps=vcf if layout == "vcf" else files["snps"])
    assert records["snp_density"] == [snp_density(world, each) for each in world.transcripts]


def test_phylop_is_per_base_and_leaves_out_gaps(prepare, world, files, scores, tmp_path):
    records = prepare(files["transcripts"], gtf=files["gtf"], phylop=write_bigwig(tmp_path / "p.bw", scores))
    for each, mean, sd in zip(world.transcripts, records["phylop_mean"], records["phylop_sd"], strict=True):
        if each.chrom == "chr20":
            assert (mean, sd) == (None, None)
        else:
            values = scores[each.chrom[3:]][positions(each)]
            assert (mean, sd) == pytest.approx((np.nanmean(values), np.nanstd(values)), abs=1e-5)


def test_a_span_is_measured_whole_and_a_transcript_of_many_exons_loses_none(prepare, world, files):
    first = world.transcripts[0]
    span = replace(first, exons=((first.start, first.end),))
    assert prepare(bed6([span]), fasta=files["genome"], snps=files["snps"])["snp_density"] == [snp_density(world, span)]
    many = replace(first, exons=tuple((start, start + 50) for start in range(0, 363 * 50, 50)))
    assert prepare(bed12([many]), fasta=files["genome"], snps=files["snps"])["snp_density"] == [
        snp_density(world, many)
    ]


def test_a_contig_that_the_track_lacks_is_unknown_and_not_zero(prepare, world, files):
    track = lines((chrom, at, at + 1) for chrom, at in world.snps if chrom == "chr3")
    records = prepare(files["bed12"], fasta=files["genome"], snps=track)
    assert [value is not None for value in records["snp_density"]] == [chrom == "chr3" for chrom in records["chrom"]]


def test_alu_frequency_is_unknown_on_a_contig_without_named_alus_whatever_else_the_run_holds(prepare, world, files):
    track = lines(repeat for repeat in world.repeats if repeat[0] == "chr2" or repeat[3] not in ALU)
    records = prepare(files["bed12"], fasta=files["genome"], repeats=track)
    assert [value is not None for value in records["alu_frequency"]] == [chrom == "chr2" for chrom in records["chrom"]]


def test_a_run_passes_over_a_track_once(files, tmp_path, monkeypatch):
    passes, read = [], repeats.read_repeats

    def counted(table):
        yield from read(table)
        passes.append(table)

    monkeypatch.setattr(repeats, "read_repeats", counted)
    samples = [Sample(name, str(files[name])) for name in ("bed12", "circexplorer2", "transcripts")]
    references = {"fasta": files["genome"], "gtf": files["gtf"], "repeats": files["repeats"]}
    records = pl.concat(Preparation(samples, Reading()).batches(indexed(references, "human", tmp_path)))
    assert (len(passes), records["alu_frequency"].null_count()) == (1, 0)


def test_without_a_genome_or_an_annotation_the_records_show_a_track_of_other_contigs(prepare, files):
    with pytest.raises(RnasiftError, match="none of its contig names"):
        prepare(files["bed12"], transcript_fasta=files["transcripts"], snps="scaffold_1\t0\t1\n")
    assert None not in prepare(files["bed12"], transcript_fasta=files["transcripts"], snps=files["snps"])["snp_density"]


def test_a_bigwig_of_another_assembly_is_refused(prepare, files, tmp_path):
    bigwig = write_bigwig(tmp_path / "p.bw", {"chr2": np.ones(600)})
    with pytest.raises(RnasiftError, match=r"p\.bw: chr2 has 600 bases here but .* different assemblies"):
        prepare(files["bed12"], fasta=files["genome"], phylop=bigwig)
    with pytest.raises(RnasiftError, match=r"past that contig's 600 bases here, .* different assemblies"):
        prepare(files["transcripts"], gtf=files["gtf"], phylop=bigwig)


def test_a_truncated_bigwig_is_refused(prepare, files, scores, tmp_path):
    with pytest.raises(RnasiftError, match="truncated or damaged"):
        prepare(
            files["bed12"], fasta=files["genome"], phylop=write_bigwig(tmp_path / "p.bw", scores).read_bytes()[:9000]
        )


@pytest.mark.parametrize(
    ("track", "message"),
    [
        ({"repeats": "scaffold_1\t0\t9\n"}, "none of its contig names"),
        ({"repeats": "chr3\t0\t900000\n"}, "past that contig's"),
        ({"repeats": ""}, "holds no intervals"),
        ({"snps": "##contig=<ID=2,length=7>\n2\t5\t.\tA\tC\n"}, "2 has 7 bases here"),
        ({"repeats": "chr2\trmsk\texon\t1\t9\t.\t+\t.\tx\n"}, "line 1: .* format; --repeats takes BED"),
        ({"repeats": "chr2\t0\t9\nchr2\tx\t9\n"}, "line 2: start is 'x'"),
        ({"snps": "rs1\tchr2\t5\tA\n"}, "line 1: .* format; --snps takes VCF"),
        ({"snps": "chr2\t100\t400\tAluY\n"}, "none of its first 1 intervals is one base long"),
        ({"snps": "NC_000068.7\t5\t.\tA\tC\n"}, "RefSeq's for mouse"),
        ({"phylop": "fixedStep chrom=chr2\n"}, "not a bigWig file"),
    ],
)
def test_a_track_that_does_not_fit_is_refused_when_it_is_opened(files, save, tmp_path, track, message):
    paths = {name: save(text) for name, text in track.items()}
    with pytest.raises(RnasiftError, match=message):
        indexed(dict(fasta=files["genome"], **paths), "human", tmp_path)


def test_a_bigwig_of_other_contigs_is_refused_when_it_is_opened(files, tmp_path):
    bigwig = write_bigwig(tmp_path / "p.bw", {"scaffold_1": np.ones(600)})
    with pytest.raises(RnasiftError, match=r"p\.bw: none of its contig names"):
        indexed({"gtf": files["gtf"], "phylop": bigwig}, "human", tmp_path)


@pytest.mark.parametrize("first", ["chr1", "scaffold_1"])
def test_a_long_track_may_start_with_contigs_that_the_genome_lacks(prepare, world, files, first):
    track = f"{first}\t0\t1\t{'x' * 1000}\n" * (3 * BLOCK_SIZE // 1000) + files["snps"].read_text()
    records = prepare(files["bed12"], fasta=files["genome"], snps=track)
    assert records["snp_density"] == [snp_density(world, each) for each in world.transcripts]


def test_a_long_track_of_other_names_is_refused_when_it_is_opened(files, save, tmp_path):
    track = save(f"scaffold_1\t0\t1\t{'x' * 1000}\n" * (3 * BLOCK_SIZE // 1000))
    with pytest.raises(RnasiftError, match="none of its contig names"):
        indexed({"fasta": files["genome"], "snps": track}, "human", tmp_path)
