"""The circRNA columns: which variant scores each record, which score applies to it, and whether it is called."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import polars as pl

from rnasift.core.records import IS_UNSTRANDED, OK, conform
from rnasift.core.sequences import Array
from rnasift.families.circrna.columns import CLASSIFIER_OF_BIOTYPE, CODING_POTENTIAL, COLUMNS, HOSTS
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.families.circrna.options import CircrnaSettings
from rnasift.families.family import Ready
from rnasift.models.model import Model
from rnasift.models.model_set import ModelSet

# For each evidence, the variants' evidence from best to worst. The last is another kind of sequence.
_PREFERENCE = {"exons": ("exons", "sequence", "span"), "sequence": ("sequence", "span"), "span": ("span", "sequence")}
_SHORTEST_LNCRNA = 200
_LONGEST_UNANNOTATED = 120_000  # the longest mRNA, titin's, has 109,000 nt
_IS_LINEAR = pl.col("kind") == "linear"
_IS_OK = pl.col("status") == OK
_IS_CONTIG = (
    _IS_LINEAR
    & (pl.col("evidence") == "sequence")
    & pl.col("biotype").is_null()
    & (pl.col("length") > _LONGEST_UNANNOTATED)
)


def classify_circrna(
    records: pl.DataFrame, features: pl.DataFrame, ready: Ready[CircrnaLearned, CircrnaSettings]
) -> pl.DataFrame:
    models, settings, is_own_species = ready.models, ready.settings, ready.is_calibrated

    def scores(table: pl.DataFrame, classifier: str, wanted: pl.Expr) -> pl.DataFrame:
        return _scores(table, features, ready.variants(classifier), wanted).select(pl.all().name.prefix(classifier))

    table = records.select(
        "kind", "length", "status", "evidence", "biotype", "biotype_source", unstranded=IS_UNSTRANDED
    )
    table = _with_biotypes(table, features, ready.variants(CODING_POTENTIAL))
    for classifier in HOSTS:
        table = table.hstack(scores(table, classifier, _applies(classifier, models)))
    if not is_own_species:
        table = table.with_columns(cp_pcg_fpr=None, cp_lncrna_fpr=None)
    table = table.with_columns(circ_call=pl.when(_IS_LINEAR).then(_fitting("_fpr") <= settings.circ_fpr))
    table = table.hstack(scores(table, "sp_circ", (~_IS_LINEAR | pl.col("circ_call")) & is_own_species))
    note = _note(settings.classifiers, models.species, is_own_species)
    table = table.with_columns(circ_model=_used("_variant"), circ_note=note)
    return conform(table, COLUMNS)


def _applies(classifier: str, models: ModelSet) -> pl.Expr:
    """Where the biotype was given and not guessed, a column holds no gene that its model was not made for.

    Circles of other biotypes are still ranked, and a set with one of the two classifiers ranks both biotypes by it.
    """
    fitting = pl.col("circ_classifier")
    absent = [name for name in HOSTS if not models.has(name)]
    is_guess = pl.col("biotype").is_null() | (pl.col("biotype_source") == "coding_potential")
    ranks_others = classifier == "cp_pcg" or bool(absent)
    return is_guess | fitting.is_in([classifier, *absent]) | (fitting.is_null() & ~_IS_LINEAR & ranks_others)


def _assigned(
    table: pl.DataFrame, features: pl.DataFrame, variants: list[Model], wanted: pl.Expr
) -> Iterator[tuple[Model, Array, Array]]:
    """Each wanted record goes to the richest variant for which it has every feature: that, its rows and its matrix."""
    richest_first = sorted(variants, key=lambda model: -len(model.card.features))
    groups = table.with_row_index("row").filter(_IS_OK, ~_IS_CONTIG, wanted).group_by("kind", "evidence").agg("row")
    for kind, evidence, members in groups.iter_rows():
        rows = np.array(members)
        for tier, model in product(_PREFERENCE[evidence], richest_first):
            if len(rows) and model.card.evidence == tier and kind in model.card.kinds:
                matrix = model.matrix(features)[rows]
                complete = ~np.isnan(matrix).any(axis=1)
                yield model, rows[complete], matrix[complete]
                rows = rows[~complete]


def _scores(table: pl.DataFrame, features: pl.DataFrame, variants: list[Model], wanted: pl.Expr) -> pl.DataFrame:
    scores, fprs = np.full((2, table.height), np.nan)
    variant, evidence = (pl.repeat(None, table.height, dtype=pl.String, eager=True) for _ in range(2))
    for model, rows, matrix in _assigned(table, features, variants, wanted):
        scores[rows] = model.score(matrix)
        fprs[rows] = model.fpr(scores[rows])
        variant.scatter(rows, model.card.variant)
        evidence.scatter(rows, model.card.evidence)
    return pl.DataFrame({"": scores, "_fpr": fprs, "_variant": variant, "_evidence": evidence}, nan_to_null=True)


def _with_biotypes(table: pl.DataFrame, features: pl.DataFrame, variants: list[Model]) -> pl.DataFrame:
    """Fill in a linear record's missing biotype from its coding potential, and name the classifier that fits."""
    log_odds = np.full(table.height, np.nan)
    for model, rows, matrix in _assigned(table, features, variants, _IS_LINEAR & pl.col("biotype").is_null()):
        log_odds[rows] = sum(member.predict(matrix)[:, 0] for member in model.members)
    is_coding = pl.lit(pl.Series(log_odds, nan_to_null=True)) > 0
    noncoding = pl.when(pl.col("length") < _SHORTEST_LNCRNA).then(pl.lit("small_ncRNA")).otherwise(pl.lit("lncRNA"))
    inferred = pl.when(is_coding).then(pl.lit("protein_coding")).when(~is_coding).then(noncoding)
    biotype = pl.when(biotype="ncRNA").then(noncoding).otherwise("biotype")  # FlyBase and SGD say no more than that
    return table.with_columns(
        pl.col("biotype").fill_null(inferred),
        pl.col("biotype_source").fill_null(pl.when(inferred.is_not_null()).then(pl.lit("coding_potential"))),
    ).with_columns(circ_classifier=pl.when(_IS_OK).then(biotype.replace_strict(CLASSIFIER_OF_BIOTYPE, default=None)))


def _fitting(suffix: str) -> pl.Expr:
    """A column of the classifier that fits the gene's biotype."""
    return pl.coalesce(pl.when(circ_classifier=name).then(name + suffix) for name in HOSTS)


def _used(suffix: str) -> pl.Expr:
    return pl.coalesce(_fitting(suffix), *(name + suffix for name in ("cp_pcg", "cp_lncrna", "sp_circ")))


def _note(classifiers: tuple[str, ...], species: str, is_own_species: bool) -> pl.Expr:
    evidence, trained_on = pl.col("evidence"), _used("_evidence")
    is_other_biotype = _IS_LINEAR & pl.col("biotype").is_not_null() & pl.col("circ_classifier").is_null()
    was_not_run = pl.col("circ_classifier").is_in([name for name in HOSTS if name not in classifiers]).fill_null(False)
    was_wanted = ~is_other_biotype & ~was_not_run
    notes = {
        "the model set has no variant for this kind of record": was_wanted & trained_on.is_null(),
        f"trained on {species}, so the scores only rank": pl.lit(not is_own_species),
        "an unspliced span, scored by a model of spliced sequences": (evidence == "span") & (trained_on != "span"),
        "a spliced sequence, scored by a model of unspliced spans": (evidence != "span") & (trained_on == "span"),
        "a weak score, made without the circle's flanking introns": ~_IS_LINEAR & (trained_on != "exons"),
        "no call for this biotype": is_other_biotype,
        "no call, as the biotype is unknown": _IS_LINEAR & pl.col("biotype").is_null(),
        "no call, as the classifier for this biotype was not run": (
            (_IS_LINEAR | was_not_run) & pl.col("circ_classifier").is_not_null() & _fitting("").is_null()
        ),
    }
    text = pl.concat_str(
        (pl.when(applies).then(pl.lit(note)) for note, applies in notes.items()), separator="; ", ignore_nulls=True
    )
    text = pl.when("unstranded").then(pl.lit("no score, as the strand is unknown")).otherwise(text)
    text = pl.when(_IS_CONTIG).then(pl.lit("no score, as it is too long for a transcript")).otherwise(text)
    return pl.when(_IS_OK, text != "").then(text)
