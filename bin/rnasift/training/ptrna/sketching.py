"""Learn the word tables: families' sketches, and the words that pair with rRNA."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from rnasift.core.sequences import Array, Sequences, reverse_complement
from rnasift.families.batch import batches
from rnasift.families.ptrna import rrna_guides
from rnasift.families.ptrna.columns import PTRNA_CLASSES
from rnasift.families.ptrna.family_columns import NOT_PTRNA
from rnasift.families.ptrna.family_sketch import WEIGHT_UNIT, FamilySketch, HiddenClans
from rnasift.families.ptrna.gapped_words import BUCKETS, PLACES, distinct_words
from rnasift.families.ptrna.screen import Screen, screen_likeness
from rnasift.training.ptrna.background import GENOME_PIECE, TRANSCRIPT
from rnasift.training.ptrna.labelled import IS_PTRNA

_CONSERVED = 0.2  # the odds that a relative's word comes from its family's stock, and not from the background
_COMMONEST = 64  # families that share a word, beyond which it is dropped

HANDS = 10
# The lengths of record that each screen sees, and how long a family must run to be in it. Shorter records are all
# examined: nearly every snoRNA is among them, and one of a new family would be like nothing in a screen.
# Last comes the share of ordinary transcripts that may pass.
_SCREENS = ((301, 500, 0, 0.015), (501, 10**6, 300, 0.005))
_SCREEN_LIGHTEST = 2.5


class FamilyWords:
    """The words of some RNAs, counted once, from which the sketch of any subset is quickly made."""

    def __init__(self, rnas: pl.DataFrame, genomic: Array) -> None:
        order = pl.col("class").replace_strict(PTRNA_CLASSES, range(NOT_PTRNA), default=NOT_PTRNA, return_dtype=pl.Int8)
        rnas = rnas.with_columns(order=order).with_columns(index=pl.struct("order", "family").rank("dense") - 1)
        self.families = rnas.unique("index", keep="first").sort("index")
        self._family = rnas["index"].to_numpy().astype(np.int64)
        self._lengths = rnas["length"].to_numpy()
        self._votes = _votes(rnas)
        self._owners, words, places = distinct_words(Sequences(rnas["sequence"].to_list()))
        keys, self._entry = np.unique(words * self.families.height + self._family[self._owners], return_inverse=True)
        self._entry_word, self._entry_family = np.divmod(keys, self.families.height)
        self._genomic = genomic[self._entry_word]
        self._angles = np.exp(2j * np.pi / PLACES * places).astype(np.complex64)  # places wrap around

    def sketch(self, chosen: Array | bool = True, lightest: float = 0.5) -> FamilySketch:
        """Entries that weigh less than `lightest`, in natural logarithms, cost time and say little."""
        count, votes = self.families.height, self._votes * chosen
        sizes = np.bincount(self._family, votes, count)
        lengths = np.where(sizes > 0, np.bincount(self._family, votes * self._lengths, count) / sizes.clip(1e-9), 100)
        # One more, unseen member keeps a small family from being too sure of its words.
        share = np.bincount(self._entry, votes[self._owners]) / ((sizes + 1) * lengths)[self._entry_family]
        elsewhere = (np.bincount(self._entry_word, share)[self._entry_word] - share) / max(count, 1000)
        background = (1 / BUCKETS + elsewhere + self._genomic) / 2.5
        weights = np.round(np.log1p(_CONSERVED * share / background) / WEIGHT_UNIT / 4) * 4  # coarse, to compress well
        kept = weights * WEIGHT_UNIT >= lightest
        kept &= np.bincount(self._entry_word, kept)[self._entry_word] <= _COMMONEST
        classes = self.families["order"].to_numpy()
        pulls = self._angles * votes[self._owners]
        angles = np.arctan2(np.bincount(self._entry, pulls.imag)[kept], np.bincount(self._entry, pulls.real)[kept])
        places = np.round(angles * PLACES / (2 * np.pi)) % PLACES * (classes[self._entry_family[kept]] != NOT_PTRNA)
        return FamilySketch(
            entries_per_word=np.bincount(self._entry_word[kept], minlength=BUCKETS).astype(np.uint8),
            family=self._entry_family[kept].astype(np.min_scalar_type(count)),
            weight=weights[kept].astype(np.uint8),
            place=places.astype(np.uint8),
            classes=classes,
            lengths=lengths.round(1),
            chance=1.3 * np.bincount(self._entry_family, weights * background * kept, count),
        )

    def features(self, sketch: FamilySketch, queries: pl.DataFrame) -> pl.DataFrame:
        """Where a query's `hidden` is true, its whole clan is left out of the comparison."""
        clans = pl.Enum(pl.concat([self.families["clan"], queries["clan"]]).unique())
        family_clans = self.families["clan"].cast(clans).to_physical().cast(pl.Int64).to_numpy()
        hidden = pl.when("hidden").then(pl.col("clan").cast(clans).to_physical().cast(pl.Int64)).otherwise(-1)
        return pl.concat(
            pl.DataFrame(
                sketch.features(
                    batch.sequences, HiddenClans(batch.records.select(hidden).to_numpy()[:, 0], family_clans)
                )
            )
            for batch in batches(queries)
        )


@dataclass(frozen=True)
class Sketches:
    """What the feature file learns from the training RNAs, and their own features, which must not flatter them."""

    families: FamilySketch
    screens: tuple[Screen, ...]
    likeness: pl.DataFrame  # for each query, from a sketch that lacks its cluster
    passed: Array  # whether screens that lack its cluster let it through


def learn_sketches(rnas: pl.DataFrame, queries: pl.DataFrame, background: pl.DataFrame) -> Sketches:
    """`rnas` and `queries` carry a `hand`, from 0 up to HANDS, that keeps each cluster together."""
    transcripts, genomic = background.filter(form=TRANSCRIPT), genomic_shares(background)
    words, hands, query_hands = FamilyWords(rnas, genomic), rnas["hand"].to_numpy(), queries["hand"].to_numpy()
    parts = [
        words.features(words.sketch(hands != hand), queries.filter(query_hands == hand))
        for hand in np.unique(query_hands)
    ]
    likeness = pl.concat(parts)[np.argsort(np.argsort(query_hands, kind="stable"))]
    families, screens = words.sketch(), []
    passed = np.ones(queries.height, bool)
    for shortest, longest, family_length, passing in _SCREENS:
        in_range = pl.col("length").is_between(shortest, longest)
        members = rnas.filter(IS_PTRNA, pl.col("length").max().over("family") >= family_length)
        if members.is_empty() or transcripts.filter(in_range).height < 1 / passing:
            continue
        words = FamilyWords(members, genomic)
        sketch = words.sketch(lightest=_SCREEN_LIGHTEST)
        threshold = float(np.quantile(screen_likeness(sketch, transcripts.filter(in_range)), 1 - passing))
        screens.append(Screen(replace(sketch, place=np.empty(0, np.uint8)), shortest, longest, threshold))
        for hand in np.unique(query_hands):
            chosen = queries.select(in_range & (pl.col("hand") == hand)).to_series().to_numpy()
            sketch = words.sketch(members["hand"].to_numpy() != hand, _SCREEN_LIGHTEST)
            passed[chosen] = screen_likeness(sketch, queries.filter(chosen)) >= threshold
    return Sketches(families, tuple(screens), likeness, passed)


def genomic_shares(background: pl.DataFrame) -> Array:
    """How common each word is in the genome, so that a repeat within a family's member says little.

    Words are read from the pieces' other strand, and so do not flatter the pieces themselves.
    """
    pieces = [reverse_complement(piece) for piece in background.filter(form=GENOME_PIECE)["sequence"]]
    counts = np.bincount(distinct_words(Sequences(pieces)).hashes, minlength=BUCKETS)
    return np.asarray((counts + 1) / (counts.sum() + BUCKETS))


def guide_weights(rrnas: pl.DataFrame) -> Array:
    """For each word, how conserved its complement is in the rRNA family that conserves it best."""
    weights = np.zeros(4**rrna_guides.WORD + 1)
    for family in rrnas.partition_by("family"):
        antisense = Sequences([reverse_complement(sequence) for sequence in family["sequence"]])
        keys = np.unique(antisense.owners * len(weights) + antisense.words(rrna_guides.WORD))
        owners, words = np.divmod(keys, len(weights))
        votes = _votes(family)
        weights = np.maximum(weights, np.bincount(words, votes[owners], len(weights)) / (votes.sum() + 10))
    weights[-1] = 0
    return np.asarray(np.round(10 * np.log1p(20 * weights)), np.uint8)


def _votes(rnas: pl.DataFrame) -> Array:
    """A cluster has one vote, which its members share."""
    return np.asarray(1 / rnas.select(pl.len().over("cluster")).to_numpy()[:, 0])
