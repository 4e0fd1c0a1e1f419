"""The longest open reading frame, its protein, and the untranslated regions on either side of it."""

import numpy as np

from rnasift.core.sequences import Array, Sequences, all_words, indices, tally
from rnasift.families.batch import Batch, Columns
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.families.circrna.words import first_bases, frequencies

_CODONS = all_words(3)
_TRANSLATION = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF"
_AMINO_ACIDS = sorted(set(_TRANSLATION) - {"*"})
_ENCODES = np.array([[residue == acid for acid in _AMINO_ACIDS] for residue in _TRANSLATION], np.float64)
_START, _STOPS = _CODONS.index("ATG"), [_CODONS.index(codon) for codon in ("TAA", "TAG", "TGA")]

# Kyte and Doolittle's scale, in tenths. Stops and unknown codons count as 0.
_HYDROPATHY_OF = dict(
    zip(
        "ARNDCQEGHILKMFPSTWYV",
        (18, -45, -35, -35, 25, -35, -35, -4, -32, 45, 38, -39, 19, 28, -16, -8, -7, -9, -13, 42),
        strict=True,
    )
)
_HYDROPATHY = np.array([_HYDROPATHY_OF.get(residue, 0) for residue in _TRANSLATION + "X"], np.int8)
_HELIX, _HELIX_HYDROPATHY = 19, 16
_SIGNAL_CORE, _SIGNAL_REACH = 11, 25


def longest_orfs(sequences: Sequences) -> tuple[Array, Array]:
    """Where each sequence's longest reading frame starts, and where its stop codon does, as places in `codes`.

    A frame may run off the end, as in a partial transcript. A sequence without ATG has an empty one at its start.
    """
    triplets = sequences.words(3)
    closes = (triplets == _STOPS[0]) | (triplets == _STOPS[1]) | (triplets == _STOPS[2])
    for overhang in range(3):
        closes[np.maximum(sequences.starts + sequences.lengths - overhang, sequences.starts)] = True
    starts, stops = np.flatnonzero(triplets == _START), np.flatnonzero(closes)
    lengths = np.empty_like(starts)
    start_frames, stop_frames = starts % 3, stops % 3
    for frame in range(3):
        opening, closing = np.flatnonzero(start_frames == frame), stops[stop_frames == frame]
        lengths[opening] = closing[np.searchsorted(closing, starts[opening])] - starts[opening]

    # One number orders frames by length, and the earlier of equals first.
    size = len(triplets) + 1
    best = size - 1 - sequences.starts
    np.maximum.at(best, np.searchsorted(sequences.starts, starts, "right") - 1, lengths * size + size - 1 - starts)
    first = size - 1 - best % size
    return first, first + best // size


def reading_frame(batch: Batch, _: CircrnaLearned) -> Columns:
    sequences = batch.sequences
    first, stop = longest_orfs(sequences)
    head, tail = sequences.starts, sequences.starts + sequences.lengths
    triplets = sequences.words(3)
    residues = (stop - first) // 3
    codons = triplets[indices(first, residues, step=3)]
    usage = tally(codons, residues, 3)
    leader, trailer = sequences.triplets_within(head, first), sequences.triplets_within(stop, tail)
    return {
        "log_leader": np.log1p(first - head),
        "log_orf": np.log1p(stop - first),
        "log_trailer": np.log1p(tail - stop),
        "log_orf_end": np.log1p(stop - head),
        "log_orf_share": np.log1p(100 * (stop - first) / sequences.lengths),
        "upstream_starts": np.sqrt(leader[:, _START]),
        "kozak_purine": (first - head >= 3) & np.isin(sequences.codes[first - 3], (0, 2)),
        "has_stop": (residues > 0) & np.isin(triplets[stop], _STOPS),
        **frequencies("codon_", usage),
        **frequencies("residue_", usage @ _ENCODES, _AMINO_ACIDS),
        **frequencies("leader_", first_bases(leader, 2)),
        **frequencies("trailer_", first_bases(trailer, 2)),
        **_membrane_signs(_HYDROPATHY[codons], residues),
    }


def _membrane_signs(hydropathy: Array, residues: Array) -> Columns:
    """Secreted and membrane proteins tend to be tissue-specific, and so to host fewer known circles."""
    firsts = np.cumsum(residues) - residues
    running = np.concatenate([[0], np.cumsum(hydropathy, dtype=np.int64), np.zeros(_HELIX + _SIGNAL_REACH, np.int64)])
    helices = running[_HELIX:] - running[:-_HELIX]
    fitting = np.maximum(residues - _HELIX + 1, 0)
    bounds = np.column_stack([firsts, firsts + fitting]).ravel()
    strongest = np.maximum.reduceat(helices, bounds)[::2]
    crossing = np.add.reduceat(helices > _HELIX * _HELIX_HYDROPATHY, bounds, dtype=np.int64)[::2] * (fitting > 0)
    offsets = np.arange(_SIGNAL_REACH)
    cores = running[firsts[:, None] + offsets + _SIGNAL_CORE] - running[firsts[:, None] + offsets]
    signal = np.max(cores, axis=1, where=offsets + _SIGNAL_CORE <= residues[:, None], initial=-10 * _SIGNAL_CORE)
    return {
        "helix_hydropathy": np.where(fitting > 0, strongest / _HELIX / 10, -1),
        "log_helix_windows": np.log1p(crossing),
        "helix_share": crossing / (residues + 1),
        "signal_hydropathy": signal / _SIGNAL_CORE / 10,
    }
