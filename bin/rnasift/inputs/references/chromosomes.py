"""The chromosomes of human and mouse: RefSeq's accessions for them, and the lengths by which a genome is known."""

HUMAN, MOUSE = "human", "mouse"
MITOCHONDRION = "m"

SPECIES_OF_CHROMOSOME_1 = {
    # NCBI34 to GRCh38, then T2T-CHM13 1.0 and 2.0.
    **dict.fromkeys((246127941, 245522847, 247249719, 249250621, 248956422, 248387497, 248387328), HUMAN),
    # NCBI37 to GRCm39.
    **dict.fromkeys((197195432, 195471971, 195154279), MOUSE),
}


def _numbered(species: str, first_accession: int, autosomes: int) -> dict[str, tuple[str, str]]:
    names = [*map(str, range(1, autosomes + 1)), "x", "y"]
    return {f"NC_{number:06}": (species, name) for number, name in enumerate(names, first_accession)}


_ACCESSIONS = {
    **_numbered(HUMAN, 1, 22),
    **_numbered(MOUSE, 67, 19),
    "NC_012920": (HUMAN, MITOCHONDRION),
    "NC_001807": (HUMAN, MITOCHONDRION),  # hg19's chrM
    "NC_005089": (MOUSE, MITOCHONDRION),
}


def accession_species(name: str) -> str | None:
    return _look_up(name)[0]


def chromosome_of(name: str) -> str | None:
    """The chromosome that an accession stands for, in lower case and without `chr`."""
    return _look_up(name)[1]


def _look_up(name: str) -> tuple[str | None, str | None]:
    accession, dot, version = name.partition(".")
    return _ACCESSIONS.get(accession, (None, None)) if version.isdigit() or not dot else (None, None)
