"""A transcript's exons and introns as a whole. A count or length of something that it lacks is 0."""

import numpy as np

from rnasift.families.batch import Batch, Columns
from rnasift.families.circrna.learned import CircrnaLearned


def gene_structure(batch: Batch, _: CircrnaLearned) -> Columns:
    chains = batch.chains
    introns, inner = chains.intron_after, chains.length * chains.is_inner
    intron_count = np.maximum(chains.counts - 1, 1)
    logs = np.log1p(introns)
    mean_log = chains.total(logs) / intron_count
    shorter_flank = np.minimum(chains.intron_before, introns)
    sizes = {
        "exons": chains.counts,
        "span": chains.total(chains.length + introns),
        "first_exon": chains.length[chains.firsts],
        "last_exon": chains.length[chains.lasts],
        "inner_bases": chains.total(inner),
        "longest_inner_exon": chains.most(inner),
        "mean_inner_exon": chains.total(inner) / np.maximum(chains.counts - 2, 1),
        "first_intron": introns[chains.firsts],
        "last_intron": chains.intron_before[chains.lasts],
        "longest_intron": chains.most(introns),
        "longest_later_intron": chains.most(introns * ~chains.is_first),
        "best_flanks": chains.most(shorter_flank),
        "introns_under_200": chains.total((introns < 200) & ~chains.is_last),
        "introns_over_1kb": chains.total(introns > 1000),
        "introns_over_5kb": chains.total(introns > 5000),
        "flank_room": chains.total(np.sqrt(shorter_flank)),
    }
    return {f"log_{name}": np.log1p(size) for name, size in sizes.items()} | {
        "mean_log_intron": mean_log,
        "sd_log_intron": np.sqrt(chains.total((logs - mean_log[chains.owner]) ** 2 * ~chains.is_last) / intron_count),
    }


def intron_alus(batch: Batch, _: CircrnaLearned) -> Columns:
    chains, alus = batch.chains, batch.chains.alus
    bases = chains.total(alus["after_whole"])
    return {
        "log_intron_alu_bases": np.log1p(bases),
        "intron_alu_share": (bases + 100) / (chains.total(chains.intron_after) + 1000),
        "alu_bases_by_each_exon": chains.total(alus["before_1kb"] + alus["after_1kb"]) / chains.counts,
        "log_best_alu_flanks": np.log1p(chains.most(np.minimum(alus["before_3kb"], alus["after_3kb"]))),
    }
