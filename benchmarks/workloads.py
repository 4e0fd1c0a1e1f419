"""Inputs for the benchmarks, made from a BED12 annotation, and a visit to the web page."""

import json
import random
import re
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from xopen import xopen


@dataclass(frozen=True)
class Transcript:
    name: str
    chrom: str
    strand: str
    exons: list[tuple[int, int]]
    gene: str
    biotype: str


def read_bed12(path: Path) -> list[Transcript]:
    """BED12 with the gene and its biotype as two more columns. A name that repeats counts once."""
    transcripts: dict[str, Transcript] = {}
    with xopen(path) as file:
        for chrom, start, _, name, _, strand, *_, sizes, offsets, gene, biotype in map(str.split, file):
            firsts = [int(start) + int(offset) for offset in offsets.strip(",").split(",")]
            exons = [(first, first + int(size)) for first, size in zip(firsts, sizes.split(","), strict=False)]
            transcripts.setdefault(name, Transcript(name, chrom, strand, exons, gene, biotype))
    return list(transcripts.values())


def as_gtf(transcripts: list[Transcript]) -> Iterator[str]:
    for each in transcripts:
        attributes = f'gene_id "{each.gene}"; transcript_id "{each.name}"; gene_type "{each.biotype}";'
        for start, end in each.exons:
            yield f"{each.chrom}\t.\texon\t{start + 1}\t{end}\t.\t{each.strand}\t.\t{attributes}\n"


def exon_runs(transcripts: list[Transcript], count: int, rng: random.Random) -> list[str]:
    """Circles of one to five inner exons, as lines of BED."""
    lines = []
    for number, host in enumerate(rng.choices([each for each in transcripts if len(each.exons) > 2], k=count)):
        inner = host.exons[1:-1]
        run = inner[rng.randrange(len(inner)) :][: rng.randint(1, 5)]
        lines.append(f"{host.chrom}\t{run[0][0]}\t{run[-1][1]}\tc{number}\t0\t{host.strand}\n")
    return lines


def web_seconds(records: Path) -> float:
    """From sending the form to holding the explorer, on a server of its own."""
    with subprocess.Popen(["rnasift", "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.findall(r"http://[\d.:]+", server.stderr.readline() if server.stderr else "")[0]
            visitor = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
            visitor.open(address)
            questions = ("cp_pcg", "cp_lncrna", "sp_circ", "ptrna", "ptrna_class")
            form = urlencode({"text": records.read_text(), "classifiers": questions}, doseq=True).encode()
            started = time.perf_counter()
            job = f"{address}/jobs/{json.load(visitor.open(f'{address}/jobs', form))['token']}"
            while json.load(visitor.open(job))["state"] in ("waiting", "running"):
                time.sleep(0.05)
            visitor.open(f"{job}/explorer").read()
            return time.perf_counter() - started
        finally:
            server.terminate()
