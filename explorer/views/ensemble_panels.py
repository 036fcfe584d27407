"""What the pages on ensembles share: the slice, the surface, and a view of the model so far."""

from collections.abc import Sequence

import numpy as np

from explorer.charts.legends import class_key
from explorer.charts.points import scatter_of
from explorer.charts.regions import Map
from explorer.charts.surface import Surface
from explorer.fitted.encoding import Encoded
from explorer.fitted.ensemble import FittedEnsemble
from explorer.fitted.exports import of_model
from explorer.fitted.scripts import ensemble_script
from explorer.fitted.tree import FittedTree
from explorer.views.blocks import Panel
from explorer.views.view import View
from explorer.views.visit import Visit

ROWS_ALONE = '"rows" 1fr / 1fr'


def chosen_row(visit: Visit, encoded: Encoded, plotted: tuple[str, ...], box: bool = False) -> int:
    """The link's row, or else the most ordinary one. It gets a `box` also where it sets a slice."""
    rows, usual = range(1, len(encoded.X) + 1), encoded.ordinary_row(plotted) + 1
    if box or len(encoded.schema.features) > 2:
        tip = "Gives the features that are not plotted their values."
        return visit.more.number("Row", "row", rows, usual, help=tip) - 1
    return visit.link.whole("row", 1, rows[-1], usual) - 1


def surface(encoded: Encoded, plotted: tuple[str, ...], row: int) -> Surface:
    """The training rows on the plotted axes, and the slice through `row` if there are more."""
    features = [encoded.schema.index(name) for name in plotted]
    return Surface(scatter_of(encoded, features, encoded.data.train), encoded.X[row, np.newaxis])


def slice_note(plane: Surface, row: int) -> str:
    """A note on whatever a picture of the surface leaves out."""
    sliced = f"a slice through row {row + 1:,}" if plane.through.shape[1] > 2 else ""
    return ", ".join(filter(None, [sliced, plane.scatter.note]))


def member_plan(member: FittedTree, plane: Surface) -> Map:
    """One tree's exact regions in the same picture."""
    through = plane.through[0] if plane.through.shape[1] > 2 else None
    return Map(member, member.tree, plane.scatter, through)


def rows_alone(visit: Visit, plane: Surface) -> Panel:
    scatter = plane.scatter
    figure = scatter.figure(scatter.traces(), visit.size("rows"))
    return Panel("rows", "Training rows", figure, scatter.note, key=class_key(scatter.data.classes))


def view_after(
    fit: FittedEnsemble, rounds: int, say: Sequence[str], grid: str, panels: Sequence[Panel]
) -> View:
    """A view with the script and the downloads for the model after these rounds."""
    models = {}
    if rounds:
        models["This model"] = of_model(fit.data, fit.spec.features, fit.model.first(rounds))
    return View(say, grid, panels, ensemble_script(fit, rounds), models)
