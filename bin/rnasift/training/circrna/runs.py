"""Learning which runs of a host's exons are circles: for the back-splice ranker, and for circles with a host."""

from functools import cache
from typing import Any

import numpy as np
import polars as pl
from catboost import CatBoost, sum_models
from sklearn.linear_model import LogisticRegression

from rnasift.core.sequences import Array
from rnasift.families.chains import Chains
from rnasift.families.circrna.backsplices import calibration_terms, run_log_odds
from rnasift.families.circrna.junctions import run_features
from rnasift.families.circrna.learned import Ranker
from rnasift.models.estimators import BoostedTrees
from rnasift.models.evaluation import Figure
from rnasift.training.circrna.folds import Round
from rnasift.training.learners import SEED, export_boosted, fit_catboost
from rnasift.training.metrics import share

_RIVALS = 4  # runs in no database that are drawn for each known one
_LENGTH_BINS = 20
_FEWEST_HOSTS = 100


class Runs:
    """Every inner run of some hosts. A host's known circles and its other runs weigh the same, so that the trees
    learn what sets a circle apart within its gene, and not which genes have many.
    """

    def __init__(self, records: pl.DataFrame, groups: list[str]) -> None:
        one_a_gene = pl.col("evaluated") | pl.col("sequence").is_null()
        measured = pl.col("intron_alus").is_not_null() | ("flank_alus" not in groups)
        hosts = records.filter(pl.col("label"), one_a_gene, measured, kind="linear", evidence="exons")
        self.hosts, self.groups = hosts, groups
        chains = Chains(
            hosts.with_columns(pl.col("sequence").fill_null(pl.repeat("", pl.len()).str.pad_end(pl.col("length"), "N")))
        )
        first, last = chains.inner_runs()
        host = chains.owner[first]
        self._chains, self._first, self._last = chains, first, last
        places = pl.DataFrame(
            {
                "host": host,
                "start": np.minimum(chains.start[first], chains.start[last]),
                "end": np.maximum(chains.end[first], chains.end[last]),
            }
        )
        circles = hosts.select("circles", host=pl.int_range(pl.len())).explode("circles").unnest("circles")
        known = places.join(circles, on=["host", "start", "end"], how="left", maintain_order="left")
        self.is_circle: Array = known["primary"].fill_null(False).to_numpy()
        credit = known["support"].fill_null(0).to_numpy() + self.is_circle

        chance = _RIVALS * np.bincount(host, credit > 0)[host] / np.bincount(host)[host]
        drawn = (credit > 0) | (np.random.default_rng(SEED).random(len(host)) < chance)
        columns = run_features(chains, first[drawn], last[drawn], groups)
        self.names = list(columns)
        self._matrix = np.array(list(columns.values()), np.float32).T
        self._of_bases = [self.names.index(name) for name in run_features(chains, first[:0], last[:0], ["run_bases"])]
        self._labels, self._credit, self._host = credit[drawn] > 0, credit[drawn], host[drawn]
        self.trees = cache(self._trees)

    def _trees(self, each: Round, match_lengths: bool) -> BoostedTrees:
        """Trees on structure from all hosts, then more trees on everything from those whose sequence is known."""
        weights = self._weights(match_lengths)
        train = each.trains_on(self.hosts)[self._host] & (weights > 0)
        sequenced = train & self.hosts["sequence"].is_not_null().to_numpy()[self._host]

        def fit(rows: Array, **options: Any) -> CatBoost:
            data = self._matrix[rows], self._labels[rows].astype(int), weights[rows]
            return fit_catboost(*data, depth=6, rsm=0.3, leaf_estimation_iterations=1, **options)

        structure = fit(train, iterations=300, learning_rate=0.08, ignored_features=self._of_bases)
        so_far = structure.predict(self._matrix[sequenced])
        bases = fit(sequenced, iterations=150, learning_rate=0.04, l2_leaf_reg=100, baseline=so_far)
        return export_boosted(sum_models([structure, bases]))

    def _weights(self, match_lengths: bool) -> Array:
        host, known = self._host, self._labels
        weights = self._credit / np.bincount(host, self._credit)[host].clip(1) ** 0.3
        weights = np.where(known, weights, np.bincount(host, weights)[host] / np.bincount(host, ~known)[host].clip(1))
        if match_lengths:
            lengths = self._matrix[:, self.names.index("run_length")]
            bins = np.searchsorted(np.quantile(lengths, np.linspace(0, 1, _LENGTH_BINS + 1)[1:-1]), lengths)
            ratio = np.bincount(bins, weights * known) / np.bincount(bins, weights * ~known).clip(1e-9)
            weights = np.where(known, weights, weights * ratio[bins])
        return np.asarray(weights / weights.mean())

    def ranker(self, each: Round) -> Ranker:
        # Probabilities are fitted on hosts that the trees did not see.
        unseen = Round(0, each.with_test)
        probe = Ranker(self.groups, self.names, self.trees(unseen, False), calibration=np.array([1.0, 0, 0, 0]))
        chosen, preference = self._log_odds(probe, unseen.validates_on(self.hosts))
        terms = calibration_terms(preference, self._chains.owner[self._first[chosen]])
        fit = LogisticRegression(fit_intercept=False).fit(terms, self.is_circle[chosen])
        calibration = np.concatenate([fit.coef_[0, :1].clip(0.01), fit.coef_[0, 1:]])
        return Ranker(self.groups, self.names, self.trees(each, False), calibration)

    def test_figures(self) -> dict[str, Figure]:
        """How often a coding host's best runs hold a known circle. A host without an inner exon counts as a miss."""
        judged = (
            self.hosts.select(pl.col("is_test") & pl.col("evaluated") & (pl.col("biotype") == "protein_coding"))
            .to_series()
            .to_numpy()
        )
        if min(judged.sum(), (~self.hosts["is_test"]).sum()) < _FEWEST_HOSTS:
            return {}
        chosen, log_odds = self._log_odds(self.ranker(Round(None, with_test=False)), judged)
        first, last = self._first[chosen], self._last[chosen]
        runs = pl.DataFrame({"host": self._chains.owner[first], "hit": self.is_circle[chosen], "odds": log_odds})
        runs = runs.with_columns(
            length=self._chains.offset[last] + self._chains.length[last] - self._chains.offset[first]
        )
        ranked = pl.col("hit").sort_by("odds", descending=True)
        hits = runs.group_by("host").agg(
            ranked.first().alias("best run is a known circle"),
            ranked.head(3).any().alias("one of the best three is"),
            pl.col("hit").mean().alias("a run at random is"),
            pl.col("hit").sort_by("length").first().alias("the shortest run is"),
            findable=pl.col("hit").any(),
        )
        hosts = self.hosts.select("region", host=pl.int_range(pl.len())).filter(judged)
        hits = hosts.join(hits, on="host", how="left", maintain_order="left").cast(pl.Float64).fill_null(0)
        figures = {name: share(hits[name].to_numpy(), hits["region"].to_numpy()) for name in hits.columns[2:-1]}
        findable = hits.filter(findable=1)
        best = share(findable["best run is a known circle"].to_numpy(), findable["region"].to_numpy())
        return figures | {"best run is, in hosts with a circle of inner exons": best}

    def _log_odds(self, ranker: Ranker, hosts: Array) -> tuple[Array, Array]:
        chosen = (hosts & self.hosts["sequence"].is_not_null().to_numpy())[self._chains.owner[self._first]]
        return chosen, run_log_odds(self._chains, self._first[chosen], self._last[chosen], ranker)
