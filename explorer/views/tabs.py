"""The tabs under the stage, in one order on every page."""

from collections.abc import Mapping
from importlib.resources import files

from explorer.fitted.exports import Export, coverage, spreadsheet
from explorer.markup import bold
from explorer.views.blocks import Block, Download, Words
from explorer.views.controls import Group
from explorer.views.link import Link
from explorer.views.topic import Topic
from explorer.views.view import Tab, View


def of(topic: Topic, view: View, link: Link) -> dict[str, Tab]:
    """The lesson's extras, Maths, Python and Download, by title. A view with no panels has none."""
    if not view.panels:
        return {}
    maths, script = files(topic.package) / "maths.md", view.script
    tabs = {**view.extras, "Maths": lambda: [Words("markdown", maths.read_text(encoding="utf-8"))]}
    if script:
        tabs["Python"] = script if callable(script) else lambda: [Words("python", script)]
    return tabs | {"Download": lambda: _downloads(view.models, link)}


def slug(title: str) -> str:
    """A tab's name in the link."""
    return title.split()[0].lower()


def _downloads(models: Mapping[str, Export], link: Link) -> list[Block]:
    rows = [_row(title, export, link) for title, export in models.items()]
    covered = dict.fromkeys(coverage(export.data) for export in models.values())
    charts = "For a chart as SVG or PNG, press the arrow at its top right."
    return [*rows, Words("caption", " ".join([*covered, charts]))]


def _row(title: str, export: Export, link: Link) -> Group:
    name, sample = "-".join(title.lower().split()), "-sample" * bool(export.data.sampled_from)
    return Group(link, "row").add(
        Words("html", f'<span class="model">{bold(title)}</span>'),
        Download("Rules, as text", f"{name}-rules.txt", export.rules),
        Download(
            "Predictions, as CSV",
            f"{name}-predictions{sample}.csv",
            lambda: spreadsheet(export.predictions()),
        ),
    )
