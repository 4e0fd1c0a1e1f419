"""GTF, in which every line names its transcript and its gene, and the columns that GFF3 shares with it."""

from collections.abc import Iterator
from itertools import islice

import polars as pl

from rnasift.inputs.formats.base import POSITION, STRAND, Format, Match, located, quantity
from rnasift.inputs.formats.feature_types import IS_EXON, IS_GENE, IS_PART, IS_TRANSCRIPT, UnusedLines, roles
from rnasift.inputs.formats.gene_models import LINE, assemble
from rnasift.inputs.formats.parts import Parts
from rnasift.inputs.text.table import Table

COLUMNS = {"chrom": 1, "feature": 3, "start": 4, "end": 5, "strand": 7, "attributes": 9}

_BLOCKS_AT_ONCE = 3  # a block holds few of these long lines, too few to repay the many steps
_UNKNOWN = "unknown_transcript"  # NCBI's id for all the transcripts of an organelle, which may lack a gene_id too
_BARE_ID = pl.col("attributes").str.extract(r'^([^\s;"=.][^\s;"=]*);?$')  # on AUGUSTUS's gene and transcript lines


def has_nine_columns(table: Table) -> bool:
    return len(table.first) >= 9 and table.looks_like({4: POSITION, 5: POSITION, 7: STRAND})


def tagged(tag: str, value: str) -> pl.Expr:
    """What follows a tag in the attributes. A group in the pattern would take twice as long as trimming the match."""
    found = pl.col("attributes").str.extract(f"(?:^|;) *{tag}{value}", 0)
    return found.str.strip_chars_start("; ").str.strip_prefix(tag)


def attribute(*names: str) -> pl.Expr:
    """The first of these attributes that a line has."""
    values = (tagged(f"{name} ", r' *(?:"[^"]*"|[^;\s]*)').str.strip_chars(' "') for name in names)
    return pl.coalesce(value.replace("", None) for value in values)


def recognise(table: Table) -> Match:
    return Match.MAYBE if has_nine_columns(table) else Match.NO


def feature_rows(table: Table) -> Iterator[pl.DataFrame]:
    blocks = table.rows(**COLUMNS)
    while several := list(islice(blocks, _BLOCKS_AT_ONCE)):
        rows = pl.concat(several)
        table.refuse(rows, pl.col("attributes").is_null(), "the line has fewer than 9 columns; is the file cut short?")
        rows = located(table, rows, first_base=1).with_columns(pl.col("feature").fill_null("."))
        yield rows.with_columns(roles(rows["feature"]))


def read(table: Table) -> Iterator[pl.DataFrame]:
    parts = Parts(_stand_ins, attribute("gene_id", "gbkey"), attribute("exon_number").cast(pl.Int16, strict=False))
    transcripts, genes, unused = [], [], UnusedLines()
    for block in feature_rows(table):
        rows = _with_keys(table, block.with_columns(id=attribute("transcript_id")))
        lines = _described(rows.filter(IS_GENE | IS_TRANSCRIPT))
        transcripts.append(lines.filter(is_gene=False))
        genes.append(lines.filter(is_gene=True))
        is_owned = IS_PART & pl.col("key").is_not_null()
        parts.add(rows.filter(is_owned), lines)
        unused.add(rows.filter(~(IS_GENE | IS_TRANSCRIPT | is_owned)))
    unused.tell(table.source)
    yield assemble(table.source, pl.concat(transcripts), pl.concat(genes), parts)


def _gene_key(gene_id: pl.Expr) -> pl.Expr:
    """Apart from the keys of transcripts, which may have the same ids."""
    return "gene\t" + gene_id


def _with_keys(table: Table, rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with their transcript's `key`. A line without one goes by its gene, and a bare exon is refused."""
    nameless = rows.filter(pl.col("id").is_null())
    gene_id = attribute("gene_id")
    is_left_blank = pl.col("attributes").str.contains('transcript_id ""', literal=True) & gene_id.is_not_null()
    table.refuse(nameless, IS_EXON & ~is_left_blank, 'the exon has no transcript_id "..."; add one')
    nameless = nameless.with_columns(key=pl.coalesce(_gene_key(gene_id), _BARE_ID), id=pl.coalesce(gene_id, _BARE_ID))
    is_unknown = pl.col("id").str.starts_with(_UNKNOWN)
    unknown = rows.filter(is_unknown).with_columns(key=pl.concat_str("id", gene_id, separator="\t", ignore_nulls=True))
    return pl.concat([rows.filter(~is_unknown).with_columns(key="id"), unknown, nameless])


def _described(rows: pl.DataFrame) -> pl.DataFrame:
    gene_id = pl.col("gene_id")
    # FlyBase calls a pseudogene's transcript `pseudogene`, and older GENCODE gives genes a transcript_id.
    is_gene = IS_GENE & ((pl.col("feature") == "gene") | (pl.col("id") == gene_id).fill_null(True))
    return (
        rows.with_columns(gene_id=attribute("gene_id"))
        .with_columns(is_gene=is_gene, gene_id=gene_id.fill_null(pl.when(is_gene).then("id")))
        .select(
            *LINE,
            "is_gene",
            "gene_id",
            key=pl.when("is_gene").then(_gene_key(gene_id)).otherwise("key").fill_null(pl.format("line {}", "line")),
            parent=_gene_key(gene_id),
            id=pl.when("is_gene").then(gene_id).otherwise("id"),
            gene_name=attribute("gene_name", "ref_gene_name", "gene_symbol", "gene"),
            biotype=attribute("gene_type", "gene_biotype"),
            tpm=quantity(attribute("TPM")),
        )
    )


def _stand_ins(parts: pl.DataFrame) -> pl.DataFrame:
    """NCBI gives the transcript's type as `gbkey`, though `ncRNA` and `misc_RNA` there do not tell the gene's."""
    return _described(parts.with_columns(feature=attribute("gbkey").str.extract("^[mrt]RNA$", 0)))


FORMAT = Format("gtf", "linear", recognise, read)
