"""A family's stages on records, as a run calls them."""

from functools import cache

from rnasift.core.parameters import checked_values
from rnasift.families import FAMILIES
from rnasift.modes import MODES
from rnasift.scoring.choice import named_set
from rnasift.scoring.scorer import ready_families

shipped = cache(named_set)


def ready(family, models="default", **parameters):
    models = shipped(models) if isinstance(models, str) else models
    return ready_families({family: models}, checked_values(parameters, MODES["score"].parameters))[0]


def features(family, records, models="default", **parameters):
    run = ready(family, models, **parameters)
    return FAMILIES[family].features(records, run.learned, run.settings)


def scores(family, records, models="default", **parameters):
    """The family's own columns."""
    run, table = ready(family, models, **parameters), features(family, records, models, **parameters)
    classified = run.family.classify(records, table, run)
    return classified.with_columns(*run.family.annotate(records.with_columns(*classified), table, run))
