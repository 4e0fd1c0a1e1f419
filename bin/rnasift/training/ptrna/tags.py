"""The FASTA file of labelled RNAs: the tags in its headers, and the class that each label stands for."""

from pathlib import Path

import polars as pl

from rnasift.core.errors import RnasiftError
from rnasift.core.status import MIN_LENGTH
from rnasift.inputs.text.fasta import read_fasta

TAGS = ("class", "family", "clan", "cluster", "split")
RRNA = "rRNA"

# The labels of each class that training knows. Any other label is a class of its own.
SPELLINGS = {
    "snoRNA": "snoRNA|scaRNA|(?:C/?D|H/?ACA)[-_ ]?box",
    "snRNA": "snRNA",
    "RNaseP": "RNase[-_ ]?P",
    "RNaseMRP": "RNase[-_ ]?MRP",
    "Y_RNA": "Y[-_ ]?RNA",
    "telomerase": "telomerase",
    "tRNA": "tRNA",
    "5S_rRNA": "5S",
    "pre-miRNA": "(?:pre[-_ ]?)?miRNA",
    RRNA: "rRNA",
}
_ANY_WORD = r"""[^\s;|,"'=]+"""


def read_tagged(path: Path) -> pl.DataFrame:
    """Every record, with its TAGS, null where absent; `label`, its class as written; and whether it is `usable`."""
    rnas = pl.concat(read_fasta(path)).with_columns(_tag(name, _ANY_WORD).alias(name) for name in TAGS)
    for name in rnas.filter(pl.col("class").is_null())["id"]:
        raise RnasiftError(
            f"{path}: record {name} has no class: add class=snoRNA, class=other or the like to its header"
        )
    spelled = {name: _tag("class", pattern) for name, pattern in SPELLINGS.items()}
    known_class = (pl.when(label.is_not_null()).then(pl.lit(name)) for name, label in spelled.items())
    return rnas.with_columns(
        pl.coalesce(*known_class, "class").alias("class"),
        pl.col("split").str.to_lowercase(),
        pl.col("family", "clan", "cluster").replace(["-", ".", "NA"], [None] * 3),
        label=pl.coalesce(*spelled.values(), "class"),
        usable=pl.col("status").is_null() & (pl.col("length") >= MIN_LENGTH),
    )


def _tag(name: str, value: str) -> pl.Expr:
    """The value that a header gives to the name, if it matches the pattern. Its own end may be `_RNA`."""
    return pl.col("header").str.extract(
        rf"""(?i)[\s;|,]{name}\s*=\s*["']?((?:{value})(?:[-_]r?RNA|_snoRNA)?)(?:[\s;|,"']|$)"""
    )
