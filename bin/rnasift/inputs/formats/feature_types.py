"""What the third column of GTF and GFF3 says of a line: its role in a gene, and often the gene's biotype."""

import re
from collections import Counter

import polars as pl

from rnasift.inputs.text.source import Source

# The first pattern that fits gives the role. Any `other` type is a transcript's only if exons name it as their parent.
_ROLES = {
    "exon": r"(non_?coding_|pseudogenic_)?exon",
    "cds": r"cds",
    "piece": r"(.*_|[35]['-]?)?utr|(start|stop)_codon|pseudogenic_cds",  # lies within exons, as a CDS does
    "redundant": r"(.*_)?intron|selenocysteine",
    "unrelated": r".*match(_part)?|(.*_)?region",
    "protein": r"protein|polypeptide",
    "gene": r".*gene",
    "transcript": r".*(rna|transcript)",
}
_BIOTYPES = {
    r"pseudogen.*": "pseudogene",
    r"mrna|protein_coding_gene": "protein_coding",
    r"mirna_primary_transcript|pre_mirna": "miRNA",
    r"transposable_element_gene": "transposable_element",
}
_RNA_CLASS = re.compile(r"(?i)(?!circ)(.+rna)(_gene)?")
_ROLE = pl.Enum([*_ROLES, "other"])

IS_EXON = pl.col("role") == "exon"
IS_PART = pl.col("role").is_in(["exon", "cds", "piece"])
IS_GENE = pl.col("role") == "gene"
IS_TRANSCRIPT = pl.col("role") == "transcript"


def roles(types: pl.Series) -> pl.Series:
    return types.replace_strict({name: _role(name) for name in types.unique()}, return_dtype=_ROLE).alias("role")


def implied_biotypes(types: pl.Series) -> pl.Series:
    """The biotype that types such as `mRNA`, `tRNA` and `snoRNA_gene` stand for. `gene` and `transcript` have none."""
    biotypes = {name: _biotype(name) for name in types.drop_nulls().unique()}
    return types.replace_strict(biotypes, default=None, return_dtype=pl.String).cast(pl.String).alias("implied")


class UnusedLines:
    """Counts, by type, the lines that no record is made from."""

    def __init__(self) -> None:
        self._types: Counter[str] = Counter()

    def add(self, rows: pl.DataFrame) -> None:
        self._types.update(dict(rows.filter(pl.col("role") != "redundant")["feature"].value_counts().rows()))

    def tell(self, source: Source) -> None:
        if commonest := sorted(self._types, key=lambda name: (-self._types[name], name))[:3]:
            source.note(
                f"Left out {self._types.total():,} lines that describe no transcript, such as {', '.join(commonest)}."
            )


def _role(feature: str) -> str:
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, feature, re.IGNORECASE)), "other")


def _biotype(feature: str) -> str | None:
    for pattern, biotype in _BIOTYPES.items():
        if re.fullmatch(pattern, feature, re.IGNORECASE):
            return biotype
    return found[1] if (found := _RNA_CLASS.fullmatch(feature)) else None
