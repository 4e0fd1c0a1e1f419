"""Write the embedded example: python tests/make_example.py assets/example

Every base is made up. Long, AT-rich genes with many exons resemble the hosts of real circles, and compact, GC-rich
genes do not. The middle of a long intron is N, which keeps the genome's file small.
"""

import gzip
import random
import sys
from dataclasses import replace
from math import prod
from pathlib import Path

from synthetic import CODONS, Feature, World, circexplorer2, ciri2, fasta, gtf, lines, reverse_complement, wrap
from synthetic_rnas import example_ptrnas, random_bases

AT_RICH, GC_RICH = (32, 19, 22, 27), (20, 31, 30, 19)
BIAS = {"CG": 0.2, "TA": 0.5, "GA": 1.8, "AG": 1.4, "TG": 1.4}  # roughly as in vertebrates' codons
INTRON_END = 60
SHEET = (
    "sample,file\ntranscripts,transcripts.fa\nbrain_circles,brain.circexplorer2.txt\nliver_circles,liver.ciri2.txt\n"
)


def messenger(rng, length, weights):
    share = dict(zip("ACGT", weights, strict=True))
    odds = [prod(map(share.get, codon)) * prod(BIAS[word] for word in BIAS if word in codon) for codon in CODONS]
    codons = "".join(rng.choices(CODONS, odds, k=length * 2 // 7 - 30))
    return f"{random_bases(rng, 90, GC_RICH)}ATG{codons}TAA{random_bases(rng, length, weights)}"[:length]


def intron(rng, length):
    left, right = (random_bases(rng, INTRON_END, AT_RICH) for _ in range(2))
    return f"GTAAGT{left}{'N' * (length - 2 * INTRON_END - 14)}{right}TTTTCCAG"


def add_gene(world, rng, name, biotype, spliced, exon_sizes, intron_sizes):
    chrom, strand = rng.choice(list(world.genome)), rng.choice("+-")
    gene, exons = "", []
    for size, gap in zip(exon_sizes, [0, *intron_sizes], strict=True):
        gene += intron(rng, gap) if gap else ""
        exons.append((len(gene), len(gene) + size))
        gene, spliced = gene + spliced[:size], spliced[size:]
    if strand == "-":
        gene, exons = reverse_complement(gene), [(len(gene) - end, len(gene) - start) for start, end in exons[::-1]]
    offset = len(world.genome[chrom])
    world.genome[chrom] += gene + random_bases(rng, 200)
    exons = tuple((start + offset, end + offset) for start, end in exons)
    transcript = Feature(f"{name}.t1", chrom, strand, exons, name, biotype, world.spliced(chrom, strand, exons))
    world.transcripts.append(transcript)
    return transcript


def add_spliced_gene(world, rng, name, biotype, is_long):
    inner = [rng.randint(80, 200) for _ in range(rng.randint(16, 26) if is_long else rng.randint(0, 4))]
    exons = [rng.randint(120, 220), *inner, rng.randint(900, 1300) if is_long else rng.randint(250, 450)]
    introns = [rng.randint(2000, 9000) if is_long else rng.randint(140, 700) for _ in exons[1:]]
    weights = AT_RICH if is_long else GC_RICH
    spliced = (messenger if biotype == "protein_coding" else random_bases)(rng, sum(exons), weights)
    if not is_long:
        add_gene(world, rng, name, biotype, spliced, exons, introns)
        return
    introns[0], introns[rng.randint(2, 5)] = rng.randint(25_000, 45_000), rng.randint(15_000, 30_000)
    host = add_gene(world, rng, name, biotype, spliced, exons, introns)

    def part(run, **fields):
        return replace(host, exons=run, sequence=world.spliced(host.chrom, host.strand, run), **fields)

    world.transcripts.append(part(host.exons[:7] + host.exons[8:], id=f"{name}.t2"))
    for first in sorted(rng.sample(range(1, 5), 2)):
        world.circles.append(part(host.exons[first : first + rng.randint(1, 3)], host=host.id))


def example_world():
    rng = random.Random(0)
    world = World(genome={name: random_bases(rng, 200) for name in ("chrA", "chrB")})
    for number in range(1, 17):
        add_spliced_gene(world, rng, f"GENE{number}", "protein_coding", is_long=number % 3 == 1)
    for number in range(1, 7):
        add_spliced_gene(world, rng, f"LNC{number}", "lncRNA", is_long=number == 1)
    for name, bases in example_ptrnas().items():
        add_gene(world, rng, name, "snoRNA", bases, [len(bases)], [])
    for chrom, bases in world.genome.items():
        for start in range(0, len(bases) - 2000, 2000):
            if bases.startswith("N" * 1000, start):
                world.repeats.append((chrom, start, start + 300, rng.choice(["AluSx", "AluY"]), 0, rng.choice("+-")))
    return world


def write_example(folder):
    world, rng = example_world(), random.Random(1)

    def detected():
        return [replace(circle, reads=rng.randint(2, 90)) for circle in world.circles if rng.random() < 0.8]

    texts = {
        "samples.csv": SHEET,
        "transcripts.fa": fasta(world.transcripts),
        "brain.circexplorer2.txt": circexplorer2(detected()),
        "liver.ciri2.txt": ciri2(detected()),
        "annotation.gtf": gtf(world.transcripts),
        "repeats.bed": lines(world.repeats),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    genome = "".join(f">{name}\n{wrap(bases)}" for name, bases in world.genome.items())
    (folder / "genome.fa.gz").write_bytes(gzip.compress(genome.encode(), mtime=0))


if __name__ == "__main__":
    write_example(Path(sys.argv[1]))
