"""Questions and their solutions as two HTML files, which print from any browser, offline."""

import re
from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files

from plotly.io.json import to_json_plotly

from explorer.charts.style import Size
from explorer.course.practice.drawing import draw, legend
from explorer.course.practice.drawing.display import Display
from explorer.course.practice.exercise import TOLERANCE, Amount, Part
from explorer.course.practice.pictures import Picture
from explorer.course.practice.topics import TOPICS, Number, exercise
from explorer.markup import bold, plain, quiet

MOST_QUESTIONS = 40
WIDTH, HEIGHT = 660, 310
"""In pixels: within the margins of A4 and of Letter, and two questions to a page."""
_ON_PAPER = {
    "ink": "#000",
    "quiet": "#555",
    "line": "#999",
    "faint": "#e4e4e4",
    "paper": "#fff",
    "accent": "#000",
}
_STYLE = f"""
@page {{ margin: 12mm }}
body {{ width: {WIDTH}px; margin: auto; font: 16px/1.3 "Source Sans", sans-serif }}
h1 {{ margin: 0; font-size: 1.4em }}
h2 {{ margin: 0; font-size: 1.1em }}
p, section > div {{ margin: 0.2em 0 }}
th, td {{ padding: 0 1.5em 0 0; font-weight: 400; text-align: left }}
section {{ padding: 0.5em 0; border-top: 1px solid #999; break-inside: avoid }}
figure {{ display: inline-block; margin: 0; vertical-align: top }}
figcaption svg {{ width: 0.9em; margin: 0 0.2em 0 0.8em }}
.quiet {{ color: #555 }}
.blank {{ display: inline-block; margin: 0.5em 1.2em 0 0 }}
"""
_DRAW = """document.fonts.load('16px "Source Sans"').then(() => {
  for (const plot of document.querySelectorAll("[data-figure]"))
    Plotly.newPlot(plot, { ...JSON.parse(plot.dataset.figure), config: { staticPlot: true } })
})"""


def questions(numbers: Sequence[Number], typeface: bytes) -> str:
    """The sheet of questions. `typeface` is the WOFF2 font that the pictures are laid out for."""
    sections = []
    for number in numbers:
        asked = exercise(number)
        size = Size(WIDTH // len(asked.pictures), HEIGHT)
        sections.append(
            f"<p>{asked.given} {asked.task}</p>"
            + "".join(_figure(picture, size) for picture in asked.pictures)
            + "".join(map(_blank, asked.parts))
        )
    source = f"url(data:font/woff2;base64,{b64encode(typeface).decode()})"
    font = f'@font-face {{ font-family: "Source Sans"; font-weight: 200 900; src: {source} }}'
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    extras = f"<style>{font}</style><script>{plotly}</script><script>{_DRAW}</script>"
    note = f"Give numbers to within {TOLERANCE}. Where options tie, any of them will do."
    return _document("questions", note, numbers, sections) + extras


def solutions(numbers: Sequence[Number]) -> str:
    sections = []
    for number in numbers:
        asked, link = exercise(number), quiet(f"In the app: practice?{number.query}")
        answers = "; ".join(f"{plain(part.label)}: {bold(part.answer)}" for part in asked.parts)
        sections.append("".join(f"<div>{line}</div>" for line in (answers, *asked.solution, link)))
    return _document("solutions", f"Accept numbers within {TOLERANCE}.", numbers, sections)


def _document(name: str, note: str, numbers: Sequence[Number], sections: Sequence[str]) -> str:
    body = "".join(
        f"<section><h2>{i}. {plain(TOPICS[number.topic].title)}</h2>{section}</section>"
        for i, (number, section) in enumerate(zip(numbers, sections, strict=True), 1)
    )
    title = f"Decision trees: {name}"
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{_STYLE}</style><h1>{title}</h1><p>{note}</p>{body}"
    )


def _figure(picture: Picture, size: Size) -> str:
    figure = draw(picture, Display(size))
    figure["layout"] |= size._asdict()
    spec = re.sub(r"var\(--([a-z]+)\)", lambda name: _ON_PAPER[name[1]], to_json_plotly(figure))
    return (
        f"<figure><figcaption>{quiet(picture.title)}{legend(picture)}</figcaption>"
        f'<div role="img" aria-label="{plain(picture.description)}" data-figure="{plain(spec)}">'
        "</div></figure>"
    )


def _blank(part: Part) -> str:
    if isinstance(part, Amount):
        return f'<span class="blank">{plain(part.label)}: __________</span>'
    return "".join(f'<span class="blank">☐ {plain(o.title)}</span>' for o in part.options)
