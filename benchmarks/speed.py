"""Time rnasift beside its peers and beside itself. Each part prints ratios from one run on one machine.

    python benchmarks/speed.py PART... --transcripts transcripts.fa.gz [--annotation transcripts.bed12.gz] \\
        [--repeats repeats.bed.gz] [--small-rnas test.fa --profiles ptrna.cm]

All parts need GNU time. `cpat` needs CPAT 3 and R, `infernal` needs cmsearch, and three others need Nextflow.
"""

import random
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

import polars as pl
from measure import Cost, cost, task_seconds
from workloads import as_gtf, exon_runs, web_seconds

from rnasift.inputs.references.annotation import read_transcripts
from rnasift.inputs.text.fasta import read_fasta
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table

PROJECT = Path(__file__).resolve().parent.parent
REPEATS = 3  # of the comparisons that are quick enough
_CAPS = ("timeout", 900, "prlimit", f"--data={4 * 2**30}")


class Bench:
    def __init__(self, options: Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        tables = read_fasta(Source.at(options.transcripts))
        self.records = [row for table in tables for row in table.select("header", "sequence").rows()]

    @cached_property
    def annotation(self) -> pl.DataFrame:
        transcripts = read_transcripts(Table(Source.at(self.options.annotation)))
        return transcripts.unique("id", keep="first", maintain_order=True)

    @cached_property
    def gtf(self) -> Path:
        (path := self.folder / "annotation.gtf").write_text("".join(as_gtf(self.annotation)))
        return path

    def write(self, name: str, records: Iterable[tuple[str, str]]) -> Path:
        with (self.folder / name).open("w") as file:
            file.writelines(f">{header}\n{sequence}\n" for header, sequence in records)
        return self.folder / name

    def sheet(self, samples: list[Path]) -> Path:
        (self.folder / "sheet.csv").write_text("sample,file\n" + "".join(f"{path.stem},{path}\n" for path in samples))
        return self.folder / "sheet.csv"

    def score(self, input: Path, *options: object, cores: int = 1, status: int = 0) -> Cost:
        command = ("rnasift", "score", input, "--cores", cores, *options)
        return cost((*_CAPS, *command), self.folder, status=status)


def compare(title: str, first: Cost, second: Cost, by: str = "cpu") -> None:
    print(f"{title}: {getattr(first, by) / getattr(second, by):.2f} by {by} time ({first}; {second})", flush=True)


def cpat(bench: Bench) -> None:
    """CPAT's model is made from an eighth of the same transcripts, and that is not timed."""
    sample = bench.records[::8]
    coding = bench.write("coding.fa", (each for each in sample if "protein_coding" in each[0]))
    other = bench.write("other.fa", (each for each in sample if "protein_coding" not in each[0]))
    hexamers = subprocess.run(["make_hexamer_tab", "-c", coding, "-n", other], capture_output=True, check=True).stdout
    (bench.folder / "hexamers").write_bytes(hexamers)
    cost(("make_logitModel", "-x", "hexamers", "-c", coding, "-n", other, "-o", "model"), bench.folder)
    command = ("cpat", "-x", "hexamers", "-d", "model.logit.RData", "-g", bench.options.transcripts, "-o", "cpat")
    for _ in range(REPEATS):
        compare("CPAT over rnasift", cost(command, bench.folder), bench.score(bench.options.transcripts))


def infernal(bench: Bench) -> None:
    rnas = bench.options.small_rnas
    for _ in range(REPEATS):
        search = cost(("cmsearch", "--cpu", 0, "--hmmonly", "--toponly", bench.options.profiles, rnas), bench.folder)
        compare("cmsearch over rnasift without structures", search, bench.score(rnas, "--skip-structures"))
    compare("cmsearch over rnasift with structures", search, bench.score(rnas))


def exons(bench: Bench) -> None:
    transcripts = bench.options.transcripts
    for _ in range(REPEATS):
        with_exons = bench.score(transcripts, "--gtf", bench.options.annotation)
        compare("with exons over without", with_exons, bench.score(transcripts))


def scale(bench: Bench) -> None:
    tenfold = bench.write("tenfold.fa", bench.records * 10)
    one_core = bench.score(tenfold)
    compare("ten times the input", one_core, bench.score(bench.write("once.fa", bench.records)))
    compare("one core over two", one_core, bench.score(tenfold, cores=2), by="wall")


def nextflow(bench: Bench) -> None:
    """Both sides run MultiQC."""
    million = bench.write("million.fa", islice(cycle(bench.records), 1_000_000))
    pipeline = cost(("nextflow", "run", PROJECT, "--input", million, "--outdir", "pipeline"), bench.folder)
    compare("Nextflow over the command line", pipeline, bench.score(million, "--multiqc", cores=2), by="wall")
    _print_steps(task_seconds(bench.folder / "pipeline"))


def scatter(bench: Bench) -> None:
    """What a cluster could gain on a cohort, and what one more sample repeats. Work is the tasks' wall time."""
    rng = random.Random(0)
    samples = [bench.write(f"s{number}.fa", rng.sample(bench.records, 40_000)) for number in range(21)]

    def run(count: int, *options: str) -> dict[str, list[float]]:
        command = ("nextflow", "run", PROJECT, "--input", bench.sheet(samples[:count]), "--outdir", "cohort", *options)
        print(f"{count} samples: {cost(command, bench.folder)}")
        _print_steps(steps := task_seconds(bench.folder / "cohort"))
        return steps

    first, added = run(20), run(21, "-resume")
    work = sum(map(sum, first.values()))
    print(f"each step's longest task over all the work: {sum(map(max, first.values())) / work:.2f}")
    print(f"the 21st sample over the first 20: {sum(map(sum, added.values())) / work:.2f}", flush=True)


def _print_steps(steps: dict[str, list[float]]) -> None:
    for name, seconds in steps.items():
        print(f"  {name}: {len(seconds)} tasks, {sum(seconds):.1f} s in all, the longest {max(seconds):.1f} s")


def facility(bench: Bench) -> None:
    """A transcriptome of GENCODE's size, with the annotation as GTF."""
    gtf = bench.gtf
    human = bench.write("human.fa", islice(cycle(bench.records), 250_000))
    print(f"250,000 transcripts: {bench.score(human)}", flush=True)
    print(f"  with the GTF: {bench.score(human, '--gtf', gtf)}", flush=True)
    print(f"  and repeats: {bench.score(human, '--gtf', gtf, '--repeats', bench.options.repeats)}", flush=True)


def circles(bench: Bench) -> None:
    """A cohort of callers' files, drawn from one pool."""
    annotation, gtf = bench.annotation, bench.gtf
    rng, sequenced = random.Random(0), {header.split()[0] for header, _ in bench.records}
    pool = exon_runs(annotation.filter(annotation["id"].is_in(sequenced)), 100_000, rng)
    samples = [bench.folder / f"s{number}.bed" for number in range(100)]
    for path in samples:
        path.write_text("".join(rng.sample(pool, 10_000)))
    references = ("--kind", "circle", "--gtf", gtf, "--transcript-fasta", bench.options.transcripts)
    print(f"10,000 circles: {bench.score(samples[0], *references)}", flush=True)
    print(f"100 samples of them: {bench.score(bench.sheet(samples), *references)}", flush=True)


def interfaces(bench: Bench) -> None:
    """The same records through each way in, and with the other model set."""
    for count in (10, 5_000):
        records = bench.write("some.fa", random.Random(0).sample(bench.records, count))
        library = (sys.executable, "-c", "import rnasift; rnasift.score('some.fa', cores=1)")
        print(f"{count:,} records, command line: {bench.score(records)}")
        print(f"  library: {cost(library, bench.folder)}")
        print(f"  web page: {web_seconds(records):.2f} s wall")
        print(f"  Nextflow: {cost(('nextflow', 'run', PROJECT, '--input', records), bench.folder)}", flush=True)
    records = bench.write("some.fa", random.Random(0).sample(bench.records, 500))
    compare("paper over default, on 500 records", bench.score(records, "--models", "paper"), bench.score(records))


def cold(bench: Bench) -> None:
    ten = bench.write("ten.fa", random.Random(0).sample(bench.records, 10))
    for models in ("default", "paper"):
        print(f"ten sequences, {models}: {bench.score(ten, '--models', models, '--skip-structures', cores=2)}")
    print(f"ten sequences, with structures: {bench.score(ten, cores=2)}")


def odd(bench: Bench) -> None:
    """Inputs that nothing was tuned to."""
    rng = random.Random(0)

    def bases(count: int) -> str:
        return "".join(rng.choices("ACGT", k=count))

    for title, records in {
        "100,000 records of 40 nt": [(f"r{number}", bases(40)) for number in range(100_000)],
        "a 100 kb transcript": [("long", bases(100_000))],
        "3,000 pure repeats": [(unit, unit * size) for unit in ("A", "AT", "CAG") for size in range(30, 1030)],
        "1,000 records of N": [("unknown", "N" * 2000)] * 1000,
    }.items():
        print(f"{title}: {bench.score(bench.write('odd.fa', records))}", flush=True)
    genome = bench.write("genome.fa", [("contig", "".join(f"{bases(200)}GT{bases(4796)}AG" for _ in range(420)))])
    starts = ",".join(str(5000 * number) for number in range(363))
    for title, line in {
        "a 2 Mb span": "contig\t0\t2000000\tspan\t0\t+",
        "363 exons": f"contig\t0\t1810200\tgiant\t0\t+\t0\t0\t0\t363\t{','.join(['200'] * 363)}\t{starts}",
    }.items():
        (bench.folder / "odd.bed").write_text(line + "\n")
        print(f"{title}: {bench.score(bench.folder / 'odd.bed', '--fasta', genome)}", flush=True)
    samples = [bench.write(f"s{number}.fa", rng.sample(bench.records, 50)) for number in range(200)]
    print(f"200 samples of 50: {bench.score(bench.sheet(samples))}")
    mistake = bench.write("mistake.fa", [("chr1", "\n".join([bases(60)] * 4_000_000))])
    print(f"a 240 Mb chromosome, refused: {bench.score(mistake, status=2)}")


def main() -> None:
    every = (cpat, infernal, exons, scale, nextflow, scatter, facility, circles, interfaces, cold, odd)
    parts = {part.__name__: part for part in every}
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=parts)
    for name in ("transcripts", "annotation", "repeats", "small-rnas", "profiles"):
        parser.add_argument(f"--{name}", type=lambda path: Path(path).resolve(), required=name == "transcripts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for name in options.parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
