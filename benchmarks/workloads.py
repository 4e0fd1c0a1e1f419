"""Inputs for the benchmarks, made from an annotation, and a visit to the web page."""

import json
import random
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import polars as pl

from rnasift.families import CLASSIFIERS


def as_gtf(transcripts: pl.DataFrame) -> Iterator[str]:
    exons = transcripts.select("id", "gene_id", "biotype", "chrom", "strand", "exon_starts", "exon_ends")
    exons = exons.explode("exon_starts", "exon_ends").fill_null(".")
    for name, gene, biotype, chrom, strand, start, end in exons.iter_rows():
        attributes = f'gene_id "{gene}"; transcript_id "{name}"; gene_type "{biotype}";'
        yield f"{chrom}\t.\texon\t{start + 1}\t{end}\t.\t{strand}\t.\t{attributes}\n"


def exon_runs(transcripts: pl.DataFrame, count: int, rng: random.Random) -> list[str]:
    """Circles of one to five inner exons, as lines of BED."""
    hosts = transcripts.filter(pl.col("exon_starts").list.len() > 2).select(
        "chrom", "strand", "exon_starts", "exon_ends"
    )
    lines = []
    for number, (chrom, strand, starts, ends) in enumerate(rng.choices(hosts.rows(), k=count)):
        inner = list(zip(starts, ends, strict=True))[1:-1]
        run = inner[rng.randrange(len(inner)) :][: rng.randint(1, 5)]
        lines.append(f"{chrom}\t{run[0][0]}\t{run[-1][1]}\tc{number}\t0\t{strand}\n")
    return lines


def web_seconds(records: Path) -> float:
    """From sending the form to holding the explorer, on a server of its own."""
    with subprocess.Popen(["rnasift", "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.findall(r"http://[\d.:]+", server.stderr.readline() if server.stderr else "")[0]
            visitor = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
            visitor.open(address)
            form = urlencode({"text": records.read_text(), "classifiers": list(CLASSIFIERS)}, doseq=True).encode()
            started = time.perf_counter()
            job = f"{address}/jobs/{json.load(visitor.open(f'{address}/jobs', form))['token']}"
            while json.load(visitor.open(job))["state"] in ("waiting", "running"):
                time.sleep(0.05)
            visitor.open(f"{job}/explorer").read()
            return time.perf_counter() - started
        finally:
            server.terminate()
