"""Data: choose a source, and see the chosen rows, their target and their features."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.charts import style
from explorer.charts.legends import TEST_KEY, class_key
from explorer.charts.nodes import Palette
from explorer.charts.points import scatter_of
from explorer.charts.style import Box, Figure, Size
from explorer.charts.text import Label, labels, shortened, width_of
from explorer.data.catalogue import CATALOGUE, load_dataset
from explorer.data.dataset import Dataset
from explorer.data.downloads import DOWNLOADS
from explorer.fitted.encoding import encode
from explorer.formats import clock, count, listing, number
from explorer.markup import accent, bold, plain, quiet, table
from explorer.topics.data import drawing_pad, upload_form
from explorer.views import cache, downloads, settings, sources
from explorer.views.blocks import Control, Look, Panel, Stage, Words
from explorer.views.controls import Group
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

MOST_POINTS, SHADES = 150, 6
OWN_DATA = Choice("penguins")
SOURCES = {"gallery": "Built in", "upload": "Upload", "draw": "Draw", "download": "Download"}
SOURCE_OF = {sources.UPLOAD: "upload", sources.DRAWING: "draw"}
SOURCE_OF |= dict.fromkeys(DOWNLOADS, "download")
PREVIEW_ROWS, PREVIEW_COLUMNS, BINS = 30, 70, 24
_KINDS = {"number": "numbers", "category": "categories", "date": "dates", "time": "times"}
_KIND_OF_DTYPE = {"i": "number", "u": "number", "f": "number", "M": "date", "m": "time"}


def view(visit: Visit) -> View:
    """This lesson loads its own data, since it must offer its sources even if that is missing."""
    if has_data := settings.picker(visit, OWN_DATA):
        settings.load_data(visit, OWN_DATA)
    name, plotted = visit.choice.name, settings.axes(visit) if has_data else ()
    usual = SOURCE_OF.get(name, "gallery")
    source = visit.header.segments("Source", "source", SOURCES, usual, unlabelled=True)
    if source == "draw":
        shown = drawing_pad.view(visit)
    else:
        if has_data:
            shown = summary(visit, plotted)
        else:
            pending = downloads.pending(name)
            shown = View([plain(sources.why_missing(name))], pending=pending)
        adders = {"gallery": add_gallery, "upload": upload_form.add, "download": add_downloads}
        adders[source](visit, left := Group(visit.link, share=5 / 11))
        shown = replace(shown, left=left)
    if not has_data:
        return shown
    data = visit.data
    return replace(
        shown,
        script=f"import explorer\n\ndata = {data.code}\nprint(data.X_train)\nprint(data.y_train)",
        extras={
            "Table": lambda: [Words("html", cache.about(data, "preview", lambda: preview(data)))]
        },
    )


def summary(visit: Visit, plotted: tuple[str, ...]) -> View:
    """The view of the chosen data: a scatter of its rows, its target and its columns."""
    data, width = visit.data, visit.data.X.shape[1]
    scatter = scatter_of(cache.encoded(data, plotted), range(len(plotted)), np.arange(len(data.y)))
    points = scatter.figure(scatter.traces(), visit.size("rows"))
    key = class_key(data.classes) + (TEST_KEY if len(data.test) else "")
    columns = cache.about(data, "columns", lambda: column_table(data))
    return View(
        say=cache.about(data, "description", lambda: describe(data)),
        grid='"rows rows" 3fr "target columns" 2fr / 2fr 5fr',
        panels=[
            Panel("rows", "The rows", points, scatter.note, key=key),
            Panel("target", "The target", *target_chart(data, visit.size("target"))),
            Panel("columns", count(width, "feature"), columns, "scroll for more" * (width > 6)),
        ],
    )


def add_gallery(visit: Visit, place: Group) -> None:
    """Add a button with a thumbnail for each built-in data set."""
    chosen = visit.choice.name
    pictures = cache.result("gallery", lambda: {n: thumbnail(load_dataset(n)) for n in CATALOGUE})
    buttons = "".join(
        f'<button data-item="{name}" aria-pressed="{str(name == chosen).lower()}">'
        f"{pictures[name]}{plain(entry.title)}</button>"
        for name, entry in CATALOGUE.items()
    )
    html = f'<div class="gallery">{buttons}</div>'
    panel = Panel("gallery", "", html, on_click=lambda click: sources.pick(click.item))
    stage = Stage('"gallery" auto / 1fr', [panel], height=0, name="gallery")
    place.add(stage, Words("caption", sources.about(chosen)))


def thumbnail(data: Dataset) -> str:
    """A scatter of the training rows as a little SVG, with one path of dots for each colour."""
    plane = data.plane or tuple(data.X)[:2]
    whole = scatter_of(encode(data, plane), range(len(plane)), data.train)
    scatter = replace(whole, most=MOST_POINTS)
    target, palette = data.target[scatter.drawn], Palette.of(data)
    if data.is_regression:
        colours = [style.shade(round(palette.share(value) * SHADES) / SHADES) for value in target]
    else:
        colours = [style.class_colour(int(label)) for label in target]
    dots: dict[str, str] = {}
    for colour, across, down in zip(colours, *scatter.pixels(120, 100), strict=True):
        dots[colour] = dots.get(colour, "") + f"M{across:.0f},{down:.0f}h0"
    paths = "".join(f'<path d="{d}" stroke="{colour}"/>' for colour, d in dots.items())
    look = f'stroke-linecap="round" stroke-width="{5 if len(target) > 30 else 10}"'
    return f'<svg viewBox="0 0 120 100" {look}>{paths}</svg>'


def add_downloads(visit: Visit, place: Group) -> None:
    """Add a box for each table that can be downloaded. Its button also picks that table."""
    for name, entry in DOWNLOADS.items():
        box = place.group("box").add(Words("markdown", f"**{entry.title}**"))
        box.add(Words("caption", sources.about(name)), _download_button(visit, name))
    where = "scikit-learn fetches these from the internet once, and keeps them on this computer."
    place.add(Words("caption", where))


def _download_button(visit: Visit, name: str) -> Control:
    is_chosen = name == visit.choice.name
    is_ready, fetch = bool(downloads.table(name)), downloads.start(name, sources.pick(name))
    label = "Download" if not is_ready else "In use" if is_chosen else "Use it"
    look = Look(disabled=is_chosen and (is_ready or bool(downloads.pending(name))))
    return Control("button", name, label, act=lambda _: fetch, look=look)


def kind_of(column: pd.Series) -> str:
    return _KIND_OF_DTYPE.get(column.dtype.kind, "category")


def describe(data: Dataset) -> tuple[str, str]:
    kinds = [kind_of(column) for _, column in data.X.items()]
    features = listing(
        [count(kinds.count(k), k, plural) for k, plural in _KINDS.items() if k in kinds]
    )
    what = "a number" if data.is_regression else f"one of {data.y.nunique()} classes"
    first = (
        f"Each of {bold(count(len(data.y), data.noun))} has {features}. "
        f"From these features a tree predicts {accent(data.y.name)}, {what}."
    )
    split = f"All {len(data.train):,} are used for training."
    if len(data.test):
        split = (
            f"It learns from {len(data.train):,} of them; {len(data.test):,} are kept to test it."
        )
    gaps = int(data.X.isna().any(axis=1).sum())
    missing = f"{gaps:,} {'has' if gaps == 1 else 'have'} missing values."
    return first, f"{split} {missing if gaps else 'No value is missing.'}"


def column_table(data: Dataset) -> str:
    rows = []
    for name, column in data.X.items():
        gaps = int(column.isna().sum())
        cells = [plain(name), kind_of(column), plain(_values(column))]
        rows.append([*cells, f"{gaps:,}" if gaps else quiet(0)])
    return table(["Feature", "Type", "Values", "Gaps"], rows, "columns")


def _values(column: pd.Series) -> str:
    """The column's commonest categories, or its range."""
    if not column.count():
        return "none"
    if kind_of(column) == "category":
        return listing([str(level)[:24] for level in column.value_counts().index], most=4)
    ends = column.min(), column.max()
    if kind_of(column) == "date":
        return " to ".join(str(end.date()) for end in ends)
    if kind_of(column) == "time":
        return " to ".join(clock(end.total_seconds()) for end in ends)
    return " to ".join(
        f"{end:,.0f}" if end % 1 == 0 and abs(end) < 1e15 else number(end, 2) for end in ends
    )


def preview(data: Dataset) -> str:
    """An HTML table of the first rows and columns, with the target first."""
    shown = pd.concat(
        [data.y.head(PREVIEW_ROWS), data.X.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]], axis=1
    )
    cells = [[_cell(value) for value in column] for _, column in shown.items()]
    rows = [[quiet(i + 1), *row] for i, row in enumerate(zip(*cells, strict=True))]
    part = f"{len(rows):,} of {count(len(data.y), 'row')}"
    part += f", {shown.shape[1] - 1} of {count(data.X.shape[1], 'feature')}"
    return f'{quiet(part)}<div class="preview">{table(["Row", *shown], rows)}</div>'


def _cell(value: object) -> str:
    if pd.isna(value):
        return quiet("missing")
    if isinstance(value, pd.Timedelta):
        return clock(value.total_seconds())
    text = f"{value:.12g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
    return plain(text if len(text) < 60 else f"{text[:59]}…")


def target_chart(data: Dataset, size: Size) -> tuple[Figure, str]:
    """A histogram of the target or a bar for each class, and a note on any classes left out."""
    if not data.is_regression:
        return _class_sizes(data, size)
    sizes, edges = np.histogram(data.target, BINS)
    bars = [Box(edges[i], edges[i + 1], 0, sizes[i]) for i in range(BINS)]
    fills = [style.shade((i + 0.5) / BINS) for i in range(BINS)]
    across, up = style.axis(nticks=4), style.axis(nticks=4, showgrid=True)
    margin = {"l": 44, "r": 24, "t": 8, "b": 26}
    figure = style.fixed([style.boxes(bars, fills, style.PAPER, 0.5)], across, up, margin=margin)
    span = f"from {number(edges[0])} to {number(edges[-1])}, with mean {number(data.target.mean())}"
    return style.described(figure, f"A histogram of {data.y.name}, {span}."), ""


def _class_sizes(data: Dataset, size: Size) -> tuple[Figure, str]:
    sizes = np.bincount(data.target.astype(int))
    shown = np.sort(np.argsort(-sizes, kind="stable")[: max(size.height // 21, 1)])
    shown = shown[sizes[shown] > 0].tolist()
    names = [shortened(str(data.classes[label]), size.width * 0.55) for label in shown]
    left, pitch = max(map(width_of, names)) + 8, min(size.height / len(shown), 34)
    room = size.width - left - width_of(f"{sizes.max():,}") - 10
    bars, text = [], []
    for i, (label, name) in enumerate(zip(shown, names, strict=True)):
        y, right = (i + 0.5) * pitch, left + max(room * sizes[label] / sizes.max(), 1)
        bars.append(Box(left, right, y - pitch * 0.33, y + pitch * 0.33))
        text.append(Label(0, y, name, position="middle right"))
        text.append(Label(right + 5, y, f"{sizes[label]:,}", position="middle right"))
    traces = [style.boxes(bars, [style.class_colour(label) for label in shown]), labels(text)]
    total = int(np.count_nonzero(sizes))
    in_words = listing([f"{sizes[label]:,} {data.classes[label]}" for label in shown])
    return style.described(style.canvas(traces, size), f"Rows by class: {in_words}."), (
        f"largest {len(shown)} of {total}" if len(shown) < total else ""
    )


LESSON = Lesson(
    "Data",
    view,
    key_settings=("x", "y"),
    modes=["source=upload", "source=download", "source=draw&points=A2020B8080"],
)
