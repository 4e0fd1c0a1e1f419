"""`<sample>.report.html`: the summary as HTML, and the records as data for the page's own script."""

import json
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from rnasift.families.ptrna.columns import AS_CALLED, PTRNA_CLASSES
from rnasift.families.ptrna.wording import UNEXAMINED
from rnasift.reports import wording
from rnasift.reports.markup import Html, asset, bullets, join, page, tag
from rnasift.reports.summary import Summary
from rnasift.results import layout
from rnasift.results.columns import USER_TEXT
from rnasift.scoring.outcomes import notes_on
from rnasift.scoring.run_info import RunInfo
from rnasift.scoring.table import SCORED, TABLE_COLUMNS

_SCRIPTS = ("dom.js", "drawings.js", "detail.js", "download.js", "explorer.js")
_EMBEDDED = (
    *(name for name in SCORED if name != "sample"),
    "number",
    "ranked_by",
    "circ_score",
    "circ_score_fpr",
    "layout",
)


class Embedded(NamedTuple):
    size: int
    columns: str  # JSON: a list of values for each column


NO_RECORDS = Embedded(0, '{"id": []}')


def embedded(records: pl.DataFrame) -> Iterator[tuple[int, Embedded]]:
    """Each sample's index, and its records."""
    structures = records.select(pl.when("ptrna_call").then("structure")).to_series()
    drawn = {structure: _layout(structure) for structure in structures.drop_nulls().unique()}
    samples = (
        records.with_columns(AS_CALLED, layout=structures.replace_strict(drawn, default=None, return_dtype=pl.String))
        .group_by("sample_index", maintain_order=True)
        .agg(*_EMBEDDED, pl.len())
    )
    lines = samples.select(_EMBEDDED).write_ndjson().split("\n")
    for (index, count), line in zip(samples.select("sample_index", "len").iter_rows(), lines, strict=False):
        yield index, Embedded(count, line)


def _layout(structure: str) -> str:
    """ViennaRNA's drawing of a structure, as the steps in x and y from each base to the next."""
    import RNA

    points = [(point.X, -point.Y) for point in RNA.naview_xy_coordinates(structure)][: len(structure)]
    steps = np.diff(np.rint(points).astype(int), axis=0, prepend=0)
    return " ".join(map(str, steps.ravel().tolist()))


def explorer(summary: Summary, records: Embedded, run: RunInfo) -> str:
    sample = summary.sample
    about = {"sample": sample["name"], "columns": TABLE_COLUMNS, "userText": USER_TEXT, "classes": PTRNA_CLASSES}
    data = f'{{"about": {json.dumps(about)}, "total": {sample["records"]}, "columns": {records.columns}}}'
    kind = "candidate circle" if sample["kind"] == "circle" else "linear record"
    body = [
        tag(
            "header",
            tag("p", "rnasift", class_="brand"),
            tag("h1", sample["name"]),
            tag("p", f"{wording.count_of(sample['records'], kind)}, scored with {wording.model_set_name(run)}."),
        ),
        tag("section", *_tiles(summary, run), class_="tiles", aria_label="Summary"),
        bullets(_warnings(summary, records.size, run), class_="notice"),
        asset("explorer.html"),
        tag("section", *_about(summary, run), id="about"),
        tag("footer", f"rnasift {run['versions']['rnasift']} · model digest {run['model_set']['digest'][:12]}"),
        tag("script", Html(data.replace("<", "\\u003c")), type="application/json", id="data"),
    ]
    return page(f"{sample['name']} · rnasift", tag("main", *body), "explorer.css", _SCRIPTS)


def _tiles(summary: Summary, run: RunInfo) -> Iterator[Html]:
    reasons = ", ".join(f"{count:,} {wording.in_words(status)}" for status, count in summary.skipped.most_common())
    skipped = f"Not scored: {reasons}." if reasons else "None was skipped."
    yield _tile("Records scored", summary.scored, summary.sample["records"], skipped, "")
    if summary.sample["kind"] == "circle" and summary.variants:
        advice = "Circles are ranked, never called: no model here is strong enough to overrule reads."
        yield _tile("Circles ranked", int(summary.histograms[:2].sum()), summary.scored, advice, "circ")
    for classifier, title in wording.CALL_TITLES.items():
        if callers := [caller for caller in summary.judged if caller[0] == classifier]:
            called, judged = (sum(counts[caller] for caller in callers) for counts in (summary.called, summary.judged))
            accuracy = (
                f"Held-out sensitivity {wording.sensitivity(run, callers)}, "
                f"at a false-positive rate of {wording.call_rate(run, classifier)}."
            )
            yield _tile(f"{title} called", called, judged, accuracy, "ptrna" if classifier == "ptrna" else "circ")
    if summary.unexamined:
        yield _tile("Not examined for ptRNAs", summary.unexamined, summary.scored, UNEXAMINED, "")


def _tile(title: str, count: int, total: int, remark: str, family: str) -> Html:
    figure = tag("p", tag("strong", f"{count:,}"), f" of {total:,}", class_="figure")
    return tag("div", tag("h2", title), figure, tag("p", remark), class_=f"tile {family}")


def _warnings(summary: Summary, shown: int, run: RunInfo) -> list[str]:
    name, total = summary.sample["name"], summary.sample["records"]
    partial = (
        f"This page holds the best {shown:,} of {total:,} records, so its search and downloads leave the others out. "
        f"All are counted above, and all are in {layout.sample_file(name, layout.SCORES).name}."
    )
    return [partial] * (shown < total) + notes_on(run, summary.outcomes)


def _about(summary: Summary, run: RunInfo) -> list[Html]:
    notes = summary.sample["notes"] + [
        f"{wording.count_of(count, 'record')}: {note}" for note, count in summary.circ_notes.most_common(8)
    ]
    return [
        tag(
            "div",
            tag("div", tag("h2", "How to read these scores"), wording.how_to_read()),
            tag("div", tag("h2", "Notes on this sample"), bullets(notes)) if notes else None,
            class_="columns",
        ),
        join(
            [tag("h2", "How far to trust each model"), wording.model_cards(wording.models_used(run, summary.variants))]
        ),
    ]
