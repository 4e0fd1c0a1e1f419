"""Contig names across files, which may be UCSC's, Ensembl's or RefSeq's, and contig lengths, which may not differ."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import combinations, islice

import polars as pl

from rnasift.core.species import HUMAN
from rnasift.inputs.references.chromosomes import (
    MITOCHONDRION,
    SPECIES_OF_CHROMOSOME_1,
    accession_species,
    chromosome_of,
    is_of_another_assembly,
)
from rnasift.inputs.text.source import Source

Lengths = Mapping[str, int]

_DECLARED_LENGTH = re.compile(r"##sequence-region\s+(\S+)\s+1\s+(\d+)|##contig=<ID=([^,>]+),(?:.*,)?length=(\d+)")


class Contigs(Collection[str]):
    """The contigs of a reference, indexed once, so that a look-up costs no more among many scaffolds than among few."""

    def __init__(self, names: Iterable[str], species: str | None = None, chromosome_1: int | None = None) -> None:
        """The length of chromosome 1 tells the assembly, and with it the species."""
        self.codes = {name: code for code, name in enumerate(dict.fromkeys(names))}
        self.species, self.chromosome_1 = SPECIES_OF_CHROMOSOME_1.get(chromosome_1 or 0, species), chromosome_1

    @classmethod
    def of(cls, names: Collection[str]) -> "Contigs":
        return names if isinstance(names, cls) else cls(names)

    def __contains__(self, name: object) -> bool:
        return name in self.codes

    def __iter__(self) -> Iterator[str]:
        return iter(self.codes)

    def __len__(self) -> int:
        return len(self.codes)

    def has_contig(self) -> pl.Expr:
        """Whether a row's `chrom` is one of these."""
        return of_contig(self.codes).is_not_null()

    def match(self, name: str) -> str | None:
        """The one contig that a name can mean, if there is one."""
        if name in self.codes:
            return name
        found = self._by_key.get(contig_key(name))
        if found and (species := accession_species(name)):
            # Another version of an accession is the chromosome of another assembly.
            is_other_version = accession_species(found) and "." in found and "." in name
            is_other_species = species != (accession_species(found) or self.species or species)
            if is_other_version or is_other_species or is_of_another_assembly(name, self.chromosome_1):
                return None
        return found

    @cached_property
    def _by_key(self) -> dict[str, str | None]:
        by_key: dict[str, str | None] = {}
        for name in self.codes:
            key = contig_key(name)
            by_key[key] = None if key in by_key else name
        return by_key


def of_contig(values: Mapping[str, int]) -> pl.Expr:
    """The value for each row's `chrom`, or null. Polars would convert the whole mapping again for every table."""

    def looked_up(names: pl.Series) -> pl.Series:
        here = {name: values[name] for name in names.unique() if name in values}
        return names.replace_strict(here, default=None, return_dtype=pl.Int64).cast(pl.Int64)

    return pl.col("chrom").map_batches(looked_up, pl.Int64)


def contig_key(name: str) -> str:
    """What the names of one chromosome share: `chr20`, `20` and `NC_000020.10`."""
    key = chromosome_of(name) or name.lower().removeprefix("chr")
    return MITOCHONDRION if key == "mt" else key


def is_nuclear(name: str) -> bool:
    """The mitochondrion is circular, and files of one assembly disagree on its length, so it proves nothing."""
    return contig_key(name) != MITOCHONDRION


def match_names(names: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """For each name, the one known contig that it can mean, if there is one. Give `Contigs` to call it often."""
    contigs = Contigs.of(known)
    return {name: match for name in names if (match := contigs.match(name))}


def refuse_unmatched(source: Source, names: Collection[str], known: Collection[str], other: str) -> None:
    contigs = Contigs.of(known)
    if not names or not contigs or any(map(contigs.match, names)):
        return
    remedy = "use files that name their contigs alike"
    if species := accession_species(next(iter(names))):
        remedy = f"they are RefSeq's for {species}, so check --species and use files of one assembly"
    raise source.error(f"none of its contig names ({_examples(names)}) is in {other} ({_examples(known)}); {remedy}")


def require_match(source: Source, names: Collection[str], known: Collection[str], other: str) -> dict[str, str]:
    """As `match_names`, but say when names were mapped, and stop when none match."""
    contigs = Contigs.of(known)
    refuse_unmatched(source, names, contigs, other)
    matched = match_names(names, contigs)
    if renamed := [(name, match) for name, match in matched.items() if name != match]:
        source.note(f"Contig names were mapped to those of {other}, such as {renamed[0][0]} to {renamed[0][1]}.")
    return matched


def rename_contigs(source: Source, intervals: pl.DataFrame, known: Collection[str], other: str) -> pl.DataFrame:
    matched = require_match(source, intervals["chrom"].unique(maintain_order=True).to_list(), known, other)
    return intervals.with_columns(pl.col("chrom").replace(matched))


def declared_lengths(comments: Iterable[str]) -> dict[str, int]:
    """The lengths that the header of a GFF3 or VCF file states."""
    found = filter(None, map(_DECLARED_LENGTH.match, comments))
    return {line[1] or line[3]: int(line[2] or line[4]) for line in found}


def compare_lengths(references: list[tuple[Source, Lengths]]) -> None:
    for (first, known), (second, lengths) in combinations(references, 2):
        for name, match in match_names(lengths, known).items():
            if is_nuclear(name) and lengths[name] != known[match]:
                raise second.error(
                    f"{name} has {lengths[name]:,} bases here but {known[match]:,} in {first.label}, "
                    "so they are of different assemblies; use files of one assembly"
                )


def known_chromosome_1(references: Iterable[Lengths]) -> int | None:
    """The length of chromosome 1, where it is that of a human or mouse assembly."""
    firsts = (length for lengths in references for name, length in lengths.items() if contig_key(name) == "1")
    return next(filter(SPECIES_OF_CHROMOSOME_1.__contains__, firsts), None)


def check_human(genome: Source, lengths: Lengths) -> None:
    remedy = "name the genome's species with --species"
    for name, length in lengths.items():
        if contig_key(name) in ("1", "01", "i") and SPECIES_OF_CHROMOSOME_1.get(length) != HUMAN:
            raise genome.error(f"{name} has {length:,} bases, as in no human assembly; {remedy}")
    if (species := accession_species(first := next(iter(lengths), ""))) not in (None, HUMAN):
        raise genome.error(f"{first} is RefSeq's name for a chromosome of {species}; {remedy}")


def _examples(names: Iterable[str]) -> str:
    return ", ".join(name[:40] for name in islice(names, 3))
