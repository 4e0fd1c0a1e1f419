"""The prose and small tables of the MultiQC report."""

from collections import Counter, defaultdict
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

import polars as pl

from rnasift.families.ptrna.wording import UNEXAMINED
from rnasift.reports import wording
from rnasift.reports.markup import Html, asset, bullets, join, table, tag
from rnasift.reports.summary import Caller, Summary
from rnasift.results import layout
from rnasift.scoring.run_info import RunInfo

_STYLE = "table table-sm"
_LEADER_TITLES = {"hosts": "Called circRNA hosts", "circles": "Input circles", "ptrnas": "Called ptRNAs"}
_NAMED_SAMPLES = 5


def about(run: RunInfo) -> Html:
    records = wording.count_of(sum(sample["records"] for sample in run["samples"]), "record")
    size = f"{records} in {wording.count_of(len(run['samples']), 'sample')}"
    return join(
        [tag("p", f"{size}, scored with {wording.model_set_name(run)}."), bullets(run["notes"]), wording.how_to_read()]
    )


def calls(summaries: list[Summary], run: RunInfo) -> Html:
    judged: Counter[Caller] = sum((summary.judged for summary in summaries), Counter())
    called: Counter[Caller] = sum((summary.called for summary in summaries), Counter())
    rows = [
        (
            *(title, caller[1] or "", f"{judged[caller]:,}", f"{called[caller]:,}"),
            *(wording.sensitivity(run, [caller]), wording.call_rate(run, classifier)),
        )
        for classifier, title in wording.CALL_TITLES.items()
        for caller in sorted(caller for caller in judged if caller[0] == classifier)
    ]
    titles = ("All samples", "Model", "Records judged", "Called", "Held-out sensitivity", "False-positive rate")
    unexamined = sum(summary.unexamined for summary in summaries)
    return join(
        [
            table(titles, rows, class_=_STYLE) if rows else None,
            tag("p", f"Not examined for ptRNAs: {unexamined:,}. {UNEXAMINED}") if unexamined else None,
        ]
    )


def top_candidates(leaders: dict[str, pl.DataFrame]) -> Html:
    parts = []
    for name, records in leaders.items():
        if rows := [_candidate(name, record) for record in records.iter_rows(named=True)]:
            shown = [title for title in rows[0] if any(row[title] is not None for row in rows)]
            cells = ([row[title] for title in shown] for row in rows)
            parts += [tag("h4", _LEADER_TITLES[name]), table(shown, cells, class_=_STYLE)]
    lead = tag(
        "p", "The best records of the run, one for each gene. Each id opens that record in its sample's explorer."
    )
    return join([lead, *parts]) if parts else Html()


def _candidate(name: str, record: dict[str, Any]) -> dict[str, object]:
    score, details = ("circ_score", {"Biotype": record["biotype"] and wording.in_words(record["biotype"])})
    if name == "ptrnas":
        score, details = "ptrna", {"Class": record["ptrna_class"]}
    rate = record[f"{score}_fpr"]
    return {
        "Id": _link(record["id"], record["sample"], f"#{record['number']}"),
        "Sample": record["sample"],
        "Gene": record["gene_name"] or record["gene_id"],
        **details,
        "Length": f"{record['length']:,}",
        "Reads": None if record["reads"] is None else f"{record['reads']:,.12g}",
        "Score": f"{record[score]:.4f}",
        "FPR": None if rate is None else wording.percent(rate),
    }


def _link(text: str, sample: str, fragment: str = "") -> Html:
    return tag("a", text, href=f"../{quote(layout.sample_file(sample, layout.EXPLORER).as_posix())}{fragment}")


def models(summaries: list[Summary], run: RunInfo) -> Html:
    variants = {variant for summary in summaries for variant in summary.variants}
    return wording.model_cards(wording.models_used(run, variants))


def samples(summaries: list[Summary]) -> Html:
    rows = []
    noted: dict[str, list[str]] = defaultdict(list)
    for summary in summaries:
        sample, name = summary.sample, summary.sample["name"]
        rows.append(
            (
                _link(name, name),
                PurePath(sample["file"]).name,
                sample["format"],
                sample["kind"],
                f"{sample['records']:,}",
            )
        )
        for note in sample["notes"]:
            noted[note].append(name)
    notes = [
        (", ".join(names) if len(names) <= _NAMED_SAMPLES else f"{len(names)} samples", note)
        for note, names in noted.items()
    ]
    return join(
        [
            table(("Explorer", "File", "Format", "Kind", "Records"), rows, class_=_STYLE),
            table(("Sample", "Note"), notes, class_=_STYLE) if notes else None,
        ]
    )


def methods(run: RunInfo) -> Html:
    model_set = run["model_set"]
    chosen = dict.fromkeys(model["classifier"] for model in model_set["models"])
    calling = {model["classifier"] for model in model_set["models"] if model["sensitivity"] is not None}
    sentences = [
        f"Records were scored with rnasift {run['versions']['rnasift']} ({', '.join(chosen)}), using "
        f"{wording.model_set_name(run, in_full=True)}.",
        "Each score is a fractile, averaged over a cross-validation ensemble, and its false-positive rate was "
        "measured on negatives that the model did not train on.",
    ]
    if calling - {"ptrna"}:
        sentences.append(
            "Linear records were called as circRNA hosts by the model for their gene's biotype, "
            f"at a false-positive rate of {wording.call_rate(run, 'cp_pcg')}."
        )
    if "ptrna" in calling:
        sentences.append(f"ptRNAs were called at a false-positive rate of {wording.call_rate(run, 'ptrna')}.")
    return join([tag("p", " ".join(sentences)), asset("methods.html")])
