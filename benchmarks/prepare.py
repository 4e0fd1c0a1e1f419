"""Time the preparation of transcripts with a repeat track, beside bedtools doing the same work.

    python benchmarks/prepare.py --genome hg19.fa --sizes chrom.sizes --repeats repeats.bed.gz \\
        --contigs chr18,chr20 gencode.bed12.gz

Both sides cut the spliced sequences and measure the track over the exons, first without an index of the genome
(unless it has one) and then with one.
Times are the CPU seconds of whole processes, imports and children included.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from measure import cost
from xopen import xopen

from rnasift.core.threads import thread_limits

_RNASIFT = """
from pathlib import Path
from rnasift.core.sharding import write_shards
from rnasift.inputs.index import indexed
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.samples import read_samples
references = indexed({"fasta": Path("genome.fa"), "repeats": Path("repeats.bed.gz")}, "human", Path())
write_shards(Preparation(read_samples("transcripts.bed"), Reading()).batches(references), Path(), "default")
"""
_BEDTOOLS = """
bedtools getfasta -split -s -name -fi genome.fa -bed transcripts.bed -fo spliced.fa
bedtools bed12tobed6 -i transcripts.bed | bedtools sort -g sizes -i - > exons.bed
bedtools coverage -sorted -g sizes -a exons.bed -b repeats.bed.gz > coverage.txt
"""


_ONE_THREAD = thread_limits(1)


def choose_transcripts(annotations: list[Path], contigs: list[str]) -> list[str]:
    lines = []
    for path in annotations:
        with xopen(path) as file:
            lines += ["\t".join(line.split()[:12]) + "\n" for line in file if line.split()[0] in contigs]
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("annotation", type=Path, nargs="+", help="BED12")
    parser.add_argument("--genome", type=Path, required=True, help="plain FASTA")
    parser.add_argument("--sizes", type=Path, required=True, help="contig lengths, in the order of the track")
    parser.add_argument("--repeats", type=Path, required=True, help="sorted, gzipped BED")
    parser.add_argument("--contigs", default="chr18,chr20")
    options = parser.parse_args()

    transcripts = choose_transcripts(options.annotation, options.contigs.split(","))
    print(f"{len(transcripts):,} transcripts")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "transcripts.bed").write_text("".join(transcripts))
        for link, path in (
            ("genome.fa", options.genome),
            ("sizes", options.sizes),
            ("repeats.bed.gz", options.repeats),
        ):
            (folder / link).symlink_to(path.resolve())
        existing = Path(f"{options.genome.resolve()}.fai")
        if existing.exists():
            shutil.copyfile(existing, folder / "genome.fa.fai")
        for index in ["present"] if existing.exists() else ["absent", "present"]:  # bedtools leaves one behind
            ours = cost([sys.executable, "-c", _RNASIFT], folder, _ONE_THREAD)
            theirs = cost(["bash", "-e", "-o", "pipefail", "-c", _BEDTOOLS], folder)
            print(f"index {index}: {ours.cpu / theirs.cpu:.2f} (rnasift {ours}; bedtools {theirs})")


if __name__ == "__main__":
    main()
