"""Errors against the size of a tree, or the number of trees."""

from typing import NamedTuple

import numpy as np

from explorer.charts import alt_text, overlay, style
from explorer.charts.legends import line_key
from explorer.charts.style import ACCENT, LINE, TEST, TRAIN, Figure, Trace
from explorer.fitted.tree import Errors
from explorer.formats import number, percent
from explorer.trees.arrays import Floats

MOST_POINTS = 1000


class Curve(NamedTuple):
    name: str
    y: Floats  # at 0, 1, 2, …, and NaN where there is none
    look: dict[str, object]
    marked: bool = True


def error_curves(
    errors: Errors, at: int, is_regression: bool, title: str, rival: Errors | None = None
) -> Figure:
    return curves_chart(curves_of(errors, rival), at, title, "RMS error" * is_regression)


def error_key(errors: Errors, rival: Errors | None = None) -> str:
    return key_of(curves_of(errors, rival))


def curves_chart(curves: list[Curve], at: int, title: str, measure: str = "") -> Figure:
    """A chart of curves by step, with `at` marked. Without a `measure`, they are shares."""
    traces = [_curve(curve, ".4~g" if measure else ".1%") for curve in curves]
    here = [curve.y[at] for curve in curves if curve.marked]
    dots = [overlay.dot(at, y, 12, ACCENT) for y in here if not np.isnan(y)]
    last = max(len(curve.y) for curve in curves) - 1
    top = np.nanmax([0, *np.concatenate([curve.y for curve in curves])]) or 1
    along = [-0.025 * (last or 1), 1.025 * (last or 1)]
    figure = style.figure(
        [*traces, *dots],
        xaxis=style.axis(title, range=along, **({"dtick": 1} if last < 9 else {})),
        yaxis=style.axis(
            measure or "error",
            range=[-0.07 * top, 1.07 * top],
            showgrid=True,
            nticks=6 if title else 3,
            tickformat="" if measure else ".3~%",
        ),
        # If the last tick's label barely fits, plotly's margin depends on what it drew before.
        margin={"l": 60, "r": 24, "t": 10, "b": 46 if title else 26},
        hovermode="x",
        clickanywhere=True,
        uirevision=len(curves[-1].y),
    )
    place, write, words = f"at {{}} {title}".rstrip(), number if measure else percent, []
    for name, y, _, _ in curves:
        if len(known := np.flatnonzero(~np.isnan(y))):
            words.append(alt_text.curve(f"Error ({name})", known, y[known], place, write))
    return style.described(figure, *words)


def key_of(curves: list[Curve]) -> str:
    return line_key({curve.name: curve.look for curve in curves})


def curves_of(errors: Errors, rival: Errors | None = None) -> list[Curve]:
    curves = [Curve("training", errors.train, TRAIN)]
    if errors.test is not None:
        curves.append(Curve("test", errors.test, TEST))
    if rival:
        kind, values = rival.test_or_train
        look = {"color": LINE, "width": 5}
        curves.insert(0, Curve(f"the algorithm alone, {kind}", values, look, marked=False))
    return curves


def _curve(curve: Curve, form: str) -> Trace:
    # The curves move fastest at the start, so a long one is thinned towards its end.
    x = np.arange(len(curve.y))
    if len(x) > MOST_POINTS:
        x = np.unique(np.geomspace(1, len(x), MOST_POINTS).round().astype(int) - 1)
    return style.line(x, curve.y[x], curve.look, **style.tooltip(f"{curve.name}: %{{y:{form}}}"))
