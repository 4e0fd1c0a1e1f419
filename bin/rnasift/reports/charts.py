"""Small charts as SVG and HTML, with no script and no plotting library."""

from collections.abc import Mapping, Sequence
from math import log10

from rnasift.reports.markup import Html, table, tag

Points = Sequence[Sequence[float]]

_LEFT, _TOP, _SIDE = 54, 8, 220
_LEAST_RATE = 1e-4
_LINEAR_TICKS = {0.0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1.0: "1"}
_RATE_TICKS = {0.0: "≤0.01%", 0.25: "0.1%", 0.5: "1%", 0.75: "10%", 1.0: "100%"}
DIAGONAL = ((0, 0), (1, 1))


def curve(points: Points, x_title: str, y_title: str, guide: Points = ()) -> Html:
    """A line on the unit square, with a dashed one to compare it with."""
    return _plot(_LINEAR_TICKS, x_title, y_title, _line(guide, "guide"), _line(points, "curve"))


def rates(points: Points, x_title: str, y_title: str) -> Html:
    """Pairs of small rates on logarithmic axes, against the line on which they are equal."""
    placed = [[1 - log10(max(rate, _LEAST_RATE)) / log10(_LEAST_RATE) for rate in point] for point in points]
    dots = [
        tag("circle", tag("title", f"{stated:.2%}: {observed:.2%}"), cx=_x(x), cy=_y(y), r=3)
        for (x, y), (stated, observed) in zip(placed, points, strict=True)
    ]
    return _plot(_RATE_TICKS, x_title, y_title, _line(DIAGONAL, "guide"), _line(placed, "curve"), *dots)


def bar(low: float, high: float) -> Html:
    """A stretch of a track that runs from 0 to 1."""
    return tag("span", tag("span", style=f"margin-left: {low:.1%}; width: {high - low:.1%}"), class_="bar")


def bars(values: Mapping[str, float], full: float, digits: str) -> Html:
    rows = (
        tag("tr", tag("td", name), tag("td", bar(0, max(0, value) / full)), tag("td", f"{value:{digits}}"))
        for name, value in values.items()
    )
    return tag("table", *rows, class_="bars")


def confusion(counts: Mapping[str, Mapping[str, int]]) -> Html:
    """Rows are the truth and columns the call. A cell's shade is its share of its row."""
    calls = list(dict.fromkeys([*counts, *(call for row in counts.values() for call in row)]))

    def cell(row: Mapping[str, int], call: str) -> Html:
        count = row.get(call, 0)
        return tag("span", f"{count:,}", style=f"--share: {count / max(1, sum(row.values())):.0%}")

    rows = ([truth, *(cell(row, call) for call in calls)] for truth, row in counts.items())
    return table(["Truth ↓ Call →", *calls], rows, class_="confusion")


def _x(share: float) -> float:
    return round(_LEFT + share * _SIDE, 1)


def _y(share: float) -> float:
    return round(_TOP + (1 - share) * _SIDE, 1)


def _line(points: Points, style: str) -> Html:
    return tag("polyline", points=" ".join(f"{_x(x)},{_y(y)}" for x, y in points), class_=style)


def _plot(ticks: Mapping[float, str], x_title: str, y_title: str, *marks: Html) -> Html:
    axes = []
    for share, label in ticks.items():
        axes += [
            tag("path", d=f"M{_x(share)} {_y(0)}V{_y(1)}M{_x(0)} {_y(share)}H{_x(1)}", class_="grid"),
            tag("text", label, x=_x(share), y=_y(0) + 15, text_anchor="middle"),
            tag("text", label, x=_x(0) - 5, y=_y(share) + 3, text_anchor="end"),
        ]
    axes += [
        tag("text", x_title, x=_x(0.5), y=_y(0) + 32, text_anchor="middle"),
        tag("text", y_title, transform=f"translate(12 {_y(0.5)}) rotate(-90)", text_anchor="middle"),
    ]
    frame = f"0 0 {_x(1) + 16} {_y(0) + 38}"
    return tag("svg", *axes, *marks, viewBox=frame, role="img", aria_label=f"{y_title} against {x_title}")
