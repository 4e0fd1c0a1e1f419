"""`training_report.html`: how each model did on records that it did not train on."""

from collections.abc import Iterator
from pathlib import Path

from rnasift import __version__
from rnasift.families import ptrna
from rnasift.models.evaluation import Evaluation, Figure
from rnasift.reports import charts, wording
from rnasift.reports.markup import Html, page, table, tag

_TOP_FEATURES = 12


def write_training_report(evaluations: list[Evaluation], title: str, path: Path) -> None:
    lead = (
        "How each model did on records that it did not train on. Intervals are 95%, from resampling whole genes or "
        "clusters. No model has been tested on real circRNA callers' artefacts."
    )
    links: dict[str, list[Html]] = {}
    for number, model in enumerate(evaluations):
        links.setdefault(_title(model), []).append(tag("a", model.get("variant", "results"), href=f"#model-{number}"))
    body = tag(
        "main",
        tag("header", tag("p", "rnasift training report", class_="brand"), tag("h1", title), tag("p", lead)),
        tag("nav", *(tag("p", tag("b", name), *variants) for name, variants in links.items())),
        *(_section(model, number) for number, model in enumerate(evaluations)),
        tag("footer", f"rnasift {__version__}"),
    )
    path.write_text(page(f"{title} · rnasift", body, "training.css"), "utf-8")


def _title(model: Evaluation) -> str:
    classifier = model.get("classifier", "Model")
    return wording.CLASSIFIER_TITLES.get(classifier, classifier)


def _section(model: Evaluation, number: int) -> Html:
    counts = ", ".join(f"{count:,} {wording.in_words(name)}" for name, count in model.get("counts", {}).items())
    figures = [(name, *_figure(figure)) for name, figure in model.get("figures", {}).items()]
    return tag(
        "section",
        tag("h2", _title(model), " ", tag("small", model.get("variant"))),
        tag("p", model.get("split"), class_="split"),
        tag("p", counts, class_="muted"),
        tag("p", tag("b", "Tested against: "), negatives) if (negatives := model.get("negatives")) else None,
        table(("Held-out figure", "Value", "95% interval", ""), figures, class_="figures") if figures else None,
        tag("div", *_curves(model), class_="panels"),
        tag("div", *_tables(model), class_="panels"),
        id=f"model-{number}",
        class_="card ptrna" if ptrna.FAMILY.chosen([model.get("classifier", "")]) else "card",
    )


def _figure(figure: Figure) -> tuple[str, str, Html | None]:
    low, high = figure["low"], figure["high"]
    digits = ".4f" if 0 < figure["value"] < 0.02 else ".3f"
    interval = charts.bar(low, high) if 0 <= low <= high <= 1 else None
    return f"{figure['value']:{digits}}", f"{low:{digits}} to {high:{digits}}", interval


def _panel(title: str, chart: Html, caption: str, style: str = "") -> Html:
    return tag("figure", tag("h3", title), chart, tag("figcaption", caption), class_=style)


def _curves(model: Evaluation) -> Iterator[Html]:
    if points := model.get("roc"):
        chart = charts.curve(points, "False-positive rate", "Sensitivity", charts.DIAGONAL)
        yield _panel("ROC curve", chart, "The dashed line is chance.")
    if points := model.get("precision_recall"):
        chart = charts.curve(points, "Recall (sensitivity)", "Precision")
        yield _panel("Precision and recall", chart, "Precision is lower where true cases are rarer than in this test.")
    if points := model.get("calibration"):
        chart = charts.rates(points, "Stated false-positive rate", "Observed rate")
        yield _panel("Calibration", chart, "On the dashed line, the stated rate holds. Above it, it flatters.")


def _tables(model: Evaluation) -> Iterator[Html]:
    if counts := model.get("confusion"):
        style = "wide" if len(counts) > 2 else ""
        yield _panel("Confusion matrix", charts.confusion(counts), "Shade is the share of the row.", style)
    if aucs := model.get("ablation"):
        yield _panel("Ablation", charts.bars(aucs, 1, ".3f"), "The AUC of a model with each set of features.")
    for method, values in model.get("importance", {}).items():
        if top := dict(sorted(values.items(), key=lambda item: -item[1])[:_TOP_FEATURES]):
            chart = charts.bars(top, max(*top.values(), 1e-12), ".3g")
            yield _panel(f"Importance: {method}", chart, f"The {len(top)} that matter most by this measure.")
