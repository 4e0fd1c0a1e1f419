"""The ptRNA family: is a record a ptRNA, and of which class?"""

import polars as pl

from rnasift.families.family import Calls, Classifier, Family
from rnasift.families.ptrna import wording
from rnasift.families.ptrna.classify import classify_ptrna
from rnasift.families.ptrna.columns import COLUMNS, IS_EXAMINED, PROBABILITIES
from rnasift.families.ptrna.features import ptrna_features
from rnasift.families.ptrna.learned import PtrnaLearned
from rnasift.families.ptrna.options import PtrnaLabels, PtrnaSettings
from rnasift.families.ptrna.structures import structures

FAMILY = Family(
    name="ptrna",
    title="ptRNA",
    classifiers=(
        Classifier(
            "ptrna",
            "ptRNA",
            "Is it a ptRNA?",
            score=pl.when(IS_EXAMINED).then("ptrna"),
            calls=Calls("ptRNAs", "ptrna_fpr", pl.when(IS_EXAMINED).then("ptrna_call")),
        ),
        Classifier("ptrna_class", "ptRNA class", "Which class of ptRNA?", needs=("ptrna",)),
    ),
    settings=PtrnaSettings,
    learned=PtrnaLearned.of,
    columns=COLUMNS,
    features=ptrna_features,
    classify=classify_ptrna,
    annotate=structures,
    training="rnasift.training.ptrna",
    labels=PtrnaLabels,
    paper_weakness="They call most short transcripts ptRNAs.",
    is_for_any_species=True,
    uses=lambda card, settings: card.classifier != "ptrna" or card.variant == settings.strand,
    unlisted=PROBABILITIES,
    needs_sequence=pl.col("ptrna_call"),
    outcome=wording.OUTCOME,
    remarks=wording.remarks,
    unanswered=wording.unanswered,
)
