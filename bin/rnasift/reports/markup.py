"""HTML in which all text is escaped unless it is itself markup, and pages that need no other file."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path

ASSETS = Path(__file__).with_name("assets")


class Html(str):
    """Text that is already markup."""


def join(parts: Iterable[object]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts if part is not None))


def tag(name: str, *children: object, **attributes: object) -> Html:
    """An element. Underscores in attribute names become dashes, and `class_` becomes `class`."""
    pairs = "".join(f' {key.strip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return Html(f"<{name}{pairs}>{join(children)}</{name}>")


def bullets(items: Sequence[object], **attributes: object) -> Html:
    return tag("ul", *(tag("li", item) for item in items), **attributes) if items else Html()


def table(titles: Sequence[str], rows: Iterable[Sequence[object]], **attributes: object) -> Html:
    head = tag("thead", tag("tr", *(tag("th", title) for title in titles)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body, **attributes), class_="table-frame")


@cache
def asset(*names: str) -> Html:
    return Html("\n".join((ASSETS / name).read_text("utf-8") for name in names))


def page(title: str, body: Html, style: str, scripts: tuple[str, ...] = ()) -> str:
    """A whole page. Its policy lets it run its own script and fetch nothing."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_policy(scripts)}"><link rel="icon" href="data:,">'
        f"{tag('title', title)}{tag('style', asset('base.css', style))}</head>\n"
        f"<body>{body}{tag('script', asset(*scripts), type='module')}</body></html>\n"
    )


@cache
def _policy(scripts: tuple[str, ...]) -> str:
    digest = base64.b64encode(hashlib.sha256(asset(*scripts).encode()).digest()).decode()
    return f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
