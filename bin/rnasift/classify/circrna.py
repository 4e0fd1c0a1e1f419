"""The circRNA columns: which variant scores each record, which score applies to it, and whether it is called."""

import numpy as np
import polars as pl

from rnasift.models.model import Model
from rnasift.models.model_set import ModelSet
from rnasift.records import OK, conform
from rnasift.scores import CIRCRNA_SCORES
from rnasift.settings import CODING_POTENTIAL, Settings

CLASSIFIER_OF_BIOTYPE = {"protein_coding": "cp_pcg", "lncRNA": "cp_lncrna"}

# For each evidence, the variants' evidence from best to worst. The last is another kind of sequence.
_PREFERENCE = {"exons": ("exons", "sequence", "span"), "sequence": ("sequence", "span"), "span": ("span", "sequence")}
_IS_LINEAR = pl.col("kind") == "linear"
_IS_OK = pl.col("status") == OK


def classify_circrna(
    records: pl.DataFrame, features: pl.DataFrame, models: ModelSet, settings: Settings
) -> pl.DataFrame:
    table = records.select("kind", "status", "evidence", "biotype", "biotype_source")

    def with_scores(classifier: str, wanted: pl.Expr) -> pl.DataFrame:
        chosen = classifier in (*settings.classifiers, CODING_POTENTIAL)
        scores = _scores(table.with_columns(wanted=wanted), features, models.variants(classifier) if chosen else [])
        return table.hstack(scores.select(pl.all().name.prefix(classifier)))

    table = with_scores("cp_pcg", _IS_OK)
    table = with_scores("cp_lncrna", _IS_OK)
    table = with_scores(CODING_POTENTIAL, _IS_OK & _IS_LINEAR & pl.col("biotype").is_null())
    odds = pl.col(f"{CODING_POTENTIAL}_output")
    table = table.with_columns(
        pl.col("biotype").fill_null(
            pl.when(odds > 0).then(pl.lit("protein_coding")).when(odds <= 0).then(pl.lit("lncRNA"))
        ),
        pl.col("biotype_source").fill_null(pl.when(odds.is_not_null()).then(pl.lit("coding_potential"))),
    ).with_columns(
        circ_classifier=pl.when(_IS_OK).then(pl.col("biotype").replace_strict(CLASSIFIER_OF_BIOTYPE, default=None))
    )
    is_own_species = settings.species == models.species
    if not is_own_species:
        table = table.with_columns(cp_pcg_fpr=None, cp_lncrna_fpr=None)
    table = table.with_columns(circ_call=pl.when(_IS_LINEAR).then(_fitting("_fpr") <= settings.circ_fpr))
    table = with_scores("sp_circ", _IS_OK & (~_IS_LINEAR | pl.col("circ_call")) & is_own_species)
    table = table.with_columns(circ_model=_used("_variant"), circ_note=_note(models.species, is_own_species))
    return conform(table.hstack(features.select("^backsplices$")), CIRCRNA_SCORES)


def _scores(table: pl.DataFrame, features: pl.DataFrame, variants: list[Model]) -> pl.DataFrame:
    """Score each wanted record with the richest variant for which it has every feature."""
    scores, fprs, outputs = np.full((3, table.height), np.nan)
    used = np.full(table.height, len(variants))
    richest_first = sorted(enumerate(variants), key=lambda numbered: -len(numbered[1].card.features))
    wanted = table.with_row_index("row").filter("wanted").group_by("kind", "evidence").agg("row")
    for kind, evidence, group in wanted.iter_rows():
        rows = np.array(group)
        for index, model in (
            (i, m) for tier in _PREFERENCE[evidence] for i, m in richest_first if m.card.evidence == tier
        ):
            if kind not in model.card.kinds or not len(rows):
                continue
            matrix = model.matrix(features)[rows]
            complete = ~np.isnan(matrix).any(axis=1)
            scored, rows = rows[complete], rows[~complete]
            used[scored] = index
            if model.card.classifier == CODING_POTENTIAL:
                outputs[scored] = sum(member.predict(matrix[complete])[:, 0] for member in model.members)
            else:
                scores[scored] = model.score(matrix[complete])
                fprs[scored] = model.fpr(scores[scored])
    cards = [model.card for model in variants]
    return pl.DataFrame(
        {
            "": scores,
            "_fpr": fprs,
            "_output": outputs,
            "_variant": pl.Series([*(card.variant for card in cards), None], dtype=pl.String)[used],
            "_evidence": pl.Series([*(card.evidence for card in cards), None], dtype=pl.String)[used],
        },
        nan_to_null=True,
    )


def _fitting(suffix: str) -> pl.Expr:
    """A column of the classifier that fits the gene's biotype."""
    return pl.coalesce(pl.when(circ_classifier=name).then(name + suffix) for name in CLASSIFIER_OF_BIOTYPE.values())


def _used(suffix: str) -> pl.Expr:
    return pl.coalesce(_fitting(suffix), *(name + suffix for name in ("cp_pcg", "cp_lncrna", "sp_circ")))


def _note(species: str, is_own_species: bool) -> pl.Expr:
    evidence, trained_on = pl.col("evidence"), _used("_evidence")
    notes = {
        "the model set has no variant for this kind of record": trained_on.is_null(),
        f"trained on {species}, so the scores only rank": pl.lit(not is_own_species),
        "an unspliced span, scored by a model of spliced sequences": (evidence == "span") & (trained_on != "span"),
        "a spliced sequence, scored by a model of unspliced spans": (evidence != "span") & (trained_on == "span"),
        "no call for this biotype": _IS_LINEAR & pl.col("biotype").is_not_null() & pl.col("circ_classifier").is_null(),
        "no call, as the biotype is unknown": _IS_LINEAR & pl.col("biotype").is_null(),
        "no call, as the classifier for this biotype was not run": (
            _IS_LINEAR & pl.col("circ_classifier").is_not_null() & _fitting("").is_null()
        ),
    }
    text = pl.concat_str(
        (pl.when(applies).then(pl.lit(note)) for note, applies in notes.items()), separator="; ", ignore_nulls=True
    )
    return pl.when(_IS_OK, text != "").then(text)
