"""What makes a snoRNA of a family never seen: its boxes, their spacing, and the stems around them.

A C/D snoRNA reads stem, RUGAUGA (C), guide, CUGA (D'), C', guide, CUGA (D), stem. An H/ACA snoRNA reads hairpin,
ANANNA (H), hairpin, ACA and three more bases. Each box is placed where it fits best, and the bases and stems about
that place are the features: the classifier learns what they are worth.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rnasift.core.sequences import BASES, UNKNOWN, Array, Sequences
from rnasift.families.batch import Columns
from rnasift.families.ptrna.base_pairs import helix
from rnasift.families.ptrna.hairpins import LONG, Hairpins, fold_hairpins

_CELLS = 40_000  # of a matrix of positions by sequences, so that it stays in the processor's cache
_ABSENT = -999

# What each base of a box adds to its score. The conserved G-A pairs of the kink-turn count most.
Motif = tuple[dict[str, int], ...]
_C_BOX: Motif = (
    *({"A": 14, "G": 13}, {"T": 24}, {"G": 36}, {"A": 36}),
    *({"T": 24, "A": 6, "C": 6, "G": 5}, {"G": 24, "T": 8}, {"A": 18, "T": 8}),
)
_D_BOX: Motif = ({"T": 8}, {"C": 26, "A": 10, "T": 5}, {"T": 32}, {"G": 38}, {"A": 38})
_H_BOX: Motif = ({"A": 36}, {"G": 6, "A": 4}, {"A": 36}, {"G": 6, "T": 3}, {"A": 4}, {"A": 24, "G": 5}, {"A": 8})
_ACA_BOX: Motif = ({"A": 36}, {"C": 28, "T": 14, "A": 10, "G": 10}, {"A": 36})


@dataclass(frozen=True)
class _Block:
    """Sequences of like length, as the columns of a matrix padded with unknown bases."""

    codes: Array
    lengths: Array

    @property
    def positions(self) -> Array:
        return np.arange(len(self.codes), dtype=np.int16)[:, None]

    def match(self, motif: Motif) -> Array:
        scores = np.where(self.positions + len(motif) <= self.lengths, np.int16(0), np.int16(_ABSENT))
        for offset, gains in enumerate(motif):
            for base, gain in gains.items():
                scores[: len(scores) - offset] += (self.codes[offset:] == BASES.index(base)) * np.int16(gain)
        return scores

    def at(self, track: Array, positions: Array, outside: int = _ABSENT) -> Array:
        """The track's value at one or more rows of positions, one for each sequence."""
        values = track[positions.clip(0, len(track) - 1), np.arange(track.shape[1])]
        return np.where((positions >= 0) & (positions < self.lengths), values, outside)

    def window(self, anchor: Array, offsets: range) -> Array:
        return self.at(self.codes, anchor + np.array(offsets)[:, None], UNKNOWN)

    def best(self, track: Array, first: Array | int = 0, last: Array | int = 10**4) -> tuple[Array, Array]:
        """Where the track peaks between two positions, and how high."""
        allowed = (self.positions >= first) & (self.positions <= np.minimum(last, self.lengths - 1))
        masked = np.where(allowed, track, np.int16(_ABSENT))
        return masked.argmax(axis=0).astype(np.int16), masked.max(axis=0)

    def bases(self, name: str, anchor: Array, offsets: range) -> Columns:
        names = (f"base_{name}{offset:+}" for offset in offsets)
        return dict(zip(names, self.window(anchor, offsets), strict=True))

    def composition(self, name: str, anchor: Array, offsets: range) -> Columns:
        window = self.window(anchor, offsets)
        return {f"{name}_{base}": (window == code).sum(axis=0) for code, base in enumerate(BASES)}


def sno_boxes(sequences: Sequences) -> Columns:
    columns: Columns = {}
    for rows, block in _blocks(sequences):
        hairpins = fold_hairpins(block.codes)
        found = _overall_fold(block, hairpins) | _cd_boxes(block, hairpins) | _haca_boxes(block, hairpins)
        for name, values in found.items():
            if name not in columns:
                columns[name] = np.empty(len(sequences), np.int16)
            columns[name][rows] = values
    return columns


def _blocks(sequences: Sequences) -> Iterator[tuple[Array, _Block]]:
    order = np.argsort(-sequences.lengths, kind="stable")
    while True:
        height = int(sequences.lengths[order[:1]].max(initial=2 * LONG)) + 1
        widest = order[: max(64, _CELLS // height)]
        rows, order = np.split(order, [int(np.sum(sequences.lengths[widest] >= (height - 2 * LONG) // 2))])
        lengths = sequences.lengths[rows]
        # Past its end, a sequence repeats the unknown base that follows it.
        codes = sequences.codes[sequences.starts[rows] + np.minimum(np.arange(height)[:, None], lengths)]
        yield rows, _Block(codes, lengths.astype(np.int16))
        if not len(order):
            return


def _ahead(track: Array, distance: int) -> Array:
    """The track as seen from `distance` bases upstream; a negative distance looks back."""
    moved = np.full_like(track, _ABSENT)
    if distance >= 0:
        moved[: len(track) - distance] = track[distance:]
    else:
        moved[-distance:] = track[:distance]
    return moved


def _best_ahead(track: Array, nearest: int, doublings: int) -> Array:
    """The track's maximum over 2**doublings positions, from `nearest` bases downstream."""
    track = _ahead(track, min(nearest, 0))
    for step in range(doublings):
        track = np.maximum(track, _ahead(track, 2**step))
    return _ahead(track, max(nearest, 0))


def _straying(distance: Array, low: int, high: int, cost: int) -> Array:
    """A penalty that grows with the logarithm of how far a distance lies outside its usual range."""
    excess = np.maximum(low - distance, distance - high)
    return np.asarray((cost * np.log2(1 + np.arange(256) / 2)).astype(np.int16).take(excess, mode="clip"))


def _overall_fold(block: _Block, hairpins: Hairpins) -> Columns:
    end, strongest = block.best(hairpins.long_ending)
    width, zero = block.at(hairpins.long_width, end), np.zeros_like(block.lengths)
    head, tail = block.window(zero, range(16)), block.window(block.lengths, range(-1, -17, -1))
    return {
        "fold_stability": hairpins.total,
        "fold_stability_per_base": 100 * hairpins.total.astype(np.int32) // block.lengths,
        "long_hairpin": strongest,
        "long_hairpin_width": width,
        "long_hairpin_share": 100 * width // block.lengths,
        "long_hairpin_tail": block.lengths - end,
        "short_hairpin": block.best(hairpins.short_ending)[1],
        "short_hairpin_at_end": block.best(hairpins.short_ending, block.lengths - 14)[1],
        "end_to_end_stem": _best_helix(head, tail, 4),
        **block.composition("head", zero, range(15)),
        **block.composition("tail", block.lengths, range(-12, 0)),
        **block.bases("start", zero, range(3)),
        **block.bases("end", block.lengths, range(-7, 0)),
    }


def _best_helix(first: Array, second: Array, slack: int) -> Array:
    size = len(first) - slack
    shifts = [(shift, 0) for shift in range(slack + 1)] + [(0, shift) for shift in range(1, slack + 1)]
    firsts = np.stack([first[shift : shift + size] for shift, _ in shifts], axis=1)
    seconds = np.stack([second[shift : shift + size] for _, shift in shifts], axis=1)
    return np.asarray(helix(firsts, seconds).max(axis=0))


def _cd_boxes(block: _Block, hairpins: Hairpins) -> Columns:
    c_scores, d_scores = block.match(_C_BOX), block.match(_D_BOX)
    from_start = _straying(block.positions, 3, 9, 8)
    from_end = _straying(block.lengths - block.positions - len(_D_BOX), 2, 7, 8)
    columns: Columns = {}
    # Once where a mature RNA has its boxes, and once anywhere, as in a contig with flanks.
    for name, c_track, d_track in (
        ("free", c_scores, d_scores),
        ("mature", c_scores - from_start, d_scores - from_end),
    ):
        d_box, both = block.best(d_track + _ahead(np.maximum.accumulate(c_track), -30))
        c_box, _ = block.best(c_track, last=d_box - 30)
        upstream, downstream = block.window(c_box, range(-1, -13, -1)), block.window(d_box, range(5, 17))
        columns |= {
            f"{name}_cd": both,
            f"{name}_c": block.at(c_scores, c_box),
            f"{name}_d": block.at(d_scores, d_box),
            f"{name}_c_start": c_box,
            f"{name}_d_tail": block.lengths - d_box,
            f"{name}_cd_distance": d_box - c_box,
            f"{name}_cd_stem": _best_helix(upstream, downstream, 3),
            f"{name}_kink_stem": helix(upstream[1:6], downstream[:5]),
            f"{name}_kink_stem_shifted": helix(upstream[:5], downstream[:5]),
        }
    inner_c_scores = np.where(block.positions <= d_box - 15, c_scores, np.int16(_ABSENT))
    inner_d, inner_pair = block.best(d_scores + _best_ahead(inner_c_scores, 7, 5), c_box + 15, d_box - 20)
    inner_c, inner_c_score = block.best(inner_c_scores, inner_d + 7, inner_d + 38)
    return columns | {
        "inner_cd": inner_pair,
        "inner_c": inner_c_score,
        "inner_d": block.at(d_scores, inner_d),
        "best_inner_c": block.best(inner_c_scores, c_box + 15)[1],
        "best_inner_d": block.best(d_scores, c_box + 15, d_box - 15)[1],
        "c_to_inner_d": inner_d - c_box,
        "inner_d_to_inner_c": inner_c - inner_d,
        "inner_c_to_d": d_box - inner_c,
        "four_boxes": columns["mature_cd"] + inner_pair.clip(100) // 2 + columns["mature_cd_stem"] // 3,
        "fold_lost_to_c": hairpins.total - block.at(hairpins.after, c_box + 7, 0),
        "fold_lost_to_d": hairpins.total - block.at(hairpins.before, d_box, 0),
        "hairpin_before_d": block.best(hairpins.short_ending, d_box - 10, d_box)[1],
        **block.composition("after_c", c_box, range(7, 19)),
        **block.composition("before_d", d_box, range(-12, 0)),
        **block.bases("c", c_box, range(-3, 11)),
        **block.bases("d", d_box, range(-2, 8)),
        **block.bases("inner_d", inner_d, range(6)),
        **block.bases("inner_c", inner_c, range(7)),
    }


def _haca_boxes(block: _Block, hairpins: Hairpins) -> Columns:
    h_scores, aca_scores = block.match(_H_BOX), block.match(_ACA_BOX)
    stem_before = _best_ahead(hairpins.long_ending, -2, 1).clip(-100, 200)
    # What the fold loses if the six bases from here must lie between hairpins.
    opening = hairpins.total - hairpins.before - _ahead(hairpins.after, 6).clip(0)
    tail = block.lengths - block.positions - len(_ACA_BOX)
    hinges = h_scores + stem_before // 8 - opening // 5
    columns: Columns = {}
    for name, cost in (("free", 3), ("mature", 16)):
        aca, aca_fit = block.best(aca_scores + stem_before // 8 - _straying(2 * tail, 6, 6, cost), block.lengths // 2)
        h_box, h_fit = block.best(hinges - _straying(aca - block.positions, 55, 85, 10), 40, aca - 40)
        columns |= {
            f"{name}_haca": aca_fit + h_fit.clip(0),
            f"{name}_aca_fit": aca_fit,
            f"{name}_h_fit": h_fit,
            f"{name}_aca": block.at(aca_scores, aca),
            f"{name}_h": block.at(h_scores, h_box),
            f"{name}_aca_tail": block.lengths - aca,
            f"{name}_h_start": h_box,
            f"{name}_h_to_aca": aca - h_box,
            f"{name}_h_opening": block.at(opening, h_box),
            f"{name}_aca_opening": block.at(opening, aca),
        }
    for name, box in (("h", h_box), ("aca", aca)):
        end, stability = block.best(hairpins.long_ending, box - 4, box - 1)
        width = block.at(hairpins.long_width, end)
        # The stem above the pocket that holds the target uridine ends 14 to 16 bases before the box.
        upper = np.maximum(hairpins.short_ending, hairpins.long_ending)
        columns |= {
            f"{name}_hairpin": stability,
            f"{name}_hairpin_gap": box - end,
            f"{name}_hairpin_width": width,
            f"{name}_hairpin_start": end - width - (0 if name == "h" else h_box),
            f"{name}_hairpin_shortfall": block.best(hairpins.long_ending, box - 25, box + 10)[1] - stability,
            f"{name}_upper_stem": block.best(upper, box - 18, box - 14)[1],
            f"{name}_pocket": block.best(upper, box - 13, box - 9)[1] - block.best(upper, box - 18, box - 14)[1],
            **block.composition(f"{name}_lower_stem", box, range(-8, 0)),
            **block.composition(f"{name}_pocket", box, range(-15, -8)),
        }
    return columns | {
        "fold_before_h": block.at(hairpins.before, h_box),
        "fold_after_h": block.at(hairpins.after, h_box + 6),
        "hairpin_at_start": block.best(hairpins.long_starting, 0, 8)[1],
        "hairpin_after_h": block.best(hairpins.long_starting, h_box + 6, h_box + 20)[1],
        **block.bases("h", h_box, range(-3, 10)),
        **block.bases("aca", aca, range(-4, 6)),
    }
