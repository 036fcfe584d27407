"""What the pages on ensembles share: the sample, the slice, and a view of the model so far."""

from collections.abc import Sequence

import numpy as np

from explorer.charts.legends import class_key
from explorer.charts.points import scatter_of
from explorer.charts.regions import Map
from explorer.charts.surface import Surface
from explorer.data.dataset import Dataset
from explorer.fitted.encoding import Encoded
from explorer.fitted.ensemble import FittedEnsemble
from explorer.fitted.exports import of_model
from explorer.fitted.scripts import ensemble_script
from explorer.fitted.tree import FittedTree
from explorer.views import settings
from explorer.views.blocks import Panel
from explorer.views.view import View
from explorer.views.visit import Visit

ROWS_ALONE = '"rows" 1fr / 1fr'
MOST_ROWS, LEAST_ROWS, MOST_CELLS = 20_000, 300, 600_000


def affordable_data(
    visit: Visit, trees_a_round: int = 1, why: str = settings.MANY_TREES
) -> Dataset:
    """The visit's data, sampled so that a fit of a hundred rounds or so takes a few seconds."""
    rows = MOST_CELLS // (visit.data.X.shape[1] * trees_a_round)
    return settings.sample(visit, min(max(round(rows, -2), LEAST_ROWS), MOST_ROWS), why)


def chosen_score(visit: Visit) -> int:
    """The place of the link's class among a boosting round's trees. Two classes share one tree."""
    data = visit.data
    present = [] if data.is_regression else np.unique(data.target[data.train]).astype(int).tolist()
    if len(present) <= 2:
        return 0
    titles = {str(label): str(data.classes[label]) for label in present}
    tip = "Each round grows one tree for each class."
    label = visit.sidebar.select("Class", "class", titles, str(present[0]), ["node"], help=tip)
    return present.index(int(label))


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
    sliced = f"a slice through row {row + 1:,}" if plane.is_slice else ""
    return ", ".join(filter(None, [sliced, plane.scatter.note]))


def member_note(plane: Surface, note: str) -> str:
    """A note for one tree's picture, whose neighbour names the row of any slice."""
    return ", ".join(filter(None, ["a slice" * plane.is_slice, note]))


def member_regions(member: FittedTree, plane: Surface) -> Map:
    """One tree's exact regions in the same picture."""
    through = plane.through[0] if plane.is_slice else None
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
