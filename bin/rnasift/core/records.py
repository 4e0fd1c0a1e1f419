"""The one record type. Readers turn every format into rows of this table, and nothing later knows of formats."""

from collections.abc import Mapping

import polars as pl

OK = "ok"

# Its sequence is the genome's forward strand, which only the ptRNA classifier, reading both, can use.
IS_UNSTRANDED = pl.col("chrom").is_not_null() & pl.col("strand").is_null()

# Coordinates are 0-based and half-open; exon lists are in genomic order on either strand. Unknown is null.
RECORD = pl.Schema(
    {
        "sample": pl.String(),
        "id": pl.String(),
        "kind": pl.String(),  # linear or circle
        "length": pl.Int64(),
        "status": pl.String(),  # ok, or why the record cannot be scored
        "evidence": pl.String(),  # sequence, exons or span
        "sequence": pl.String(),  # 5' to 3', of A, C, G, T and N alone
        "chrom": pl.String(),
        "start": pl.Int64(),
        "end": pl.Int64(),
        "strand": pl.String(),
        "exon_starts": pl.List(pl.Int64),
        "exon_ends": pl.List(pl.Int64),
        "gene_id": pl.String(),
        "gene_name": pl.String(),
        "biotype": pl.String(),  # the gene's: protein_coding, lncRNA, or another as its source spells it
        "biotype_source": pl.String(),  # annotation or header
        "transcript_id": pl.String(),  # the annotated transcript that the record was joined or resolved to
        "tied_transcripts": pl.Int64(),  # how many transcripts fitted equally well, that one included
        "reads": pl.Float64(),
        "tpm": pl.Float64(),
        "polya_tail": pl.Int64(),  # bases that were cut from a FASTA record, and that `length` leaves out
        # A circle with `exons` evidence carries the whole transcript that it was resolved to.
        "host_sequence": pl.String(),
        "host_exon_starts": pl.List(pl.Int64),
        "host_exon_ends": pl.List(pl.Int64),
    }
)


def conform(table: pl.DataFrame, schema: Mapping[str, pl.DataType] = RECORD) -> pl.DataFrame:
    """The table with exactly the schema's columns, null where it had none."""
    absent = [pl.lit(None, dtype).alias(name) for name, dtype in schema.items() if name not in table.columns]
    return table.with_columns(absent).select(pl.col(name).cast(dtype) for name, dtype in schema.items())
