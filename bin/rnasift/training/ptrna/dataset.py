"""The records that ptRNA training learns from. `form` says what was done to an RNA, or where a piece is from."""

from collections.abc import Callable

import numpy as np
import polars as pl

from rnasift.core.records import OK, RECORD, conform
from rnasift.core.sequences import BASES, reverse_complement
from rnasift.families.ptrna.learned import PtrnaLearned
from rnasift.families.ptrna.options import PtrnaLabels
from rnasift.training.learners import SEED
from rnasift.training.ptrna.background import PIECE_FORMS, background
from rnasift.training.ptrna.label_log import log_labels
from rnasift.training.ptrna.labelled import IS_DIVERSE, IS_PTRNA, PAPER_NEGATIVES, TRAIN, complete_tags, require_enough
from rnasift.training.ptrna.tags import RRNA, read_tagged

WHOLE, PARTIAL, FLANKED, MUTATED, ANTISENSE = "whole", "partial", "flanked", "mutated", "antisense"
MUTANTS = 3  # of each ptRNA of a diverse class: they stand in for the decayed copies that genomes are full of
IS_POSITIVE = IS_PTRNA & (pl.col("form") != ANTISENSE)
LONGEST = {"default": 1300, "paper": 600}
_PAPER_PER_CLASS = {"snoRNA": 2000, "RNaseP": 350, "pre-miRNA": 2500}
_LABELS = {name: pl.String() for name in ("class", "family", "clan", "cluster", "split", "form")} | {
    "origin": pl.Int64()  # shared by a record and what was made from it
}


def build_dataset(inputs: PtrnaLabels, recipe: str) -> tuple[pl.DataFrame, PtrnaLearned]:
    assert inputs.rnas
    tagged = read_tagged(inputs.rnas)
    log_labels(tagged, recipe, LONGEST[recipe])
    rnas = complete_tags(tagged, inputs.rnas).with_columns(form=pl.lit(WHOLE)).with_row_index("origin")
    short = rnas.filter(pl.col("length") <= LONGEST[recipe])
    require_enough(short, inputs.rnas)
    if recipe == "paper":
        groups = ["ptrnapred"]
        records = _paper_records(short, inputs)
    else:
        groups = ["composition", "sno_boxes"]
        records = _default_records(short, background(inputs, short["cluster"].n_unique(), LONGEST[recipe]))
        # Whole rRNAs are too long to be scored, but teach what guides pair with.
        long_rrnas = rnas.filter(pl.col("class") == RRNA, pl.col("length") > LONGEST[recipe])
        records = pl.concat([records, long_rrnas], how="diagonal_relaxed")
    records = records.with_columns(
        sample=pl.lit("training"),
        kind=pl.lit("linear"),
        status=pl.lit(OK),
        evidence=pl.lit("sequence"),
        length=pl.col("sequence").str.len_bytes(),
    )
    return conform(records, dict(RECORD) | _LABELS), PtrnaLearned(groups, LONGEST[recipe])


def one_per_cluster(rnas: pl.DataFrame) -> pl.DataFrame:
    return rnas.unique(["cluster", "form"], keep="first", maintain_order=True)


def _paper_records(rnas: pl.DataFrame, inputs: PtrnaLabels) -> pl.DataFrame:
    """The paper's classes, with the commonest thinned for training: every record costs a fold."""
    rnas = _shuffled(one_per_cluster(rnas).filter(IS_PTRNA | pl.col("class").is_in(PAPER_NEGATIVES)))
    require_enough(rnas, inputs.rnas, f"negatives of the paper's kinds ({', '.join(PAPER_NEGATIVES)})")
    limit = pl.col("class").replace_strict(_PAPER_PER_CLASS, default=rnas.height)
    rnas = rnas.filter((pl.col("split") != TRAIN) | (pl.int_range(pl.len()).over("class", "split") < limit))
    reversed_too = rnas.filter(~IS_PTRNA | (pl.col("split") != TRAIN))
    return pl.concat([rnas, _altered(reversed_too, ANTISENSE, reverse_complement)])


def _default_records(rnas: pl.DataFrame, pieces: pl.DataFrame) -> pl.DataFrame:
    """Negatives are cut and flanked just as ptRNAs are, so that neither treatment gives the label away."""
    random = np.random.default_rng(SEED)
    distinct = _shuffled(one_per_cluster(rnas))
    flank_sources = pieces.filter(pl.col("form").is_in(PIECE_FORMS)) if pieces.height else distinct.filter(~IS_PTRNA)
    flanks = flank_sources.filter(pl.col("split") == TRAIN)["sequence"].to_list() or [""]

    def cut(sequence: str) -> str:
        kept = max(30, round(len(sequence) * random.uniform(0.55, 0.9)))
        spare = max(0, len(sequence) - kept)
        start = int(random.choice([0, spare, int(random.integers(spare + 1))], p=[0.4, 0.4, 0.2]))
        return sequence[start : start + kept]

    def flank(sequence: str) -> str:
        upstream, downstream = (flanks[random.integers(len(flanks))][: int(random.exponential(35))] for _ in range(2))
        return f"{upstream}{sequence}{downstream}"

    def mutate(sequence: str) -> str:
        bases = np.array(list(sequence))
        changed = random.random(len(bases)) < 0.07
        bases[changed] = random.choice(list(BASES), changed.sum(), p=[0.3, 0.2, 0.2, 0.3])
        return "".join(bases)

    pieces = pieces.with_row_index("origin", offset=rnas.select(pl.max("origin") + 1).item())
    treated = distinct.filter(IS_PTRNA | (pl.int_range(pl.len()) % 3 == 0))
    altered = [
        _altered(treated, PARTIAL, cut),
        _altered(treated, FLANKED, flank),
        *(_altered(distinct.filter(IS_PTRNA & IS_DIVERSE), MUTATED, mutate) for _ in range(MUTANTS)),
        _altered(distinct, ANTISENSE, reverse_complement),
        _altered(pieces.filter(pl.col("form").is_in(PIECE_FORMS)).gather_every(3), ANTISENSE, reverse_complement),
    ]
    return pl.concat([rnas, *altered, pieces], how="diagonal_relaxed")


def _altered(rnas: pl.DataFrame, form: str, alter: Callable[[str], str]) -> pl.DataFrame:
    return rnas.with_columns(sequence=pl.Series(map(alter, rnas["sequence"]), dtype=pl.String), form=pl.lit(form))


def _shuffled(rnas: pl.DataFrame) -> pl.DataFrame:
    return rnas[np.random.default_rng(SEED).permutation(rnas.height)]
