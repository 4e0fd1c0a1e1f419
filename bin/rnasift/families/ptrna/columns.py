"""The ptRNA columns."""

import polars as pl

PTRNA_CLASSES = ("snoRNA", "snRNA", "RNaseP", "RNaseMRP", "Y_RNA", "telomerase")
PROBABILITIES = tuple(f"prob_{name}" for name in PTRNA_CLASSES)

LONGER_THAN_PTRNAS = "not examined: too long to be a ptRNA"
MAY_HOLD_PTRNAS = "not examined: too long to be a ptRNA, but it may hold some"

COLUMNS = pl.Schema(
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
        **dict.fromkeys(PROBABILITIES, pl.Float64()),
    }
)

IS_EXAMINED = pl.col("ptrna_note").is_null()
IS_REVERSED = pl.col("ptrna_strand") == "reverse"
# The reading of the sequence that the ptRNA columns describe.
AS_CALLED = (
    pl.when(IS_REVERSED)
    .then(pl.col("sequence").str.replace_many(list("ACGT"), list("TGCA")).str.reverse())
    .otherwise("sequence")
)
