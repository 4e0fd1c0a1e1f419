import random

import pytest

from rnasift.core.sequences import reverse_complement
from rnasift.families.ptrna.options import PtrnaLabels
from rnasift.training.ptrna.background import GENOME_PIECE, MRNA_PIECE, background
from synthetic_rnas import random_bases

RNG = random.Random(0)
GENOME = {name: random_bases(RNG, 4000) + "N" * 1000 for name in ("chr2", "chr3", "chr9")}
GENES = (("coding", 0, 1000, "protein_coding"), ("host", 1500, 3000, "protein_coding"), ("sno", 2000, 2100, "snoRNA"))


@pytest.fixture(scope="module")
def pieces(tmp_path_factory):
    folder = tmp_path_factory.mktemp("references")
    (folder / "genome.fa").write_text("".join(f">{name}\n{bases}\n" for name, bases in GENOME.items()))
    lines = [
        f'{chrom}\t.\texon\t{start + 1}\t{end}\t.\t+\t.\tgene_id "{name}_{chrom}"; '
        f'transcript_id "{name}_{chrom}"; gene_type "{biotype}";\n'
        for chrom in GENOME
        for name, start, end, biotype in GENES
    ]
    (folder / "genes.gtf").write_text("".join(lines))
    references = {"fasta": folder / "genome.fa", "gtf": folder / "genes.gtf"}
    return background(PtrnaLabels(references, exclude_chromosomes=("9",)), clusters=200, longest=1300)


def test_pieces_avoid_small_rnas_unknown_bases_and_excluded_chromosomes(pieces):
    assert set(pieces.select("chrom", "split").rows()) == {("chr2", "train"), ("chr3", "test")}
    assert set(pieces.filter(form=MRNA_PIECE)["id"]) == {"coding_chr2", "coding_chr3"}
    genomic = pieces.filter(form=GENOME_PIECE)
    assert genomic.height > 100
    for chrom, piece in genomic.select("chrom", "sequence").rows():
        start = max(GENOME[chrom].find(text) for text in (piece, reverse_complement(piece)))
        assert 0 <= start <= 2000 - len(piece) or 2100 <= start <= 4000 - len(piece)
