"""GFF3, in which exons name their transcripts, and transcripts their genes, by `Parent`."""

from collections.abc import Iterator
from urllib.parse import unquote

import polars as pl

from rnasift.inputs.formats.base import Format, Match, located, quantity, sure_if
from rnasift.inputs.formats.gtf import COLUMNS, FEATURE, IS_GENE, IS_TRANSCRIPT, assemble, has_nine_columns
from rnasift.inputs.table import Table

_PARTS = "^cds$|utr|codon|^intron$|match|region$"  # lines that are nobody's transcript or gene


def recognise(table: Table) -> Match:
    return sure_if(has_nine_columns(table) and table.looks_like({9: r"[\w.-]+=.*|\."}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    exon_blocks, feature_blocks = [], []
    for block in table.rows(**COLUMNS):
        rows = located(table, block, first_base=1).filter(~FEATURE.str.contains(_PARTS))
        table.refuse(rows, pl.col("attributes").is_null(), "the line has fewer than 9 columns; is the file cut short?")
        exon_rows = rows.filter(FEATURE == "exon").with_columns(key=_attribute("Parent").str.split(","))
        table.refuse(exon_rows, pl.col("key").is_null(), "the exon has no Parent; add its transcript's ID")
        exon_blocks.append(exon_rows.select("line", "key", "chrom", "strand", "start", "end").explode("key"))
        feature_blocks.append(rows.filter(FEATURE != "exon").select(_described()))
    exons, features = pl.concat(exon_blocks), pl.concat(feature_blocks)

    has_exons = pl.col("key").is_in(exons["key"].unique().implode())
    transcripts = features.filter(has_exons | pl.col("is_transcript"))
    undescribed = exons.join(transcripts, on=["key", "chrom", "strand"], how="anti").with_columns(id="key")
    transcripts = pl.concat([transcripts, undescribed], how="diagonal")
    genes = features.filter("is_gene").with_columns(parent="key")
    assembled = assemble(transcripts, exons.drop("line"), genes, "parent")
    yield assembled.with_columns(_unescaped(assembled[name]) for name in ("id", "gene_id", "gene_name"))


def _attribute(*names: str) -> pl.Expr:
    return pl.coalesce(pl.col("attributes").str.extract(rf"(?:^|; *){name}=([^;]+)") for name in names)


def _described() -> list[pl.Expr]:
    def for_gene(name: str) -> pl.Expr:
        return pl.when(IS_GENE).then(_attribute(name))

    key = pl.coalesce(_attribute("ID"), pl.format("line_{}", "line"))
    return [
        pl.col("line", "chrom", "start", "end", "strand"),
        key.alias("key"),
        pl.coalesce(_attribute("transcript_id", "ID", "Name")).alias("id"),
        _attribute("Parent").alias("parent"),
        pl.coalesce(_attribute("gene_id", "geneID"), for_gene("ID"), _attribute("Parent")).alias("gene_id"),
        pl.coalesce(_attribute("gene_name", "gene"), for_gene("Name")).alias("gene_name"),
        pl.coalesce(_attribute("gene_type", "gene_biotype"), for_gene("biotype")).alias("biotype"),
        quantity(_attribute("TPM")).alias("tpm"),
        IS_TRANSCRIPT.alias("is_transcript"),
        IS_GENE.alias("is_gene"),
    ]


def _unescaped(names: pl.Series) -> pl.Series:
    escaped = names.filter(names.str.contains("%", literal=True)).unique()
    return names.replace({name: unquote(name) for name in escaped})


FORMAT = Format("gff3", "linear", recognise, read)
