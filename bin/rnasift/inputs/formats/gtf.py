"""GTF, and what GFF3 shares with it: transcripts put together from their exon lines."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, STRAND, Format, Match, located, quantity, sure_if
from rnasift.inputs.table import Table

COLUMNS = {"chrom": 1, "feature": 3, "start": 4, "end": 5, "strand": 7, "attributes": 9}
FEATURE = pl.col("feature").str.to_lowercase()
IS_TRANSCRIPT = FEATURE.str.contains("(rna|transcript)$")
IS_GENE = FEATURE.str.ends_with("gene")

# One id may stand for copies of a transcript on several contigs or strands.
_TRANSCRIPT = ["key", "chrom", "strand"]


def has_nine_columns(table: Table) -> bool:
    return len(table.first) >= 9 and table.looks_like({4: POSITION, 5: POSITION, 7: STRAND})


def attribute(*names: str) -> pl.Expr:
    """The first of these attributes that a line has."""
    text = pl.col("attributes")
    values = [text.str.extract(rf'(?:^|; *){name} +("[^"]*"|[^;\s]*)').str.strip_chars('"') for name in names]
    return pl.coalesce(value.replace("", None) for value in values)


def recognise(table: Table) -> Match:
    return sure_if(has_nine_columns(table) and table.looks_like({9: r"(?!.*\bcirc_id )(\w+ +[^=]|g\d+$).*"}))


def read(table: Table) -> Iterator[pl.DataFrame]:
    exons, transcripts, genes = [], [], []
    gene = {
        "gene_id": attribute("gene_id"),
        "gene_name": attribute("gene_name", "ref_gene_name", "gene"),
        "biotype": attribute("gene_type", "gene_biotype"),
    }
    for block in table.rows(**COLUMNS):
        rows = located(table, block, first_base=1)
        table.refuse(rows, pl.col("attributes").is_null(), "the line has fewer than 9 columns; is the file cut short?")
        genes.append(rows.filter(IS_GENE).select("line", "chrom", "start", "end", "strand", **gene))
        rows = rows.filter(IS_TRANSCRIPT | (FEATURE == "exon")).with_columns(key=attribute("transcript_id"))
        exon_rows = rows.filter(FEATURE == "exon")
        table.refuse(exon_rows, pl.col("key").is_null(), 'the exon has no transcript_id "..."; add one')
        exons.append(exon_rows.select(*_TRANSCRIPT, "start", "end"))
        # A transcript's own line says most, but many files have exon lines alone.
        described = rows.filter(pl.col("key").is_not_null()).sort(~IS_TRANSCRIPT, maintain_order=True)
        transcripts.append(
            described.unique(_TRANSCRIPT, keep="first", maintain_order=True).select(
                *("line", *_TRANSCRIPT, "start", "end"),
                id="key",
                own_line=IS_TRANSCRIPT,
                tpm=quantity(attribute("TPM")),
                **gene,
            )
        )
    described = pl.concat(transcripts).sort(~pl.col("own_line"), maintain_order=True)
    yield assemble(described, pl.concat(exons), pl.concat(genes), "gene_id")


def assemble(transcripts: pl.DataFrame, exons: pl.DataFrame, genes: pl.DataFrame, link: str) -> pl.DataFrame:
    """Transcripts in the file's order, with their exons and what their genes' lines say. `link` names the gene."""
    if transcripts.is_empty():
        return genes.with_columns(id="gene_id")
    chains = (
        exons.sort("start", "end")
        .unique(maintain_order=True)
        .group_by(_TRANSCRIPT)
        .agg(exon_starts="start", exon_ends="end")
    )
    described = genes.select(pl.col(link).alias("link"), pl.col("gene_id", "gene_name", "biotype").name.prefix("of_"))
    return (
        transcripts.unique(_TRANSCRIPT, keep="first")
        .join(chains, on=_TRANSCRIPT, how="left")
        .join(described.unique("link", keep="first"), left_on=link, right_on="link", how="left")
        .with_columns(
            *(pl.coalesce(f"of_{name}", name).alias(name) for name in ("gene_id", "gene_name", "biotype")),
            start=pl.coalesce(pl.col("exon_starts").list.first(), "start"),
            end=pl.coalesce(pl.col("exon_ends").list.max(), "end"),
        )
        .sort("line", "id")
    )


FORMAT = Format("gtf", "linear", recognise, read)
