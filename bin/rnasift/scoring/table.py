"""The scored record: what the classifiers hand to the result files and reports."""

import polars as pl

from rnasift.core.records import RECORD
from rnasift.settings import PTRNA_CLASSES

# A likely circle of a linear record. Exons count from 1 at the 5' end, and both ends are included.
BACKSPLICE = pl.Struct({"first_exon": pl.Int64, "last_exon": pl.Int64, "probability": pl.Float64})

CIRCRNA_SCORES = pl.Schema(
    {
        "cp_pcg": pl.Float64(),
        "cp_pcg_fpr": pl.Float64(),
        "cp_lncrna": pl.Float64(),
        "cp_lncrna_fpr": pl.Float64(),
        "circ_call": pl.Boolean(),
        "sp_circ": pl.Float64(),
        "sp_circ_fpr": pl.Float64(),
        "circ_classifier": pl.String(),  # cp_pcg or cp_lncrna: the one that fits the gene's biotype
        "circ_model": pl.String(),  # the variant of that classifier that was used, such as linear.exons
        "circ_note": pl.String(),  # why a circRNA value is missing, or should be read with care
        "biotype": pl.String(),
        "biotype_source": pl.String(),  # annotation, header or coding_potential
        "backsplices": pl.List(BACKSPLICE),  # best first
    }
)

LONGER_THAN_PTRNAS = "not examined: too long to be a ptRNA"
MAY_HOLD_PTRNAS = "not examined: too long to be a ptRNA, but it may hold some"

PTRNA_SCORES = pl.Schema(
    {
        "ptrna": pl.Float64(),
        "ptrna_fpr": pl.Float64(),
        "ptrna_call": pl.Boolean(),
        "ptrna_class": pl.String(),
        "ptrna_class_prob": pl.Float64(),
        "mfe": pl.Float64(),
        "structure": pl.String(),
        "ptrna_strand": pl.String(),  # forward or reverse: the reading of the record that the ptRNA columns describe
        "ptrna_note": pl.String(),  # why the record was not examined
        **{f"prob_{name}": pl.Float64() for name in PTRNA_CLASSES},
    }
)

# The columns of `<sample>.scores.tsv`.
TABLE_COLUMNS = (
    *("id", "kind", "length", "status", "evidence"),
    *("cp_pcg", "cp_pcg_fpr", "cp_lncrna", "cp_lncrna_fpr", "circ_call", "sp_circ", "sp_circ_fpr"),
    *("ptrna", "ptrna_fpr", "ptrna_call", "ptrna_class", "ptrna_class_prob", "mfe", "structure"),
    *("ptrna_strand", "circ_classifier", "circ_model", "circ_note"),
    *("gene_id", "gene_name", "biotype", "biotype_source", "transcript_id", "tied_transcripts"),
    *("chrom", "start", "end", "strand", "reads", "tpm", "polya_tail", "ptrna_note"),
)

# Scores are already rounded as they are to be printed. `sequence` is kept only for called ptRNAs, for circles,
# and for called hosts that have back-splices.
SCORED = pl.Schema(
    {name: dtype for name, dtype in RECORD.items() if name in (*TABLE_COLUMNS, "sample", "sequence") or "exon_" in name}
    | dict(CIRCRNA_SCORES)
    | dict(PTRNA_SCORES)
)
