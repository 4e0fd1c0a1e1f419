"""Signs in a FASTA file's headers that it is not human."""

import polars as pl

from rnasift.inputs.text.source import Source

# What names an assembly or a species, in each database's headers.
_ORIGINS = (
    r" (?:chromosome|scaffold|supercontig|contig|primary_assembly):([^:\s]+):[^:\s]+:\d+:\d+:-?1\b",  # Ensembl
    r"^(ENS[A-Z]{3,4}T)\d{11}",  # Ensembl's and GENCODE's ids, which for human have no species
    r"^(?:gi\|\d+\|ref\|)?[NX][MR]_\d+\S* (?:PREDICTED: )?([A-Z][a-z]+ [a-z]+) ",  # RefSeq
    r"^([a-z]{2}\d+|[a-z]{3}[A-Z][a-z]{2}\d+)_\w+_\S+ range=",  # UCSC's Table Browser
    r"\bspecies=(D[a-z]{3});",  # FlyBase
    r"^(AT[1-5CM]G)\d{5}\b",  # TAIR
    r"^URS[\dA-F]{10}_\d+ ([A-Z][a-z]+ [a-z]+) ",  # RNAcentral
)
_HUMAN = r"^(GRCh\d|NCBI3\d|T2T-CHM13|hg\d|hs1$|Homo sapiens|HG\d{3})"


def check_human_headers(source: Source, headers: pl.Series) -> None:
    origin = pl.coalesce(pl.col("header").str.extract(pattern) for pattern in _ORIGINS)
    foreign = headers.to_frame("header").with_columns(origin=origin).filter(~pl.col("origin").str.contains(_HUMAN))
    for header, name in foreign.head(1).rows():
        raise source.error(
            f"record {header.split()[0][:60]!r} is of {name[:40]}, which is not human; name its species with --species"
        )
