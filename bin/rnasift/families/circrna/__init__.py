"""The circRNA family: does a gene host a circle, from which exons, and would stem cells express it?"""

import polars as pl

from rnasift.families.circrna.backsplices import backsplices
from rnasift.families.circrna.classify import classify_circrna
from rnasift.families.circrna.columns import CODING_POTENTIAL, COLUMNS, HOSTS, RANKED_BY
from rnasift.families.circrna.features import circrna_features
from rnasift.families.circrna.learned import CircrnaLearned
from rnasift.families.circrna.options import CircrnaLabels, CircrnaSettings
from rnasift.families.family import Calls, Classifier, Family, Ready


def _host(name: str, title: str, question: str, hosts: str) -> Classifier:
    """Its scores and calls are counted only for the records that it speaks for."""
    calls = Calls(hosts, "circ_fpr", pl.when(circ_classifier=name).then("circ_call"), pl.col("circ_model"))
    return Classifier(name, title, question, score=pl.when(RANKED_BY.eq(name)).then(name), calls=calls)


def _limits(ready: Ready[CircrnaLearned, CircrnaSettings]) -> list[str]:
    note = (
        f"The circRNA models were trained on {ready.models.species}. For {ready.settings.species} their scores only "
        "rank: their false-positive rates, circ_call and sp_circ are NA. If that is not the input's, give --species."
    )
    return [] if ready.is_calibrated else [note]


FAMILY = Family(
    name="circrna",
    title="circRNA",
    classifiers=(
        _host("cp_pcg", "circRNA, coding genes", "circRNA potential of coding genes", "Coding hosts"),
        _host("cp_lncrna", "circRNA, lncRNA genes", "circRNA potential of lncRNAs", "lncRNA hosts"),
        Classifier(
            "sp_circ",
            "circRNA in stem cells",
            "Expression of the circRNA in stem cells",
            needs=HOSTS,
            score=pl.col("sp_circ"),
        ),
    ),
    settings=CircrnaSettings,
    learned=CircrnaLearned.of,
    columns=COLUMNS,
    features=circrna_features,
    classify=classify_circrna,
    annotate=backsplices,
    training="rnasift.training.circrna",
    labels=CircrnaLabels,
    helpers={CODING_POTENTIAL: "Coding potential"},
    unlisted=("backsplices",),
    needs_sequence=(pl.col("kind") == "circle") | (pl.col("circ_call") & (pl.col("backsplices").list.len() > 0)),
    paper_weakness="They cannot tell circRNA hosts from other genes.",
    limits=_limits,
    outcome=pl.col("circ_model"),
)
