"""What a run says of itself once its records are scored."""

from collections import Counter
from collections.abc import Iterable

import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.families import FAMILIES
from rnasift.inputs.samples import SampleInfo
from rnasift.inputs.tracks import TRACKS
from rnasift.scoring.run_info import RunInfo

# How many records had each outcome, by the name of the family and the value of its `outcome`.
Outcomes = Counter[tuple[str, str]]


def outcomes(scored: pl.DataFrame) -> Outcomes:
    counts = ((name, scored.group_by(family.outcome).len().rows()) for name, family in FAMILIES.items())
    return Counter({(name, outcome): count for name, rows in counts for outcome, count in rows if outcome})


def of_family(counts: Outcomes, family: str) -> Counter[str]:
    return Counter({outcome: count for (name, outcome), count in counts.items() if name == family})


def concluded(run: RunInfo, samples: Iterable[SampleInfo], counts: Outcomes) -> RunInfo:
    """The whole record of a run. One in which no family could answer for any record is stopped."""
    reasons = [FAMILIES[name].unanswered(of_family(counts, name)) for name in run["model_set"]["families"]]
    if all(reasons):
        raise RnasiftError(reasons[0])
    return run | {"samples": list(samples), "notes": notes_on(run, counts)}


def notes_on(run: RunInfo, counts: Outcomes) -> list[str]:
    """The notes of a run that is not yet concluded, with those on these records: all of its own, or one sample's."""
    remarks = (FAMILIES[name].remarks(of_family(counts, name)) for name in run["model_set"]["families"])
    return [*_unused_tracks(run, counts), *(note for notes in remarks for note in notes), *run["notes"]]


def _unused_tracks(run: RunInfo, counts: Outcomes) -> list[str]:
    """A variant's name ends in the tracks that it reads, as in `linear.exons+repeats`."""
    variants, used = {model["variant"] for model in run["model_set"]["models"]}, {outcome for _, outcome in counts}
    notes = []
    for track in (track.name for track in TRACKS if track.name in run["parameters"]):
        readers = sorted(variant for variant in variants if track in variant.split("+"))
        if not readers:
            notes.append(f"The {track} track changed no score: none of the chosen models reads it. Training can.")
        elif used.isdisjoint(readers):
            notes.append(f"The {track} track changed no score: no record has all that {' or '.join(readers)} needs.")
    return notes
