"""Contig names across files, which may differ by a `chr` prefix, and contig lengths, which may not differ."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations, islice

import polars as pl

from rnasift.inputs.source import Source

Lengths = Mapping[str, int]

LONGER_THAN_ANY_CONTIG = 2**38  # lays contigs along one axis, so that a place is one number

# NCBI34 to GRCh38, then T2T-CHM13 1.0 and 2.0.
_HUMAN_CHROMOSOME_1 = (246127941, 245522847, 247249719, 249250621, 248956422, 248387497, 248387328)
_MITOCHONDRION = "m"
_DECLARED_LENGTH = re.compile(r"##sequence-region\s+(\S+)\s+1\s+(\d+)|##contig=<ID=([^,>]+),(?:.*,)?length=(\d+)")


def contig_key(name: str) -> str:
    key = name.lower().removeprefix("chr")
    return _MITOCHONDRION if key == "mt" else key


def is_nuclear(name: str) -> bool:
    """The mitochondrion is circular, and files of one assembly disagree on its length, so it proves nothing."""
    return contig_key(name) != _MITOCHONDRION


def match_names(names: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """For each name, the one known contig that it can mean, if there is one."""
    keys = Counter(map(contig_key, known))
    by_key = {contig_key(name): name for name in known if keys[contig_key(name)] == 1}
    return {name: match for name in names if (match := name if name in known else by_key.get(contig_key(name)))}


def require_match(source: Source, names: Collection[str], known: Collection[str], other: str) -> dict[str, str]:
    """As `match_names`, but say when names were mapped, and stop when none match."""
    matched = match_names(names, known)
    if names and known and not matched:
        raise source.error(
            f"none of its contig names ({_examples(names)}) is in {other} ({_examples(known)}); "
            "use files that name their contigs alike"
        )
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


def check_human(genome: Source, lengths: Lengths) -> None:
    for name, length in lengths.items():
        is_first = contig_key(name) in ("1", "01", "i") or name.startswith("NC_000001.")
        if is_first and length not in _HUMAN_CHROMOSOME_1:
            raise genome.error(
                f"{name} has {length:,} bases, as in no human assembly; name the genome's species with --species"
            )


def _examples(names: Iterable[str]) -> str:
    return ", ".join(name[:40] for name in islice(names, 3))
