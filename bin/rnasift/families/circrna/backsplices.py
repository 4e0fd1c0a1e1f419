"""The annotation of transcripts: the likeliest back-splices of each."""

import numpy as np
import polars as pl

from rnasift.core.arrays import spread
from rnasift.core.records import IS_UNSTRANDED, OK
from rnasift.core.sequences import Array
from rnasift.families.batch import batches
from rnasift.families.chains import Chains
from rnasift.families.circrna.columns import BACKSPLICE, HOSTS
from rnasift.families.circrna.junctions import run_features
from rnasift.families.circrna.learned import CircrnaLearned, Ranker
from rnasift.families.circrna.options import CircrnaSettings
from rnasift.families.family import Ready
from rnasift.models.estimators import sigmoid

KEPT = 5
_HAS_INNER_EXON = (
    (pl.col("status") == OK)
    & ~IS_UNSTRANDED
    & (pl.col("kind") == "linear")
    & (pl.col("evidence") == "exons")
    & (pl.col("exon_starts").list.len() > 2)
)


def backsplices(records: pl.DataFrame, _: pl.DataFrame, ready: Ready[CircrnaLearned, CircrnaSettings]) -> pl.DataFrame:
    """For each record, its best runs in order, by the ranker with repeats where it has them and there is one."""
    rankers = {} if set(HOSTS).isdisjoint(ready.settings.classifiers) else ready.learned.rankers
    found = pl.Series("backsplices", [None] * records.height, pl.List(BACKSPLICE))
    for name, usable in (("with_alus", pl.col("intron_alus").is_not_null()), ("plain", pl.lit(True))):
        chosen = records.select((_HAS_INNER_EXON & usable).fill_null(False)).to_series() & found.is_null()
        if (ranker := rankers.get(name)) and chosen.any():
            ranked = pl.concat(_best_runs(batch.chains, ranker) for batch in batches(records.filter(chosen)))
            found = found.zip_with(~chosen, spread(ranked, chosen).to_series())
    return found.to_frame()


def run_log_odds(chains: Chains, first: Array, last: Array, ranker: Ranker) -> Array:
    """The log-odds that each run is a known circle, if its gene hosts any."""
    columns = run_features(chains, first, last, ranker.groups)
    matrix = np.array([columns[name] for name in ranker.features], np.float32).T
    preference = ranker.trees.predict(matrix)[:, 0]
    return np.asarray(calibration_terms(preference, chains.owner[first]) @ ranker.calibration)


def calibration_terms(preference: Array, host: Array) -> Array:
    """The trees compare runs of one host. A run's chance also depends on how many rivals it has, and how good."""
    rivals = np.log(np.bincount(host, np.exp(preference))[host])
    return np.column_stack([preference, rivals, np.log(np.bincount(host)[host]), np.ones(len(host))])


def _best_runs(chains: Chains, ranker: Ranker) -> pl.DataFrame:
    first, last = chains.inner_runs()
    log_odds, host = run_log_odds(chains, first, last, ranker).round(6), chains.owner[first]
    order = np.lexsort((-log_odds, host))
    best = order[np.arange(len(host)) - np.searchsorted(host, host) < KEPT]
    runs = pl.DataFrame(
        {
            "first_exon": chains.rank[first[best]] + 1,
            "last_exon": chains.rank[last[best]] + 1,
            "probability": sigmoid(log_odds[best]).round(4),
        }
    )
    return (
        pl.DataFrame({"host": host[best], "backsplices": runs.to_struct()})
        .group_by("host", maintain_order=True)
        .all()
        .drop("host")
    )
