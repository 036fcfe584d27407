"""The little HTML that sentences and tables use. What makes HTML escapes its text."""

import re
from collections.abc import Iterable, Sequence
from html import escape, unescape


def plain(text: object) -> str:
    return escape(str(text))


def text_of(html: str) -> str:
    """The words of some HTML from this module, without its tags and no longer escaped."""
    return unescape(re.sub("<.*?>", "", html))


def capital(text: str) -> str:
    """Unlike `str.capitalize`, this leaves "RMS" as it is."""
    return text[0].upper() + text[1:]


def bold(text: object) -> str:
    return f"<b>{plain(text)}</b>"


def accent(text: object) -> str:
    """For whatever the charts show as selected."""
    return f'<b class="accent">{plain(text)}</b>'


def quiet(text: object) -> str:
    return f'<span class="quiet">{plain(text)}</span>'


def preformatted(text: str) -> str:
    return f'<div class="rules">{plain(text)}</div>'


def meter(share: float, selected: bool = False) -> str:
    look = "meter accent" if selected else "meter"
    return f'<span class="{look}" style="width:{share:.1%}"></span>'


def table(head: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    """A table of cells that are already HTML, under plain headings."""
    top = "".join(f"<th>{plain(cell)}</th>" for cell in head)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="facts {kind}"><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>'
