"""A run of exons as a candidate circle: its flanking introns, its place in the transcript, and its bases.

The same functions describe a caller's circle, and every run that a transcript could back-splice.
"""

from collections.abc import Callable

import numpy as np
import polars as pl

from rnasift.core.sequences import Array, all_words
from rnasift.families.batch import Batch, Columns
from rnasift.families.chains import Chains
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.families.circrna.words import first_bases

RunFeatures = Callable[[Chains, Array, Array], Columns]  # of the chains, and each run's first and last exon

_PAIRS = all_words(2)
_TELLING_WORDS = {
    **{pair: [pair] for pair in ("AA", "CA", "CC", "CG", "GA", "GG", "TA", "TT")},
    "gc": [pair for pair in _PAIRS if pair[0] in "CG"],
    "purine": [pair for pair in _PAIRS if pair[0] in "AG"],
}
_COUNTED = np.array([[pair in pairs for pairs in _TELLING_WORDS.values()] for pair in _PAIRS], np.float64)


def run_structure(chains: Chains, first: Array, last: Array) -> Columns:
    host, length, rank = chains.owner[first], chains.length, chains.rank
    before, after = np.log1p(chains.intron_before), np.log1p(chains.intron_after)
    up, down = before[first], after[last]
    usual = (chains.total(after) / np.maximum(chains.counts - 1, 1))[host]
    longest = chains.most(after)[host]
    position = chains.sum_before(length + chains.intron_after)
    span, bases = chains.total(length + chains.intron_after)[host], chains.total(length)[host]
    spliced = chains.offset[last] + length[last] - chains.offset[first]
    genomic = position[last] + length[last] - position[first]
    inside = _reduce(np.maximum, after, first, last)
    introns = pl.DataFrame({"owner": chains.owner, "after": after}).select(
        order=pl.col("after").rank("min", descending=True).over("owner"),
        longest_before=pl.col("after").cum_max().over("owner"),
        longest_after=pl.col("after").cum_max(reverse=True).over("owner"),
    )
    order, longest_before, longest_after = (column.to_numpy() for column in introns)
    return {
        "run_exons": last - first + 1,
        "run_length": spliced,
        "run_span": genomic,
        "run_with_previous_exon": spliced + length[first - 1],
        "run_with_next_exon": spliced + length[last + 1],
        "acceptor_exon": length[first],
        "donor_exon": length[last],
        "previous_exon": length[first - 1],
        "next_exon": length[last + 1],
        "longest_run_exon": _reduce(np.maximum, length, first, last + 1),
        "upstream_intron": up,
        "downstream_intron": down,
        "both_flanks": up + down,
        "shorter_flank": np.minimum(up, down),
        "upstream_over_usual": up - usual,
        "downstream_over_usual": down - usual,
        "upstream_over_longest": up - longest,
        "downstream_over_longest": down - longest,
        "upstream_order": order[first - 1],
        "downstream_order": order[last],
        "upstream_over_earlier": up - longest_before[first - 2] * (rank[first] > 1),
        "downstream_over_later": down - longest_after[last + 1],
        "second_upstream_intron": before[first - 1],
        "second_downstream_intron": after[last + 1],
        "intron_after_acceptor": after[first],
        "intron_before_donor": before[last],
        "acceptor_contrast": up - after[first],
        "donor_contrast": down - before[last],
        "longest_inner_intron": inside,
        "shortest_inner_intron": _reduce(np.minimum, after, first, last),
        "mean_inner_intron": (genomic - spliced) / np.maximum(last - first, 1),
        "upstream_over_inner": up - inside,
        "downstream_over_inner": down - inside,
        "shorter_flank_over_inner": np.minimum(up, down) - inside,
        "exons_before": rank[first],
        "exons_after": chains.counts[host] - 1 - rank[last],
        "donor_rank": rank[last],
        "place_in_host": (rank[first] + rank[last]) / chains.counts[host],
        "bases_before": chains.offset[first],
        "bases_after": bases - chains.offset[first] - spliced,
        "span_before": position[first],
        "span_after": span - position[first] - genomic,
        "host_exons": chains.counts[host],
        "host_length": bases,
        "host_span": span,
        "host_usual_intron": usual,
    }


def run_bases(chains: Chains, first: Array, last: Array) -> Columns:
    counts = (first_bases(chains.triplets, 2) @ _COUNTED).astype(np.int64)
    spliced = chains.offset[last] + chains.length[last] - chains.offset[first]
    columns = {}
    for name, count in zip(_TELLING_WORDS, counts.T, strict=True):
        share, earlier = count / chains.length, chains.sum_before(count)
        columns[f"acceptor_exon_{name}"], columns[f"donor_exon_{name}"] = share[first], share[last]
        columns[f"run_{name}"] = (earlier[last] + count[last] - earlier[first]) / spliced
        if name in ("gc", "CG", "purine"):
            usual = (chains.total(count) / chains.total(chains.length))[chains.owner[first]]
            columns[f"host_{name}"], columns[f"run_{name}_over_host"] = usual, columns[f"run_{name}"] - usual
            columns[f"neighbours_{name}"] = share[first - 1] + share[last + 1]
    return columns


def run_alus(chains: Chains, first: Array, last: Array) -> Columns:
    """Alu elements on both sides can pair across the run, and those inside compete for them."""
    columns: Columns = {}
    for reach in ("1kb", "3kb", "whole"):
        before, after = chains.alus[f"before_{reach}"], chains.alus[f"after_{reach}"]
        columns |= {
            f"alu_upstream_{reach}": before[first],
            f"alu_downstream_{reach}": after[last],
            f"alu_both_sides_{reach}": np.minimum(before[first], after[last]),
            f"alu_after_acceptor_{reach}": after[first],
            f"alu_before_donor_{reach}": before[last],
        }
    return columns


RUN_GROUPS: dict[str, RunFeatures] = {"run_structure": run_structure, "run_bases": run_bases, "flank_alus": run_alus}


def of_own_run(features: RunFeatures) -> Callable[[Batch, CircrnaLearned], Columns]:
    return lambda batch, _: features(batch.chains, *batch.chains.own_runs())


def run_features(chains: Chains, first: Array, last: Array, groups: list[str]) -> Columns:
    return {name: values for group in groups for name, values in RUN_GROUPS[group](chains, first, last).items()}


def _reduce(operation: np.ufunc, values: Array, first: Array, stop: Array) -> Array:
    """The operation over each range, or 0 where that is empty."""
    return np.asarray(operation.reduceat(values, np.column_stack([first, stop]).ravel())[::2] * (stop > first))
