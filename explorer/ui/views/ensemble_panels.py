"""What the pages on ensembles share: the round on show, the slice, the surface and the errors."""

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from explorer.figures.keys import class_key
from explorer.figures.points import scatter_of
from explorer.figures.regions import Map
from explorer.figures.surface import Surface
from explorer.lessons.ensemble_scripts import ensemble_script
from explorer.lessons.exports import of_model
from explorer.studies.encoding import Encoded
from explorer.studies.ensembles import FittedEnsemble
from explorer.studies.fitting import FittedTree
from explorer.ui import link, stage, widgets
from explorer.ui.saving import Shown
from explorer.ui.stage import Click, Panel


def go(step: int) -> None:
    link.write(step=step, node=None)


def clicked_round(click: Click) -> None:
    """For a chart with the rounds along its first axis."""
    go(max(round(click.x or 0), 0))


def chosen_round(header: DeltaGenerator, unit: str, last: int, usual: int) -> int:
    """The link's step, with the transport that drives it."""
    step = link.whole("step", 0, last, min(usual, last))
    with header:
        stage.transport(unit, step, last, go)
    return step


def chosen_row(encoded: Encoded, plotted: tuple[str, ...]) -> int:
    """The row that the link names, counting from 1, or else the most ordinary training row."""
    return link.whole("row", 1, len(encoded.X), encoded.ordinary_row(plotted) + 1) - 1


def row_box(encoded: Encoded, plotted: tuple[str, ...], place: DeltaGenerator) -> int:
    row, tip = chosen_row(encoded, plotted), "Gives the features that are not plotted their values."
    with place:
        return widgets.stepper("Row", "row", 1, len(encoded.X), row + 1, help=tip) - 1


def slice_row(encoded: Encoded, plotted: tuple[str, ...], place: DeltaGenerator) -> int:
    """The same, with a box only where a picture is a slice."""
    sliced = len(encoded.schema.features) > 2
    return row_box(encoded, plotted, place) if sliced else chosen_row(encoded, plotted)


def surface(encoded: Encoded, plotted: tuple[str, ...], row: int) -> Surface:
    """The training rows on the plotted axes, and the slice through `row` if there are more."""
    features = [encoded.schema.index(name) for name in plotted]
    return Surface(scatter_of(encoded, features, encoded.data.train), encoded.X[row, np.newaxis])


def slice_note(plane: Surface, row: int) -> str:
    """Whatever a picture of the surface leaves out."""
    sliced = f"a slice through row {row + 1:,}" if plane.through.shape[1] > 2 else ""
    return ", ".join(filter(None, [sliced, plane.scatter.note]))


def member_plan(member: FittedTree, plane: Surface) -> Map:
    """One tree's exact regions in the same picture."""
    through = plane.through[0] if plane.through.shape[1] > 2 else None
    return Map(member, member.tree, plane.scatter, through)


def rows_alone(plane: Surface) -> Panel:
    scatter = plane.scatter
    figure = scatter.figure(scatter.traces(), stage.size("rows"))
    return Panel("rows", "Training rows", figure, scatter.note, key=class_key(scatter.data.classes))


def saved(fit: FittedEnsemble, rounds: int) -> Shown:
    """The script and the downloads for the model as it stands."""
    exports = {}
    if rounds:
        exports["This model"] = of_model(fit.data, fit.spec.features, fit.model.first(rounds))
    return Shown(ensemble_script(fit, rounds), exports)
