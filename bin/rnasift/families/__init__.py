"""The families of classifiers. To add one, write a module with a `FAMILY`, and list it below."""

from collections.abc import Sequence
from typing import Any

from rnasift.core.errors import RnasiftError
from rnasift.core.parameters import Parameter, Values, as_list, options_from
from rnasift.families import circrna, ptrna
from rnasift.families.family import Family, Own

FAMILIES: dict[str, Family[Any, Any]] = {module.FAMILY.name: module.FAMILY for module in (circrna, ptrna)}

CLASSIFIERS = {classifier.name: classifier for family in FAMILIES.values() for classifier in family.classifiers}
FAMILY_OF = {
    name: family
    for family in FAMILIES.values()
    for name in (*(classifier.name for classifier in family.classifiers), *family.helpers)
}


def choose_classifiers(names: str) -> str:
    """The classifiers of a comma-separated list, with those that they depend on, in the table's order."""
    chosen = set(names.lower().replace(",", " ").split())
    if unknown := chosen - set(CLASSIFIERS):
        raise RnasiftError(f"there is no classifier {min(unknown)!r}: choose from {', '.join(CLASSIFIERS)}")
    if not chosen:
        raise RnasiftError(f"the list of classifiers is empty: choose from {', '.join(CLASSIFIERS)}")
    for name in sorted(chosen):
        if chosen.isdisjoint(CLASSIFIERS[name].needs):
            chosen.update(CLASSIFIERS[name].needs)
    return ",".join(name for name in CLASSIFIERS if name in chosen)


CHOICE = Parameter(
    "classifiers",
    "Classifiers to run or train, separated by commas. Only their features are computed",
    ",".join(CLASSIFIERS),
    kind="list",
    spelling=choose_classifiers,
)


def chosen_families(values: Values) -> Sequence[Family[Any, Any]]:
    return [family for family in FAMILIES.values() if family.chosen(as_list(values["classifiers"]))]


def settings_of(family: Family[Any, Own], values: Values) -> Own:
    shared = {"species": values["species"]} if "species" in values else {}
    return options_from(family.settings, values, classifiers=family.chosen(as_list(values["classifiers"])), **shared)
