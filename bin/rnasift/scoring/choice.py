"""Which model set scores each family."""

from pathlib import Path

from rnasift.core import resources
from rnasift.core.errors import RnasiftError
from rnasift.core.parameters import Parameter, Values, as_list
from rnasift.families import chosen_families
from rnasift.models.model_set import MANIFEST, RECIPES, ModelSet

MODELS = Parameter("models", "Model set: default, paper, or a folder made by training", RECIPES[0])


def named_set(name: str, shipped: Path = resources.MODELS) -> ModelSet:
    return ModelSet(shipped / name if name in RECIPES else Path(name))


def choose_sets(values: Values, shipped: Path = resources.MODELS) -> dict[str, ModelSet]:
    """For each family that a run needs: the user's folder if that has the family, and otherwise a shipped set.

    Of the shipped sets of a recipe, it is one of the run's species if there is one.
    """
    named, classifiers = named_set(values["models"], shipped), as_list(values["classifiers"])
    usual = named if values["models"] in RECIPES else named_set(RECIPES[0], shipped)
    others = (ModelSet(path.parent) for path in sorted(shipped.glob(f"*/{MANIFEST}")) if path.parent != usual.folder)
    recipe = [usual, *(each for each in others if each.recipe == usual.recipe)]
    candidates = [named] * (named is not usual) + sorted(recipe, key=lambda each: each.species != values["species"])
    sets = {}
    for family in chosen_families(values):
        models = next((each for each in candidates if each.has_family(family.name)), None)
        if models and any(map(models.has, family.chosen(classifiers))):
            sets[family.name] = models
    if not sets:
        raise RnasiftError(f"the models in {named.folder} include none of the chosen classifiers: choose others")
    return sets
