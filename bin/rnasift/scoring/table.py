"""The scored record: what the classifiers hand to the result files and reports."""

import polars as pl

from rnasift.core.records import RECORD
from rnasift.families import FAMILIES

# Users' programs count on this order. A family's other columns follow it.
_RELEASED = (
    *("id", "kind", "length", "status", "evidence"),
    *("cp_pcg", "cp_pcg_fpr", "cp_lncrna", "cp_lncrna_fpr", "circ_call", "sp_circ", "sp_circ_fpr"),
    *("ptrna", "ptrna_fpr", "ptrna_call", "ptrna_class", "ptrna_class_prob", "mfe", "structure"),
    *("ptrna_strand", "circ_classifier", "circ_model", "circ_note"),
    *("gene_id", "gene_name", "biotype", "biotype_source", "transcript_id", "tied_transcripts"),
    *("chrom", "start", "end", "strand", "reads", "tpm", "polya_tail"),
)
_LISTED = (name for family in FAMILIES.values() for name in family.columns if name not in family.unlisted)

# The columns of `<sample>.scores.tsv`.
TABLE_COLUMNS = tuple(dict.fromkeys((*_RELEASED, *_LISTED)))

# Scores are already rounded as they are to be printed. `sequence` is kept only where a family needs it.
SCORED = pl.Schema(
    {name: dtype for name, dtype in RECORD.items() if name in (*TABLE_COLUMNS, "sample", "sequence") or "exon_" in name}
    | {name: dtype for family in FAMILIES.values() for name, dtype in family.columns.items()}
)
