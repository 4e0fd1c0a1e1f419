import random
from dataclasses import replace

import numpy as np
import pytest

from synthetic import bed6, bed12, lines


@pytest.fixture(scope="module")
def repeats():
    """Unsorted and overlapping, on either side of an Alu element's size, and none on chr20."""
    rng = random.Random(0)
    starts = [(chrom, rng.randrange(20_000)) for chrom in "23" * 80]
    return [(chrom, start, start + rng.choice([100, 269, 270, 300, 325, 326])) for chrom, start in starts]


def naive(repeats, transcript):
    if transcript.chrom == "chr20":
        return None
    covered = np.zeros(100_000, int)
    for chrom, start, end in repeats:
        if f"chr{chrom}" == transcript.chrom and 270 <= end - start <= 325:
            covered[start:end] = 1
    introns = [
        covered[before[1] : after[0]] for before, after in zip(transcript.exons, transcript.exons[1:], strict=False)
    ]
    windows = {"whole": slice(None), "left_1kb": slice(1000), "right_1kb": slice(-1000, None)}
    windows |= {"left_3kb": slice(3000), "right_3kb": slice(-3000, None)}
    return [{name: intron[window].sum() for name, window in windows.items()} for intron in introns]


def test_a_transcripts_introns_equal_a_naive_count(prepare, world, files, repeats):
    first = world.transcripts[0]
    odd = [replace(first, exons=first.exons[:1]), replace(first, exons=(first.exons[0], (15_000, 15_100)))]
    transcripts = odd + world.transcripts
    records = prepare(bed12(transcripts), fasta=files["genome"], repeats=lines(repeats))
    assert records["intron_alus"] == [naive(repeats, each) for each in transcripts]


def test_a_circle_has_its_hosts_introns_and_a_span_has_none(prepare, world, files, repeats):
    hosts = {each.id: each for each in world.transcripts}
    text = bed6(world.circles) + "chr2\t100\t200\tspan\t0\t+\n"
    records = prepare(text, "circle", fasta=files["genome"], gtf=files["gtf"], repeats=lines(repeats))
    assert records["intron_alus"] == [*(naive(repeats, hosts[name]) for name in records["transcript_id"][:-1]), None]
