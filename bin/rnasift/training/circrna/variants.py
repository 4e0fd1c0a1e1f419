"""The default recipe's variants: what each is asked, what it reads, and which examples are its own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from rnasift.core.sequences import Array
from rnasift.families.circrna.columns import CODING_POTENTIAL
from rnasift.families.circrna.features import column_names
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.inputs.tracks import TRACKS
from rnasift.models.model import Card
from rnasift.training.circrna.ensemble import Examples

_SEQUENCE = ["words", "ends", "reading_frame"]
_GROUPS = {
    "linear": {"sequence": _SEQUENCE, "exons": [*_SEQUENCE, "gene_structure"], "span": ["words", "ends"]},
    "circle": {"sequence": ["words", "ends"], "exons": ["run_structure", "run_bases"], "span": ["words", "ends"]},
}
# Repeats matter in the introns, so they have groups of their own.
_TRACKS = {
    kind: {track.name: track.group for track in TRACKS} | {"repeats": in_introns}
    for kind, in_introns in (("linear", "intron_alus"), ("circle", "flank_alus"))
}
ALL_GROUPS = sorted(
    {group for variants in _GROUPS.values() for groups in variants.values() for group in groups}
    | {group for tracks in _TRACKS.values() for group in tracks.values()}
)

_NON_HOSTS = "Genes that overlap no known circle. Some may host circles in tissues that nobody has sequenced."
_AGAINST_DECOYS = (
    "Does this circle look like a known one, beside other exon runs of its gene?",
    "Runs of inner exons of the same host and length that are in no database, and not callers' artefacts.",
)
_WORDING = {
    ("cp_pcg", "linear"): ("Does this coding transcript host a circRNA?", _NON_HOSTS),
    ("cp_lncrna", "linear"): ("Does this lncRNA host a circRNA?", _NON_HOSTS),
    ("sp_circ", "linear"): ("Is a circRNA of this host expressed in stem cells?", "Hosts of other circles only."),
    ("cp_pcg", "circle"): _AGAINST_DECOYS,
    ("cp_lncrna", "circle"): _AGAINST_DECOYS,
    ("sp_circ", "circle"): ("Is this circle expressed in stem cells?", "Known circles that were not seen in them."),
    (CODING_POTENTIAL, "linear"): ("Is this transcript of a coding gene?", "Transcripts of lncRNA genes."),
}


@dataclass(frozen=True)
class Variant:
    kind: str
    evidence: str
    groups: Sequence[str]
    tracks: Sequence[str] = ()

    @property
    def name(self) -> str:
        return "+".join([f"{self.kind}.{self.evidence}", *self.tracks])


@dataclass(frozen=True)
class Data:
    records: pl.DataFrame
    features: pl.DataFrame

    def labelled_by(self, label: pl.Expr) -> "Data":
        return Data(self.records.with_columns(label=label), self.features)

    def variants(self, kind: str) -> list[Variant]:
        """One for each evidence, and one more for exons with all the tracks that training was given."""
        variants = [Variant(kind, evidence, groups) for evidence, groups in _GROUPS[kind].items()]
        given = {
            track: group for track, group in _TRACKS[kind].items() if self.features[self.names([group])[0]].count()
        }
        if given:
            variants.append(Variant(kind, "exons", [*_GROUPS[kind]["exons"], *given.values()], list(given)))
        return variants

    def card(self, classifier: str, variant: Variant) -> Card:
        groups, wording = list(variant.groups), _WORDING[classifier, variant.kind]
        return Card(classifier, variant.name, *wording, groups, self.names(groups), [variant.kind], variant.evidence)

    def examples(self, variant: Variant, chosen: pl.Expr) -> Examples:
        fits = (pl.col("kind") == variant.kind) & ((pl.col("evidence") == "span") == (variant.evidence == "span"))
        return Examples.of(self.records, self.features, self.names(variant.groups), fits & chosen)

    def emphasis(self, variant: Variant) -> Array:
        """Lengths and structure say far more than any one word's frequency."""
        of_words = self.names([group for group in variant.groups if group in _SEQUENCE])
        return np.array([1 + (name not in of_words or name.startswith("log_")) for name in self.names(variant.groups)])

    def names(self, groups: Sequence[str]) -> list[str]:
        return [name for group in groups for name in column_names(group, CircrnaLearned(), self.records)]
