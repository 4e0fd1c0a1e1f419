"""The sections of the MultiQC report, as custom content. None grows with the number of records."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from rnasift.core.sequences import Array
from rnasift.families.ptrna.columns import PTRNA_CLASSES
from rnasift.families.ptrna.wording import UNEXAMINED
from rnasift.reports import multiqc_text, wording
from rnasift.reports.markup import Html, tag
from rnasift.reports.summary import BINS, HISTOGRAMS, Summary
from rnasift.scoring.run_info import RunInfo

Section = dict[str, Any]

_MOST_LINES = 12
_WHOLE = {"format": "{:,.0f}", "min": 0}
_CLASS_COLOURS = ("#7b4b94", "#d98e32", "#3d7cb8", "#5aa469", "#c8553d", "#8a8f36")


def multiqc_content(
    summaries: list[Summary], leaders: dict[str, pl.DataFrame], run: RunInfo
) -> Iterator[tuple[str, str]]:
    """The name and text of each file. A section with nothing to show is left out."""
    sections = {
        "general": _general_statistics(summaries, run),
        "about": _text("About this run", multiqc_text.about(run)),
        "status": _statuses(summaries),
        "calls": _text("Calls and sensitivity", multiqc_text.calls(summaries, run)),
        "classes": _classes(summaries, run),
        "scores": _distributions(summaries),
        "top": _text("Top candidates", multiqc_text.top_candidates(leaders)),
        "models": _text("How far to trust each model", multiqc_text.models(summaries, run)),
        "samples": _text("Samples", multiqc_text.samples(summaries)),
        "methods": _text("Methods", multiqc_text.methods(run)),
    }
    for name, section in sections.items():
        if section["data"]:
            yield f"rnasift_{name}_mqc.json", json.dumps({"id": f"rnasift_{name}", **section})
    yield "rnasift_software_mqc_versions.yml", json.dumps(run["versions"])


def _text(title: str, content: Html) -> Section:
    return {"section_name": title, "plot_type": "html", "data": content and tag("div", content, class_="rnasift")}


def _general_statistics(summaries: list[Summary], run: RunInfo) -> Section:
    headers: dict[str, dict[str, Any]] = {
        "scored": {"title": "Scored", "description": "Records that were scored", "scale": "Blues", **_WHOLE},
        "skipped": {"title": "Skipped", "description": "Records that could not be scored", "scale": "Reds", **_WHOLE},
    }
    data: dict[str, dict[str, int | str]] = {
        summary.sample["name"]: {"scored": summary.scored, "skipped": summary.skipped.total()} for summary in summaries
    }
    for classifier, title in wording.CALL_TITLES.items():
        for summary in summaries:
            if callers := [caller for caller in summary.judged if caller[0] == classifier]:
                data[summary.sample["name"]] |= {
                    classifier: sum(summary.called[caller] for caller in callers),
                    f"{classifier}_sensitivity": wording.sensitivity(run, callers),
                }
        if any(classifier in row for row in data.values()):
            rate = f"at a false-positive rate of {wording.call_rate(run, classifier)}"
            scale = "Purples" if classifier == "ptrna" else "BuGn"
            headers[classifier] = {"title": title, "description": f"{title} called {rate}", "scale": scale, **_WHOLE}
            headers[f"{classifier}_sensitivity"] = {
                "title": "Sensitivity",
                "description": f"{title}: the share of held-out true cases that are called {rate}",
                "scale": False,
            }
    if any(summary.unexamined for summary in summaries):
        headers["unexamined"] = {"title": "Too long", "description": UNEXAMINED, "scale": "Greys", **_WHOLE}
        for summary in summaries:
            data[summary.sample["name"]]["unexamined"] = summary.unexamined
    return {"plot_type": "generalstats", "namespace": "rnasift", "headers": headers, "data": data}


def _bars(title: str, description: str, counts: dict[str, dict[str, int]], colours: dict[str, str]) -> Section:
    totals: Counter[str] = Counter()
    for row in counts.values():
        totals.update(row)
    categories = {name: {"color": colour} for name, colour in colours.items() if totals[name]}
    return {
        "section_name": title,
        "description": description,
        "plot_type": "bargraph",
        "pconfig": {"title": title, "ylab": "Records", "use_legend": True, "tt_decimals": 0},
        "categories": categories | {name: {} for name in sorted(totals) if name not in colours},
        "data": counts if totals.total() else {},
    }


def _statuses(summaries: list[Summary]) -> Section:
    title = "Records scored and skipped"
    if not any(summary.skipped for summary in summaries):
        return _text(title, tag("p", "Every record was scored."))
    counts = {
        summary.sample["name"]: {"scored": summary.scored}
        | {wording.in_words(status): count for status, count in summary.skipped.items()}
        for summary in summaries
    }
    description = (
        "Every record has a row in its sample's score table, whose <code>status</code> column says why any was skipped."
    )
    return _bars(title, description, counts, {"scored": "#9db8b5"})


def _classes(summaries: list[Summary], run: RunInfo) -> Section:
    description = (
        f"Records called as ptRNAs at a false-positive rate of {wording.call_rate(run, 'ptrna')}, "
        f"where the held-out sensitivity is {wording.sensitivity(run, [('ptrna', None)])}."
    )
    counts = {summary.sample["name"]: dict(summary.classes) for summary in summaries if summary.classes}
    return _bars("ptRNA calls by class", description, counts, dict(zip(PTRNA_CLASSES, _CLASS_COLOURS, strict=True)))


def _distributions(summaries: list[Summary]) -> Section:
    plots = {
        wording.CLASSIFIER_TITLES[classifier]: _lines(shares)
        for index, classifier in enumerate(HISTOGRAMS)
        if (
            shares := {
                summary.sample["name"]: 100 * counts / counts.sum()
                for summary in summaries
                if (counts := summary.histograms[index]).any()
            }
        )
    }
    return {
        "section_name": "Score distributions",
        "description": f"A line for each sample or, past {_MOST_LINES}, the spread among samples. "
        "A circRNA score is shown only for the records that it ranks, by their biotype.",
        "plot_type": "linegraph",
        "pconfig": {
            **{"title": "Score distributions", "xlab": "Score", "ylab": "Share of records", "ysuffix": "%"},
            **{"xmin": 0, "xmax": 1, "ymin": 0, "height": 420, "showlegend": True},
            "data_labels": [{"name": title} for title in plots],
        },
        "data": list(plots.values()),
    }


def _lines(shares: dict[str, Array]) -> dict[str, dict[float, float]]:
    if len(shares) > _MOST_LINES:
        spread = np.quantile(list(shares.values()), [0.1, 0.5, 0.9], axis=0)
        shares = dict(zip(("10th percentile", "50th percentile", "90th percentile"), spread, strict=True))
    centres = [round((index + 0.5) / BINS, 3) for index in range(BINS)]
    return {name: dict(zip(centres, line.round(2).tolist(), strict=True)) for name, line in shares.items()}
