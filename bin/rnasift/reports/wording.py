"""What every report says of the models, in the same words."""

from rnasift.families import CLASSIFIERS, FAMILIES
from rnasift.reports.markup import Html, bullets, join, tag
from rnasift.reports.summary import CALLS, Caller
from rnasift.scoring.run_info import ModelInfo, RunInfo

CLASSIFIER_TITLES = {name: each.title for name, each in CLASSIFIERS.items()} | {
    name: title for family in FAMILIES.values() for name, title in family.helpers.items()
}
CALL_TITLES = {name: calls.title for name, calls in CALLS.items()}

_HOW_TO_READ = (
    "A score is a rank from 0 to 1 among the records on which the model was checked. It is not a probability.",
    "A false-positive rate (FPR) is the share of held-out negatives that score as high. It is not the chance that "
    "a call is wrong: where true cases are rare, many calls are false even at a low rate.",
    "Sensitivity is the share of held-out true cases that are called. Where it is low, the lack of a call says little.",
    "No model has been tested on real circRNA callers' artefacts. Circles are ranked, never called: "
    "a low score is no reason to overrule junction reads.",
)


def percent(share: float) -> str:
    """Whole per cent, with more digits near the ends, so that nothing but all or none reads as 100% or 0%."""
    if 0.995 <= share < 1:
        return f"{int(share * 1000) / 10}%"
    return f"{share * 100:.2g}%" if share < 0.1 else f"{share:.0%}"


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def in_words(code: str) -> str:
    return code.replace("_", " ")


def sensitivity(run: RunInfo, callers: list[Caller]) -> str:
    """The held-out sensitivity of the models behind a count of calls: a range, if they differ."""
    shares = sorted(
        model["sensitivity"]
        for model in run["model_set"]["models"]
        for classifier, variant in callers
        if model["classifier"] == classifier
        and variant in (None, model["variant"])
        and model["sensitivity"] is not None
    )
    return " to ".join(dict.fromkeys(map(percent, shares[:1] + shares[-1:]))) or "unknown"


def call_rate(run: RunInfo, classifier: str) -> str:
    return f"{run['parameters'][CALLS[classifier].rate] * 100:g}%"


def model_set_name(run: RunInfo, in_full: bool = False) -> str:
    """Where the families had different sets, it says which had which."""
    names = {
        family: f"the {each['name']} models, trained on {each['species']}"
        + f" ({each['recipe']} recipe, digest {each['digest'][:12]})" * in_full
        for family, each in run["model_set"]["families"].items()
    }
    if len(distinct := set(names.values())) == 1:
        return distinct.pop()
    return ", and ".join(f"{name}, for {FAMILIES[family].title}s" for family, name in names.items())


def how_to_read() -> Html:
    return bullets(_HOW_TO_READ)


def models_used(run: RunInfo, variants: set[str]) -> list[ModelInfo]:
    """The run's models, without the circRNA variants that no record needed."""
    models = run["model_set"]["models"]
    matched = {model["classifier"] for model in models if model["variant"] in variants}
    return [model for model in models if model["variant"] in variants or model["classifier"] not in matched]


def model_cards(models: list[ModelInfo]) -> Html:
    return tag("div", *map(_model_card, models), class_="models")


def _model_card(model: ModelInfo) -> Html:
    name = tag("small", f"{model['classifier']} · {model['variant']}")
    return tag(
        "article",
        tag("h4", CLASSIFIER_TITLES[model["classifier"]], " ", name),
        tag("p", tag("em", model["question"])),
        tag("p", model["verdict"]),
        tag("p", join([tag("b", "Tested against: "), model["negatives"]]), class_="negatives")
        if model["negatives"]
        else None,
    )
