"""What the pages on ensembles share: the round on show, the slice, the surface and the errors."""

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from explorer.figures.points import scatter_of
from explorer.figures.surface import Surface
from explorer.studies.encoding import Encoded
from explorer.ui import link, stage
from explorer.ui.stage import Click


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


def surface(encoded: Encoded, plotted: tuple[str, ...], row: int) -> Surface:
    """The training rows on the plotted axes, and the slice through `row` if there are more."""
    features = [encoded.schema.index(name) for name in plotted]
    return Surface(scatter_of(encoded, features, encoded.data.train), encoded.X[row, np.newaxis])


def slice_note(plane: Surface, row: int) -> str:
    """Whatever a picture of the surface leaves out."""
    sliced = f"a slice through row {row + 1:,}" if plane.through.shape[1] > 2 else ""
    return ", ".join(filter(None, [sliced, plane.scatter.note]))
