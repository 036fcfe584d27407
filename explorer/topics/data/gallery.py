"""The gallery of built-in data: a button with a thumbnail for each set."""

from dataclasses import replace

from explorer.charts import style
from explorer.charts.nodes import Palette
from explorer.charts.points import scatter_of
from explorer.data.catalogue import CATALOGUE, load_dataset
from explorer.data.dataset import Dataset
from explorer.fitted.encoding import encode
from explorer.markup import plain
from explorer.views import cache, sources
from explorer.views.blocks import Panel, Stage, Words
from explorer.views.controls import Group
from explorer.views.visit import Visit

MOST_POINTS, SHADES = 150, 6


def add(visit: Visit, place: Group) -> None:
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
