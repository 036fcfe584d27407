"""Training and test error against the size of the tree."""

import numpy as np

from explorer.figures import style, telling
from explorer.figures.keys import line_key
from explorer.figures.style import ACCENT, LINE, TEST, TRAIN, Figure, Trace
from explorer.formats import number, percent
from explorer.studies.fitting import Errors
from explorer.trees.compiled import Floats

MOST_POINTS = 1000


def error_curves(
    errors: Errors, at: int, is_regression: bool, title: str, rival: Errors | None = None
) -> Figure:
    """Errors at 0, 1, 2, …, with `at` marked. A click gives its place along the axis."""
    form = ".4~g" if is_regression else ".1%"
    curves = _curves(errors, rival)
    traces = [_curve(name, y, look, form) for name, y, look in curves]
    here = [y[at] for y in errors if y is not None]
    traces.append(
        style.dots([at] * len(here), here, {"color": ACCENT, "size": 12}, cliponaxis=False)
    )
    few = max(len(y) for _, y, _ in curves) < 10
    figure = style.figure(
        traces,
        xaxis=style.axis(title, rangemode="nonnegative", **({"dtick": 1} if few else {})),
        yaxis=style.axis(
            "RMS error" if is_regression else "wrong",
            rangemode="tozero",
            showgrid=True,
            nticks=6 if title else 3,
            tickformat="" if is_regression else ".3~%",
        ),
        margin={"l": 60, "r": 16, "t": 10, "b": 46 if title else 26},
        hovermode="x",
        clickanywhere=True,
        uirevision=len(errors.train),
    )
    place, write = f"at {{}} {title}".rstrip(), number if is_regression else percent
    told = (telling.curve(f"Error ({n})", range(len(y)), y, place, write) for n, y, _ in curves)
    return style.described(figure, *told)


def error_key(errors: Errors, rival: Errors | None = None) -> str:
    return line_key({name: look for name, _, look in _curves(errors, rival)})


def _curves(errors: Errors, rival: Errors | None) -> list[tuple[str, Floats, dict[str, object]]]:
    curves = [("training", errors.train, TRAIN), ("test", errors.test, TEST)]
    if rival:
        kind, values = ("training", rival.train) if rival.test is None else ("test", rival.test)
        curves.insert(0, (f"the algorithm alone, {kind}", values, {"color": LINE, "width": 5}))
    return [(name, y, look) for name, y, look in curves if y is not None]


def _curve(name: str, y: Floats, look: dict[str, object], form: str) -> Trace:
    # The curves move fastest at the start, so a long one is thinned towards its end.
    x = np.arange(len(y))
    if len(y) > MOST_POINTS:
        x = np.unique(np.geomspace(1, len(y), MOST_POINTS).round().astype(int) - 1)
    hover = {"hoverinfo": "all", "hovertemplate": f"{name}: %{{y:{form}}}<extra></extra>"}
    return style.line(x, y[x], look, **hover)
