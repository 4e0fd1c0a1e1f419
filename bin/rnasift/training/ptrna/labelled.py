"""Labelled RNAs with their relatives, and a split of them in which no test RNA has a near copy in training."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from rnasift.core.errors import RnasiftError
from rnasift.core.sequences import Array, Sequences
from rnasift.families.ptrna.columns import PTRNA_CLASSES
from rnasift.families.ptrna.gapped_words import BUCKETS, distinct_words
from rnasift.training.learners import SEED
from rnasift.training.ptrna.tags import TAGS

TRAIN, TEST, NEW_FAMILY = SPLITS = ("train", "test", "test_new_family")
PAPER_NEGATIVES = ("tRNA", "5S_rRNA", "pre-miRNA")
IS_PTRNA = pl.col("class").is_in(PTRNA_CLASSES)
_POOL = " pool "  # in the name of a family that stands in for unnamed ones
# Whether an RNA's class has so many named clans that hiding one teaches what a new family looks like.
_IS_NAMED = ~pl.col("family").str.contains(_POOL)
IS_DIVERSE = _IS_NAMED & (pl.col("clan").filter(_IS_NAMED).n_unique().over("class") >= 20)

_FEWEST_CLUSTERS = 20
_POOLS = 64  # of a class's clusters, which stand in for families where none are named
_SHARED_WORDS = 0.1  # of the shorter RNA's words: two RNAs at 80% identity share about this much


def complete_tags(tagged: pl.DataFrame, path: Path) -> pl.DataFrame:
    """The usable records of `read_tagged`: `id`, `sequence`, `length` and every tag, none of them null."""
    for name, split in tagged.filter(~pl.col("split").is_in(SPLITS)).select("id", "split").iter_rows():
        raise RnasiftError(f"{path}: record {name} has split={split}: choose from {', '.join(SPLITS)}")
    return _with_split(_with_relatives(tagged.filter("usable"))).select("id", "sequence", "length", *TAGS)


def require_enough(rnas: pl.DataFrame, path: Path | None, others: str = "other RNAs") -> None:
    for name, chosen in ((f"ptRNAs ({', '.join(PTRNA_CLASSES)})", IS_PTRNA), (others, ~IS_PTRNA)):
        clusters = rnas.filter(chosen).unique("cluster")
        tested = (clusters["split"] != TRAIN).sum()
        if clusters.height - tested < _FEWEST_CLUSTERS or not tested:
            raise RnasiftError(
                f"{path}: too few unrelated {name}: {clusters.height - tested} to train on and {tested} to test on; "
                f"add more, for at least {_FEWEST_CLUSTERS} and 1"
            )


def _with_relatives(rnas: pl.DataFrame) -> pl.DataFrame:
    if rnas["cluster"].has_nulls():
        rnas = rnas.with_columns(cluster=_cluster(rnas))
    pool = pl.concat_str("class", pl.col("cluster").rank("dense") % _POOLS, separator=_POOL)
    rnas = rnas.with_columns(family=pl.coalesce("family", pool))
    return rnas.with_columns(clan=pl.coalesce(pl.col("clan").drop_nulls().first().over("family"), "family"))


def _cluster(rnas: pl.DataFrame) -> pl.Series:
    """Single linkage, between RNAs that share many words or were given the same cluster."""
    owners, words, _ = distinct_words(Sequences(rnas["sequence"].to_list()))
    holds = csr_array((np.ones(len(words), np.int32), (owners, words)), shape=(rnas.height, BUCKETS))
    sizes, by_word = np.bincount(owners, minlength=rnas.height), holds.T.tocsr()
    given = rnas.with_row_index().select(
        pl.when(pl.col("cluster").is_not_null()).then(pl.first("index").over("cluster")).otherwise("index")
    )
    roots = given.to_series().to_numpy().astype(np.intp)
    for first in range(0, rnas.height, 500):
        shared = (holds[first : first + 500] @ by_word).tocoo()
        rows, columns = shared.row + first, shared.col
        by_chance = sizes[rows] * sizes[columns] * 8 / BUCKETS
        near = shared.data >= np.maximum(_SHARED_WORDS * np.minimum(sizes[rows], sizes[columns]), 6) + by_chance
        roots = _join(roots, rows[near], columns[near])
    return pl.Series(roots).cast(pl.String)


def _join(roots: Array, firsts: Array, seconds: Array) -> Array:
    links = csr_array((np.ones(len(firsts)), (roots[firsts], roots[seconds])), shape=(len(roots), len(roots)))
    return np.asarray(connected_components(links, directed=False)[1][roots])


def _with_split(rnas: pl.DataFrame) -> pl.DataFrame:
    """Given test sets are kept. Otherwise an eighth of a diverse class's clans is tested, and a fifth of the rest."""
    if (rnas["split"] != TRAIN).any():
        rnas = rnas.with_columns(pl.col("split").fill_null(pl.col("split").drop_nulls().first().over("cluster")))
        rnas = rnas.with_columns(pl.col("split").fill_null(TRAIN))
        # An RNA with a near copy in training would flatter the test.
        trained = (pl.col("split") == TRAIN).any().over("cluster")
        return rnas.with_columns(split=pl.when(trained).then(pl.lit(TRAIN)).otherwise("split"))
    rnas = rnas.with_columns(new=IS_DIVERSE & (deal(rnas, "clan", 8) == 7))
    return rnas.with_columns(
        split=pl.when(pl.col("new").any().over("cluster"))
        .then(pl.lit(NEW_FAMILY))
        .when(deal(rnas, "cluster", 5) == 4)
        .then(pl.lit(TEST))
        .otherwise(pl.lit(TRAIN))
    )


def deal(rnas: pl.DataFrame, unit: str, hands: int, seed: int = SEED) -> pl.Series:
    """Deal the clusters or clans out in turn, in random order within each class. Gives each row's hand."""
    units = rnas.unique(unit, keep="first", maintain_order=True)
    units = units[np.random.default_rng(seed).permutation(units.height)].sort("class", maintain_order=True)
    return rnas[unit].replace_strict(units[unit], np.arange(units.height) % hands, return_dtype=pl.Int64)
