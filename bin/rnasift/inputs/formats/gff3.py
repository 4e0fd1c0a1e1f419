"""GFF3, in which exons name their transcripts, and transcripts their genes, by `Parent`."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

import polars as pl

from rnasift.inputs.formats.base import Format, Match, quantity, sure_if
from rnasift.inputs.formats.gtf import (
    IS_EXON,
    IS_GENE,
    IS_TRANSCRIPT,
    PLACE,
    TRANSCRIPT,
    assemble,
    feature_rows,
    has_nine_columns,
)
from rnasift.inputs.table import Table

_PARTS = "^(exon|cds)$|utr|codon|^intron$|match|region$"  # lines that are nobody's transcript or gene


def recognise(table: Table) -> Match:
    declared = any(re.match(r"##gff-version\s+3", comment) for comment in table.comments) and table.field(9) == "."
    return sure_if(has_nine_columns(table) and (declared or table.looks_like({9: r"[\w.-]+=.*"})))


def read(table: Table) -> Iterator[pl.DataFrame]:
    exon_blocks, feature_blocks, stand_in_blocks = [], [], []
    for rows in feature_rows(table):
        exons = rows.filter(IS_EXON).select(*PLACE, key=_attribute("Parent").str.split(",")).explode("key")
        table.refuse(exons, pl.col("key").is_null(), "the exon has no Parent; add its transcript's ID")
        exon_blocks.append(exons.select("line", "start", "end", transcript=TRANSCRIPT))
        stand_in_blocks.append(exons.filter(TRANSCRIPT.is_first_distinct()).with_columns(id="key", stands_in=True))
        feature_blocks.append(_described(rows.filter(~pl.col("feature").str.contains(_PARTS))))
    exons, features, stand_ins = map(pl.concat, (exon_blocks, feature_blocks, stand_in_blocks))

    own_lines = features.filter(IS_TRANSCRIPT | pl.col("key").is_in(stand_ins["key"].implode()))
    transcripts = pl.concat([own_lines, stand_ins], how="diagonal")
    assembled = assemble(table, transcripts, exons, features.filter(IS_GENE).with_columns(parent="key"))
    yield assembled.with_columns(_unescaped(assembled[name]) for name in ("id", "gene_id", "gene_name"))


def _attribute(*names: str) -> pl.Expr:
    return pl.coalesce(pl.col("attributes").str.extract(rf"(?:^|; *){name}=([^;]+)") for name in names)


def _described(rows: pl.DataFrame) -> pl.DataFrame:
    def for_gene(name: str) -> pl.Expr:
        return pl.when(IS_GENE).then(_attribute(name))

    return rows.select(
        *PLACE,
        "feature",
        key=pl.coalesce(_attribute("ID"), pl.format("line {}", "line")),
        id=_attribute("transcript_id", "ID", "Name"),
        parent=_attribute("Parent"),
        gene_id=pl.coalesce(_attribute("gene_id", "geneID"), for_gene("ID"), _attribute("Parent")),
        gene_name=pl.coalesce(_attribute("gene_name", "gene"), for_gene("Name")),
        biotype=pl.coalesce(_attribute("gene_type", "gene_biotype"), for_gene("biotype")),
        tpm=quantity(_attribute("TPM")),
        stands_in=False,
    )


def _unescaped(names: pl.Series) -> pl.Series:
    escaped = names.filter(names.str.contains("%", literal=True)).unique()
    return names.replace({name: unquote(name) for name in escaped})


FORMAT = Format("gff3", "linear", recognise, read)
