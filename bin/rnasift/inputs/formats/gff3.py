"""GFF3, in which exons name their transcripts, and transcripts their genes, by `Parent`."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

import polars as pl

from rnasift.inputs.formats.base import Format, Match, quantity, sure_if
from rnasift.inputs.formats.feature_types import IS_EXON, IS_GENE, IS_PART, IS_TRANSCRIPT, UnusedLines
from rnasift.inputs.formats.gene_models import LINE, assemble
from rnasift.inputs.formats.gtf import feature_rows, has_nine_columns, tagged
from rnasift.inputs.formats.parts import Parts, identity
from rnasift.inputs.text.names import PAR_Y
from rnasift.inputs.text.table import Table

_KEY, _PARENT, _ROLE = pl.col("key"), pl.col("parent"), pl.col("role")
_MAY_BE_PARENT = _ROLE.is_in(["gene", "transcript", "protein", "other"])
_IS_PRECURSOR = pl.col("feature").str.contains("(?i)primary_transcript|pre_mirna")
_LEVELS_ABOVE = 2  # between a transcript and its gene: a mature miRNA may have a hairpin and a primary transcript


def recognise(table: Table) -> Match:
    declared = any(re.match(r"##gff-version\s+3", comment) for comment in table.comments) and table.field(9) == "."
    return sure_if(has_nine_columns(table) and (declared or table.looks_like({9: r"[\w.-]+=.*"})))


def read(table: Table) -> Iterator[pl.DataFrame]:
    parts = Parts(_stand_ins, group=pl.col("key"), number=pl.lit(None, pl.Int16))
    records = assemble(table.source, *_transcripts_and_genes(table, parts), parts)
    yield records.with_columns(_unescaped(records[name]) for name in ("id", "gene_id", "gene_name"))


def _transcripts_and_genes(table: Table, parts: Parts) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The lines of both, while the lines of their parts are added to `parts`."""
    blocks, unused = [], UnusedLines()
    for rows in feature_rows(table):
        blocks.append(_described(rows.filter(_MAY_BE_PARENT)))
        owned = _with_owners(table, rows.filter(IS_PART))
        parts.add(owned.drop_nulls("key"), blocks[-1].filter(IS_TRANSCRIPT))
        unused.add(owned.filter(_KEY.is_null()))
        unused.add(rows.filter(~IS_PART, ~_MAY_BE_PARENT))
    lines = _with_levels(pl.concat(blocks), parts)
    parts.disown(lines.filter(role="protein"))  # TAIR gives each CDS its protein as a second parent
    unused.add(lines.filter(~pl.col("is_gene"), ~pl.col("is_transcript")))
    unused.tell(table.source)
    return _under_genes(lines), _as_genes(lines.filter("is_gene"))


def _attribute(*names: str) -> pl.Expr:
    return pl.coalesce(tagged(f"{name}=", "[^;]+") for name in names)


def _with_owners(table: Table, parts: pl.DataFrame) -> pl.DataFrame:
    """A row for each parent of each part, as its `key`. A CDS without one, as in bacteria, is its own transcript."""
    parts = parts.with_columns(key=_attribute("Parent"))
    table.refuse(parts, IS_EXON & _KEY.is_null(), "the exon has no Parent; add its transcript's ID")
    if parts["key"].has_nulls():
        parts = parts.with_columns(_KEY.fill_null(pl.when(_ROLE == "cds").then(_own_key(_attribute("ID")))))
    return parts.with_columns(_KEY.str.split(",")).explode("key")


def _own_key(name: pl.Expr) -> pl.Expr:
    return pl.coalesce(name, pl.format("line {}", "line"))


def _unless_on_y(accession: pl.Expr, key: pl.Expr) -> pl.Expr:
    """GENCODE marks the copy on chrY in `ID` and `Parent`, but not in `transcript_id` and `gene_id`."""
    return pl.when(key.str.ends_with(PAR_Y)).then(key).otherwise(accession)


def _described(rows: pl.DataFrame) -> pl.DataFrame:
    return (
        rows.with_columns(key=_attribute("ID"), parent=_attribute("Parent"), name=_attribute("Name"))
        .select(
            *LINE,
            "role",
            "parent",
            "name",
            key=_own_key(_KEY),
            id=pl.coalesce(_unless_on_y(_attribute("transcript_id"), _KEY), "key", "name"),
            own_gene_id=_attribute("gene_id", "geneID"),
            gene_name=_attribute("gene_name", "gene"),
            biotype=_attribute("gene_type", "gene_biotype"),
            own_biotype=_attribute("biotype"),
            tpm=quantity(_attribute("TPM")),
        )
        .with_columns(gene_id=pl.coalesce(_unless_on_y(pl.col("own_gene_id"), _PARENT), "parent"))
    )


def _stand_ins(parts: pl.DataFrame) -> pl.DataFrame:
    return _described(parts).with_columns(
        parts["key"],
        id=pl.when(_PARENT.is_null()).then("id").otherwise(parts["key"]),
        gene_id="own_gene_id",
        parent=pl.lit(None, pl.String),
    )


def _with_levels(lines: pl.DataFrame, parts: Parts) -> pl.DataFrame:
    """Add `is_gene` and `is_transcript`. Ensembl has used the same types for both, so the family tree decides."""
    lines = lines.with_columns(has_parts=parts.are_of(identity()) & (_ROLE != "protein"))
    has_parts = pl.col("has_parts")
    is_below_gene = (_PARENT.is_in(_KEY.filter(IS_GENE).implode()) & (_PARENT != _KEY)).fill_null(False)
    has_transcripts = _KEY.is_in(_PARENT.filter(~IS_GENE, IS_TRANSCRIPT | has_parts).implode())
    heads_family = _PARENT.is_null() & has_transcripts & ~has_parts & ~_IS_PRECURSOR
    return lines.with_columns(is_gene=(IS_GENE & ~is_below_gene) | heads_family).with_columns(
        is_transcript=~pl.col("is_gene") & (IS_GENE | IS_TRANSCRIPT | has_parts)
    )


def _under_genes(lines: pl.DataFrame) -> pl.DataFrame:
    """The transcripts, with their gene as the `parent` even where that is a precursor."""
    transcripts = lines.filter("is_transcript")
    links = transcripts.filter(_PARENT != _KEY, _KEY.is_in(_PARENT.implode()))
    links = links.join(lines.filter("is_gene"), on="key", how="anti")
    above = links.group_by("key", "chrom").agg(pl.col("parent", "gene_id").min().name.suffix("_above"))
    for _ in range(_LEVELS_ABOVE if above.height else 0):
        transcripts = (
            transcripts.join(above, left_on=["parent", "chrom"], right_on=["key", "chrom"], how="left")
            .with_columns(pl.coalesce(f"{name}_above", name).alias(name) for name in ("parent", "gene_id"))
            .drop("^.*_above$")
        )
    return transcripts


def _as_genes(lines: pl.DataFrame) -> pl.DataFrame:
    return lines.with_columns(
        gene_id=pl.coalesce(_unless_on_y(pl.col("own_gene_id"), _KEY), "id"),
        gene_name=pl.coalesce("gene_name", "name"),
        biotype=pl.coalesce("biotype", "own_biotype"),
    )


def _unescaped(names: pl.Series) -> pl.Series:
    escaped = names.filter(names.str.contains("%", literal=True)).unique()
    return names.replace({name: unquote(name) for name in escaped})


FORMAT = Format("gff3", "linear", recognise, read)
