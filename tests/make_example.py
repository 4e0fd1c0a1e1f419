"""Write assets/example: a made-up genome, and the samples that a transcriptome study would hold.

python tests/make_example.py assets/example
"""

import gzip
import sys
from pathlib import Path

from synthetic import circexplorer2, fasta, gtf, make_world, wrap


def write_example(folder):
    world = make_world(seed=1)
    folder.mkdir(parents=True, exist_ok=True)
    genome = "".join(f">{name}\n{wrap(bases)}" for name, bases in world.genome.items())
    (folder / "genome.fa.gz").write_bytes(gzip.compress(genome.encode(), mtime=0))
    (folder / "annotation.gtf").write_text(gtf(world.transcripts))
    (folder / "transcripts.fa").write_text(fasta(world.transcripts))
    (folder / "circles.txt").write_text(circexplorer2(world.circles))
    (folder / "samples.csv").write_text("sample,file\ntranscripts,transcripts.fa\ncircles,circles.txt\n")


if __name__ == "__main__":
    write_example(Path(sys.argv[1]))
