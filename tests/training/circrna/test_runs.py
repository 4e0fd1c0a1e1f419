from statistics import mean

import numpy as np
import polars as pl
import pytest

from rnasift.families.chains import Chains
from rnasift.families.circrna.backsplices import run_log_odds
from rnasift.families.circrna.options import CircrnaLabels
from rnasift.training.circrna import build_dataset, runs
from rnasift.training.circrna.folds import Round
from rnasift.training.circrna.runs import Runs
from synthetic import known_circles, make_world
from training.leak_checks import STANDARD_ERRORS, hasten, spoil_runs, watch

GROUPS = ["run_structure", "run_bases"]
# Its circles are drawn at random from each gene's inner runs, which is what shuffling the labels would give.
WORLD = make_world(genes_per_contig=100, contigs=("chr2", "chr3", "chr4"))
BEST, AT_RANDOM = "best run is a known circle", "a run at random is"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    hasten(monkeypatch)
    monkeypatch.setattr(runs, "_FEWEST_HOSTS", 30)


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    """Some test genes also have a circle of their first exon, which no run can be. One has no inner exon."""
    files = WORLD.write(tmp_path_factory.mktemp("world"))
    hosts = {circle.gene for circle in WORLD.circles}
    others = [each for each in WORLD.transcripts if each.chrom == "chr3" and each.gene not in hosts][:8]
    rows = "".join(f"chr3\t{each.start}\t{each.exons[0][1]}\t{each.strand}\t.\tK562\t.\t.\t1\n" for each in others)
    files["known_circles"].write_text(known_circles(WORLD.circles) + rows)
    inputs = CircrnaLabels({"fasta": files["genome"], "gtf": files["gtf"]}, circles=files["known_circles"])
    records = build_dataset(inputs, "default")[0]
    is_cut = (pl.col("gene_id") == others[0].gene) & pl.col("evidence").eq("exons")
    return records.with_columns(
        pl.when(is_cut).then(pl.col(name).list.head(2)).otherwise(name) for name in ("exon_starts", "exon_ends")
    )


def naive_figures(records, ranker):
    """A host at a time, with the circles from the world itself."""
    circles = {(circle.chrom, circle.exons) for circle in WORLD.circles}
    hosts = records.filter("is_test", "evaluated", "label", kind="linear", evidence="exons", biotype="protein_coding")
    by_odds, by_length = [], []
    for host in hosts.iter_slices(1):
        chrom, strand, starts, ends = host.select("chrom", "strand", "exon_starts", "exon_ends").row(0)
        exons = list(zip(starts, ends, strict=True))[:: 1 if strand == "+" else -1]
        inner = [(first, last) for first in range(1, len(exons) - 1) for last in range(first, len(exons) - 1)]
        odds = run_log_odds(Chains(host), *np.transpose(inner), ranker) if inner else []
        chosen = [tuple(sorted(exons[first : last + 1])) for first, last in inner]
        lengths = [sum(end - start for start, end in run) for run in chosen]
        hits = np.array([(chrom, run) in circles for run in chosen] or [False])
        by_odds.append(hits[np.argsort(np.negative(odds), kind="stable")].tolist() if inner else [False])
        by_length.append(bool(hits[np.argmin(lengths or [0])]))
    return {
        BEST: mean(hits[0] for hits in by_odds),
        "one of the best three is": mean(any(hits[:3]) for hits in by_odds),
        AT_RANDOM: mean(map(mean, by_odds)),
        "the shortest run is": mean(by_length),
        "best run is, in hosts with a circle of inner exons": mean(hits[0] for hits in by_odds if any(hits)),
    }


def test_figures_equal_those_of_a_host_at_a_time(records):
    learned = Runs(records, GROUPS)
    expected = naive_figures(records, learned.ranker(Round(None, with_test=False)))
    assert len(set(expected.values())) == len(expected)
    assert {name: each["value"] for name, each in learned.test_figures().items()} == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("few", [pl.col("is_test"), ~pl.col("is_test")], ids=["tested", "trained"])
def test_too_few_hosts_give_no_figures(records, few):
    assert Runs(records.filter(~few | (pl.col("start") < 50_000)), GROUPS).test_figures() == {}


def trials(records, is_spoiled):
    """Each time that `test_figures` applies a ranker: the genes to which it does, and the ranker's arrays."""
    found = []

    def note(_, chains, first, last, ranker):
        genes = chains.records["gene_id"].gather(chains.owner[first]).to_list()
        found.append((genes, {name: array.tolist() for name, array in ranker.to_archive().arrays.items()}))

    sequence = pl.when(is_spoiled).then(pl.col("sequence").str.reverse()).otherwise("sequence")
    with pytest.MonkeyPatch.context() as monkeypatch:
        spoil_runs(monkeypatch, is_spoiled)
        watch(monkeypatch, runs, "run_log_odds", note)
        Runs(records.with_columns(sequence=sequence), GROUPS).test_figures()
    return found


def leaking_trials(records):
    """Of the calibration and the test: whether spoiling the hosts that it judges changes the ranker."""
    return [
        trials(records, pl.col("gene_id").is_in(genes))[index][1] != ranker
        for index, (genes, ranker) in enumerate(trials(records, pl.repeat(False, pl.len())))
    ]


def leak_trees(monkeypatch):
    trees = Runs._trees
    monkeypatch.setattr(Runs, "_trees", lambda self, _, match: trees(self, Round(None, with_test=True), match))


def test_a_ranker_is_calibrated_and_tested_on_hosts_that_it_never_read(records):
    assert leaking_trials(records) == [False, False]


def test_a_leak_shows_in_the_ranker(monkeypatch, records):
    leak_trees(monkeypatch)
    assert leaking_trials(records) == [True, True]


def errors_above_chance(records):
    learned = Runs(records, GROUPS)
    figures, count = learned.test_figures(), learned.hosts.filter("is_test", biotype="protein_coding").height
    chance = figures[AT_RANDOM]["value"]
    return (figures[BEST]["value"] - chance) / np.sqrt(chance * (1 - chance) / count)


def test_circles_at_random_are_ranked_by_chance(records):
    assert abs(errors_above_chance(records)) < STANDARD_ERRORS


def test_a_leak_lifts_circles_at_random_above_chance(monkeypatch, records):
    leak_trees(monkeypatch)
    assert errors_above_chance(records) > STANDARD_ERRORS
