"""GTF, and what GFF3 shares with it: transcripts put together from their exon lines."""

from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import POSITION, STRAND, Format, Match, located, quantity
from rnasift.inputs.table import Table

COLUMNS = {"chrom": 1, "feature": 3, "start": 4, "end": 5, "strand": 7, "attributes": 9}
PLACE = ("line", "chrom", "start", "end", "strand")
IS_EXON = pl.col("feature") == "exon"
IS_TRANSCRIPT = pl.col("feature").str.contains("(rna|transcript)$")
IS_GENE = pl.col("feature").str.ends_with("gene")

# One id may stand for copies of a transcript on several contigs or strands. A hash saves memory.
TRANSCRIPT = pl.struct("key", "chrom", "strand").hash()
_EXONS_AT_ONCE = 250_000
_GENE = ("gene_id", "gene_name", "biotype")


def has_nine_columns(table: Table) -> bool:
    return len(table.first) >= 9 and table.looks_like({4: POSITION, 5: POSITION, 7: STRAND})


def attribute(*names: str) -> pl.Expr:
    """The first of these attributes that a line has."""
    text = pl.col("attributes")
    values = [text.str.extract(rf'(?:^|; *){name} +("[^"]*"|[^;\s]*)').str.strip_chars('"') for name in names]
    return pl.coalesce(value.replace("", None) for value in values)


def recognise(table: Table) -> Match:
    return Match.MAYBE if has_nine_columns(table) else Match.NO


def feature_rows(table: Table) -> Iterator[pl.DataFrame]:
    for rows in table.rows(**COLUMNS):
        table.refuse(rows, pl.col("attributes").is_null(), "the line has fewer than 9 columns; is the file cut short?")
        yield located(table, rows, first_base=1).with_columns(pl.col("feature").str.to_lowercase())


def read(table: Table) -> Iterator[pl.DataFrame]:
    exons, transcripts, genes = [], [], []
    gene = {
        "gene_id": attribute("gene_id"),
        "gene_name": attribute("gene_name", "ref_gene_name", "gene"),
        "biotype": attribute("gene_type", "gene_biotype"),
    }
    for block in feature_rows(table):
        genes.append(block.filter(IS_GENE).select(*PLACE, **gene).with_columns(parent="gene_id"))
        rows = block.filter(IS_TRANSCRIPT | IS_EXON).with_columns(key=attribute("transcript_id"))
        table.refuse(rows, IS_EXON & pl.col("key").is_null(), 'the exon has no transcript_id "..."; add one')
        exons.append(rows.filter(IS_EXON).select("line", "start", "end", transcript=TRANSCRIPT))
        described = rows.filter(IS_TRANSCRIPT | TRANSCRIPT.is_first_distinct()).drop_nulls("key")
        transcripts.append(
            described.select(
                *PLACE, "key", id="key", stands_in=IS_EXON, tpm=quantity(attribute("TPM")), **gene
            ).with_columns(parent="gene_id")
        )
    yield assemble(table, pl.concat(transcripts), pl.concat(exons), pl.concat(genes))


def assemble(table: Table, transcripts: pl.DataFrame, exons: pl.DataFrame, genes: pl.DataFrame) -> pl.DataFrame:
    """Transcripts in the file's order, with their exons and what their `parent` genes' lines say.

    A row that `stands_in` is an exon's, and is used where the transcript has no line of its own.
    """
    if transcripts.is_empty():
        if genes.is_empty():
            raise table.source.error("it has no exon, transcript or gene lines; give a file that describes transcripts")
        return genes.with_columns(id="gene_id")
    transcripts = (
        transcripts.with_columns(transcript=TRANSCRIPT)
        .sort("stands_in", maintain_order=True)
        .filter(
            pl.col("transcript").is_first_distinct()
            | (~pl.col("stands_in") & pl.struct("transcript", "start", "end").is_first_distinct())
        )
        .sort("line", "key")
        .with_row_index("row")
    )
    parts = exons.height // _EXONS_AT_ONCE + 1
    chains = pl.concat(_chains(transcripts, exons.filter(pl.col("transcript") % parts == at)) for at in range(parts))
    of_gene = genes.unique("parent", keep="first").select("parent", pl.col(_GENE).name.prefix("of_"))
    return (
        transcripts.join(chains, on="row", how="left", maintain_order="left")
        .join(of_gene, on="parent", how="left", maintain_order="left")
        .with_columns(
            *(pl.coalesce(f"of_{name}", name).alias(name) for name in _GENE),
            start=pl.coalesce(pl.col("exon_starts").list.first(), "start"),
            end=pl.coalesce(pl.col("exon_ends").list.max(), "end"),
        )
    )


def _chains(transcripts: pl.DataFrame, exons: pl.DataFrame) -> pl.DataFrame:
    """The exons of each `row`. Where an id is used again, an exon belongs to the latest transcript line before it."""
    line = pl.when(pl.col("transcript").is_first_distinct()).then(0).otherwise("line")
    owners = transcripts.select("transcript", "row", "line").join(
        exons, on="transcript", how="semi", maintain_order="left"
    )
    return (
        exons.join_asof(owners.with_columns(line=line).sort("line"), on="line", by="transcript", check_sortedness=False)
        .select("row", "start", "end")
        .unique()
        .sort("start", "end")
        .group_by("row")
        .agg(exon_starts="start", exon_ends="end")
    )


FORMAT = Format("gtf", "linear", recognise, read)
