"""The circRNA columns, and which of them speak for a record."""

import polars as pl

HOSTS = ("cp_pcg", "cp_lncrna")
CLASSIFIER_OF_BIOTYPE = dict(zip(("protein_coding", "lncRNA"), HOSTS, strict=True))
CODING_POTENTIAL = "coding"  # a helper model, which picks the classifier for a transcript of unknown biotype

# A likely circle of a linear record. Exons count from 1 at the 5' end, and both ends are included.
BACKSPLICE = pl.Struct({"first_exon": pl.Int64, "last_exon": pl.Int64, "probability": pl.Float64})

COLUMNS = pl.Schema(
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

# The classifier that fits the gene's biotype. A circle that none fits is still ranked, by the first that scored it.
RANKED_BY = pl.coalesce(
    "circ_classifier",
    *(pl.when(pl.col("kind") == "circle", pl.col(name).is_not_null()).then(pl.lit(name)) for name in HOSTS),
)
CIRC_SCORE, CIRC_FPR = (
    pl.coalesce(pl.when(RANKED_BY.eq(name)).then(name + suffix) for name in HOSTS).alias(f"circ_score{suffix}")
    for suffix in ("", "_fpr")
)
