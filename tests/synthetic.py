"""A small, seeded genome with genes, circles, repeats and SNPs, and writers for every input format.

    world = make_world()
    files = world.write(tmp_path)  # files["genome"], files["gtf"], files["transcripts"], files["circles"], ...

Introns are GT..AG, and coding transcripts have one long ORF. Expected sequences are cut by plain string slicing.
"""

import random
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product

STOPS = ("TAA", "TAG", "TGA")
CODONS = [codon for codon in map("".join, product("ACGT", repeat=3)) if codon not in STOPS]


def reverse_complement(sequence):
    return sequence.translate(str.maketrans("ACGT", "TGCA"))[::-1]


@dataclass(frozen=True)
class Feature:
    """A transcript, or a circle. Exons are (start, end) pairs in genomic order."""

    id: str
    chrom: str
    strand: str
    exons: tuple
    gene: str
    biotype: str
    sequence: str
    host: str = ""  # a circle's transcript
    reads: int = 0
    samples: str = ""

    @property
    def start(self):
        return self.exons[0][0]

    @property
    def end(self):
        return self.exons[-1][1]

    def blocks(self):
        return [
            len(self.exons),
            ",".join(str(end - start) for start, end in self.exons),
            ",".join(str(start - self.start) for start, _ in self.exons),
        ]


@dataclass
class World:
    genome: dict = field(default_factory=dict)
    transcripts: list = field(default_factory=list)
    circles: list = field(default_factory=list)
    repeats: list = field(default_factory=list)  # (chrom, start, end, name, strand)
    snps: list = field(default_factory=list)  # (chrom, 0-based position)

    def spliced(self, chrom, strand, exons):
        bases = "".join(self.genome[chrom][start:end] for start, end in exons)
        return reverse_complement(bases) if strand == "-" else bases

    def write(self, folder):
        """Write the usual files into a folder, and return their paths by name."""
        texts = {
            "genome.fa": "".join(f">{name}\n{wrap(bases)}" for name, bases in self.genome.items()),
            "gtf.gtf": gtf(self.transcripts),
            "gff3.gff3": gff3(self.transcripts),
            "bed12.bed": bed12(self.transcripts),
            "transcripts.fa": fasta(self.transcripts),
            "circles.bed": bed6(self.circles),
            "circexplorer2.txt": circexplorer2(self.circles),
            "known_circles.tsv": known_circles(self.circles),
            "repeats.bed": lines((*repeat[:4], 0, repeat[4]) for repeat in self.repeats),
            "snps.bed": lines((chrom, at, at + 1) for chrom, at in self.snps),
        }
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (folder / name).write_text(text)
        return {name.split(".")[0]: folder / name for name in texts}


@cache
def make_world(seed=0, genes_per_contig=8, contigs=("chr2", "chr3", "chr20")):
    """The result is shared between callers: do not change it. No contig is chr1, whose length tells the species."""
    rng, world = random.Random(seed), World()
    for chrom in contigs:
        world.genome[chrom] = _bases(rng, 500)
        for index in range(genes_per_contig):
            _add_gene(world, rng, chrom, "+-"[index % 2], "lncRNA" if index % 3 == 2 else "protein_coding")
        size = len(world.genome[chrom])
        for start in range(100, size - 700, 700):
            name = rng.choice(["AluSx", "AluY", "FLAM_C", "L1PA3", "MIRb"])
            start += rng.randrange(300)
            world.repeats.append((chrom, start, start + rng.randint(80, 300), name, rng.choice("+-")))
        world.snps += [(chrom, at) for at in sorted(rng.sample(range(size), size // 150))]
    return world


def _bases(rng, count):
    return "".join(rng.choices("ACGT", k=count))


def _add_gene(world, rng, chrom, strand, biotype):
    sizes = [rng.randint(70, 240) for _ in range(rng.randint(3, 9))]
    spliced = _bases(rng, sum(sizes))
    if biotype == "protein_coding":
        orf = "ATG" + "".join(rng.choices(CODONS, k=(len(spliced) - 90) // 3)) + "TAA"
        spliced = spliced[:30] + orf + spliced[30 + len(orf) :]
    gene, exons = "", []
    for size in sizes:
        gene += f"GTAAGT{_bases(rng, rng.randint(80, 1200))}TTTTCCAG" if exons else ""
        exons.append((len(gene), len(gene) + size))
        gene, spliced = gene + spliced[:size], spliced[size:]
    if strand == "-":
        gene, exons = reverse_complement(gene), [(len(gene) - end, len(gene) - start) for start, end in exons[::-1]]
    offset = len(world.genome[chrom])
    world.genome[chrom] += gene + _bases(rng, 500)
    exons = tuple((start + offset, end + offset) for start, end in exons)

    name = f"G{len({transcript.gene for transcript in world.transcripts}) + 1}"
    main = Feature(f"{name}.t1", chrom, strand, exons, name, biotype, world.spliced(chrom, strand, exons))
    world.transcripts.append(main)
    if len(exons) > 5:  # a second isoform ends early, so each circle still fits one exon chain
        short = exons[:-1]
        world.transcripts.append(
            replace(main, id=f"{name}.t2", exons=short, sequence=world.spliced(chrom, strand, short))
        )
    inner = [(first, last) for first in range(1, len(exons) - 1) for last in range(first, len(exons) - 1)]
    for first, last in sorted(rng.sample(inner, min(len(inner), rng.choice([0, 1, 2, 3]) if len(exons) > 3 else 0))):
        run = exons[first : last + 1]
        world.circles.append(
            replace(
                main,
                id=f"c{len(world.circles) + 1}",
                exons=run,
                sequence=world.spliced(chrom, strand, run),
                host=main.id,
                reads=rng.randint(2, 90),
                samples=rng.choice(["H1hesc", "H1hesc, K562", "K562", "Hepg2"]),
            )
        )


def lines(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def wrap(bases, width=60):
    return "".join(bases[start : start + width] + "\n" for start in range(0, len(bases), width))


def fasta(features):
    return "".join(f">{f.id} gene={f.gene} gene_type={f.biotype}\n{wrap(f.sequence)}" for f in features)


def bed6(features):
    return lines((f.chrom, f.start, f.end, f.id, 0, f.strand) for f in features)


def bed12(features):
    return lines(
        (f.chrom, f.start, f.end, f.id, 0, f.strand, f.start, f.start, 0, *f.blocks(), f.gene, f.biotype)
        for f in features
    )


def gtf(features):
    return lines(
        (
            *(f.chrom, "synthetic", kind, start + 1, end, ".", f.strand, "."),
            f'gene_id "{f.gene}"; transcript_id "{f.id}"; gene_name "{f.gene}"; gene_type "{f.biotype}";',
        )
        for f in features
        for kind, start, end in [("transcript", f.start, f.end), *(("exon", *exon) for exon in f.exons)]
    )


def gff3(features):
    rows, genes = [], set()
    for f in features:
        parts = [("mRNA", f.start, f.end, f"ID={f.id};Parent={f.gene}")]
        parts += [("exon", *exon, f"Parent={f.id}") for exon in f.exons]
        if f.gene not in genes:
            parts.insert(0, ("gene", f.start, f.end, f"ID={f.gene};Name={f.gene};biotype={f.biotype}"))
        genes.add(f.gene)
        rows += [
            (f.chrom, "synthetic", kind, start + 1, end, ".", f.strand, ".", tags) for kind, start, end, tags in parts
        ]
    return "##gff-version 3\n" + lines(rows)


def known_circles(circles):
    """The layout of circBase's table, for training."""
    header = ("chrom", "start", "end", "strand", "id", "samples", "block_sizes", "block_starts", "in_paper_set")
    return lines([header, *((c.chrom, c.start, c.end, c.strand, c.id, c.samples, *c.blocks()[1:], 1) for c in circles)])


def circexplorer2(circles):
    return lines(
        (
            *(c.chrom, c.start, c.end, f"circular_RNA/{c.reads}", 0, c.strand, c.start, c.start, "0,0,0", *c.blocks()),
            *(c.reads, "circRNA", c.gene, c.host, "2,3", "None|None"),
        )
        for c in circles
    )


def find_circ(circles, category="ANCHOR_UNIQUE,CANONICAL,CIRCULAR"):
    return "# chrom\tstart\tend\tname\tn_reads\tstrand\n" + lines(
        (c.chrom, c.start, c.end, c.id, c.reads, c.strand, 2, 40, 40, 0, 0, "cells", 2, 0, 0, 1, "GTAG", "NA", category)
        for c in circles
    )


def _ciri_id(circle):
    return f"{circle.chrom}:{circle.start + 1}|{circle.end}"


def ciri2(circles):
    header = "circRNA_ID chr circRNA_start circRNA_end #junction_reads SM_MS_SMS #non_junction_reads"
    header += " junction_reads_ratio circRNA_type gene_id strand junction_reads_ID"
    rows = [
        (_ciri_id(c), c.chrom, c.start + 1, c.end, c.reads, "1_1_0", 9, 0.5, "exon", f"{c.gene},", c.strand, "r1,r2,")
        for c in circles
    ]
    return lines([header.split(), *rows])


def dcc(circles):
    header = ("Chr", "Start", "End", "Gene", "JunctionType", "Strand", "Start-End Region", "OverallRegion")
    return lines([header, *((c.chrom, c.start + 1, c.end, c.gene, 1, c.strand, "exon-exon", "exon") for c in circles)])


def ciriquant(circles):
    return "##Sample: synthetic\n" + lines(
        (
            *(c.chrom, "CIRIquant", "circRNA", c.start + 1, c.end, 0.5, c.strand, "."),
            f'circ_id "{_ciri_id(c)}"; circ_type "exon"; bsj {c.reads}.000; fsj 9.000; gene_id "{c.gene}";',
        )
        for c in circles
    )


def ciriquant_bed(circles):
    return lines((c.chrom, c.start + 1, c.end, _ciri_id(c), ".", c.strand) for c in circles)


def nfcore_circrna(circles):
    return lines(
        (
            c.chrom,
            c.start,
            c.end,
            f"{c.chrom}:{c.start}-{c.end}:{c.strand}",
            c.reads,
            c.strand,
            "circRNA",
            c.gene,
            c.host,
            1,
        )
        for c in circles
    )


def predcircrna(circles):
    return lines((c.chrom, c.start, c.end, c.strand, c.id) for c in circles)


def _donor_first(circle):
    """The 1-based bases at the donor and the acceptor."""
    ends = (circle.end, circle.start + 1)
    return ends if circle.strand == "+" else ends[::-1]


def find_circ_17(circles, kind="circ"):
    return lines(
        (
            c.chrom,
            c.start,
            c.end,
            f"circ_study_{kind}_{n:06d}",
            c.reads,
            c.strand,
            2,
            40,
            40,
            0,
            0,
            "x",
            2,
            0,
            0,
            1,
            9.0,
        )
        for n, c in enumerate(circles, 1)
    )


def find_circ_20(circles):
    return find_circ(circles).replace("\tGTAG\t", "\t0\tGTAG\t")


def circexplorer2_parse(circles):
    return lines((c.chrom, c.start, c.end, f"FUSIONJUNC_{n}/{c.reads}", 0, "+") for n, c in enumerate(circles))


def nfcore_unified(circles):
    return lines(
        (c.chrom, c.start, c.end, f"FUSIONJUNC_{n}/{c.reads}", c.reads, c.strand, "a,b,") for n, c in enumerate(circles)
    )


def nfcore_combined(circles):
    return lines((c.chrom, c.start, c.end, f"{c.chrom}:{c.start}-{c.end}", ".", ".") for c in circles)


def nfcore_fasta(circles):
    return "".join(f">{c.chrom}:{c.start}-{c.end}:{c.strand}({c.strand})\n{c.sequence}\n" for c in circles)


def circrna_finder(circles):
    return lines((c.chrom, c.start, c.end, f"{n}s", c.reads, c.strand) for n, c in enumerate(circles, 1))


def ptesfinder(circles):
    header = ("#chromosome", "start", "stop", "structure", "raw_count", "strand", *"abcde", "canonical_expression")
    rows = ((c.chrom, c.start, c.end, f"{c.host}.3.2", c.reads, c.strand, 1, 2, 1, 1, 2, "1.2_5.0|") for c in circles)
    return lines([header, *rows])


def uroborus(circles):
    return lines((c.chrom, c.start, c.end, c.strand, c.gene, c.end - c.start, c.reads, c.host) for c in circles)


def mapsplice(circles):
    return lines(
        (
            f"{c.chrom}~{c.chrom}",
            *_donor_first(c),
            f"FUSIONJUNC_{n}",
            c.reads,
            c.strand * 2,
            "255,0,0",
            2,
            "9,9,",
            "0,9,",
        )
        for n, c in enumerate(circles)
    )


def nclscan(circles):
    return lines(
        (c.chrom, donor, c.strand, c.chrom, acceptor, c.strand, c.gene, c.gene, 1, c.reads + 3, c.reads, 3)
        for c in circles
        for donor, acceptor in [_donor_first(c)]
    )


def knife(circles, first_base=0):
    header = ("junction", "orig_count", "orig_posterior", "swapped_count", "swapped_posterior", "total_reads")
    rows = (
        (f"{c.chrom}|{c.gene}:{ends[0]}|{c.gene}:{ends[1]}|rev|{c.strand}", 1, 0.9, 1, 0.9, c.reads)
        for c in circles
        for ends in [sorted([c.start + first_base, c.end], reverse=c.strand == "+")]
    )
    return lines([header, *rows])


def knife_from_1(circles):
    return knife(circles, first_base=1)


def ciri_ids(circles):
    return lines([_ciri_id(c)] for c in circles)


def bed_ids(circles):
    return lines([f"{c.chrom}:{c.start}-{c.end}|{c.strand}"] for c in circles)


def browser_ids(circles):
    return lines([f"{c.chrom}:{c.start + 1:,}-{c.end:,}"] for c in circles)


def dcc_counts(circles):
    return lines([("Chr", "Start", "End", "a.junction"), *((c.chrom, c.start + 1, c.end, c.reads) for c in circles)])
