"""The chromosomes of human and mouse: RefSeq's accessions for them, and the lengths by which a genome is known."""

from rnasift.core.species import HUMAN, MOUSE

MITOCHONDRION = "m"

SPECIES_OF_CHROMOSOME_1 = {
    # NCBI34 to GRCh38, then T2T-CHM13 1.0 and 2.0.
    **dict.fromkeys((246127941, 245522847, 247249719, 249250621, 248956422, 248387497, 248387328), HUMAN),
    # NCBI37 to GRCm39.
    **dict.fromkeys((197195432, 195471971, 195154279), MOUSE),
}


# The versions of the accessions of GRCh37 and of GRCm38, in order. Each rose by one in the next assembly.
_GRCH37 = (10, 11, 11, 11, 9, 11, 13, 10, 11, 10, 9, 11, 10, 8, 9, 9, 10, 9, 9, 10, 8, 10, 10, 9)
_GRCM38 = (6, 7, *[6] * 17, 7, 7)
_VERSIONS_BY_CHROMOSOME_1 = {
    length: {f"NC_{number:06}": str(version + step) for number, version in enumerate(versions, first)}
    for first, versions, lengths in ((1, _GRCH37, (249250621, 248956422)), (67, _GRCM38, (195471971, 195154279)))
    for step, length in enumerate(lengths)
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


def is_of_another_assembly(name: str, chromosome_1: int | None) -> bool:
    """Whether an accession's version is known not to be that of the assembly whose chromosome 1 has this length."""
    accession, _, version = name.partition(".")
    return bool(version) and version != _VERSIONS_BY_CHROMOSOME_1.get(chromosome_1 or 0, {}).get(accession, version)


def _look_up(name: str) -> tuple[str | None, str | None]:
    accession, dot, version = name.partition(".")
    return _ACCESSIONS.get(accession, (None, None)) if version.isdigit() or not dot else (None, None)
