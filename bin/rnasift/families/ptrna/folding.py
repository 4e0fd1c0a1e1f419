"""Minimum free energy structures, from ViennaRNA."""


def fold(sequence: str) -> tuple[str, float]:
    """The structure in dot-bracket notation and its energy in kcal/mol, as RNAfold gives them."""
    import RNA  # most shards of most runs fold nothing

    # The library's tables of special loops are spelled with U.
    structure, energy = RNA.fold(sequence.replace("T", "U"))
    return structure, round(energy, 2)
