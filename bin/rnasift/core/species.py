"""The species of a run, under one spelling."""

from rnasift.core.parameters import Parameter

HUMAN, MOUSE = "human", "mouse"

_SYNONYMS = dict.fromkeys(("homo sapiens", "hsapiens", "h. sapiens", "hsa"), HUMAN)
_SYNONYMS |= dict.fromkeys(("mus musculus", "mmusculus", "m. musculus", "mmu"), MOUSE)


def species_name(text: str) -> str:
    """So that `Homo_sapiens` and `Human` both match the shipped models."""
    name = text.strip().lower().replace("_", " ")
    return _SYNONYMS.get(name, name)


SPECIES = Parameter(
    "species",
    "Species of the input. Under a model of another species, circRNA scores only rank",
    HUMAN,
    spelling=species_name,
)
