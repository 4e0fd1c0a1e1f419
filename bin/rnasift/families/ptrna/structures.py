"""The annotation of ptRNAs: a structure for each that was called."""

import polars as pl

from rnasift.core.arrays import spread
from rnasift.families.family import Ready
from rnasift.families.ptrna.columns import AS_CALLED, COLUMNS, IS_REVERSED
from rnasift.families.ptrna.folding import fold
from rnasift.families.ptrna.learned import PtrnaLearned
from rnasift.families.ptrna.options import PtrnaSettings
from rnasift.families.ptrna.strands import of_strand

_FOLD = {name: COLUMNS[name] for name in ("structure", "mfe")}


def structures(
    classified: pl.DataFrame, features: pl.DataFrame, ready: Ready[PtrnaLearned, PtrnaSettings]
) -> pl.DataFrame:
    if ready.settings.skip_structures:
        return pl.DataFrame()
    if "structure" in features.columns:  # the paper's features fold every record that they examine
        is_reverse = classified.select(IS_REVERSED.fill_null(False)).to_series()
        return of_strand(features, list(_FOLD), is_reverse)
    called = classified["ptrna_call"].fill_null(False)
    sequences = classified.filter(called).select(AS_CALLED).to_series()
    return spread(pl.DataFrame(list(map(fold, sequences)), _FOLD, orient="row"), called)
