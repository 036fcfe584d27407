"""What a model predicts all over two axes, as one picture under the points.

Many trees cut the plane into too many rectangles to draw one by one, so this goes by pixels.
"""

import base64
import io
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from explorer.charts import overlay, style
from explorer.charts.axes import TARGET, Axis
from explorer.charts.nodes import TINT, Palette
from explorer.charts.points import Scatter
from explorer.charts.style import INK, Box, Figure, Picture, Shape, Size, Trace
from explorer.formats import listing, number
from explorer.lazy import lazy
from explorer.trees.arrays import Floats, Integers
from explorer.trees.grid import NO_FEATURE, Grid
from explorer.trees.impurity import TIE

FIT = {"color": INK, "width": 3}
BORDER = {"color": INK, "width": 1.3}
MOST_NUMBERS = 200_000
"""Pixels × classes. With many classes the picture gets coarser rather than slower."""
FINEST, FINEST_LINE = 220, 600


@dataclass(frozen=True, eq=False)
class Surface:
    scatter: Scatter
    through: Floats  # [row, feature]: values for the features that are not on an axis
    finest: int = FINEST  # the most pixels along an axis
    tint: float = 2 * TINT  # how opaque the colours of numbers are

    @lazy
    def grid(self) -> Grid:
        """The points at which a model must be asked: the centre of each pixel."""
        x, y = self.scatter.x, self.scatter.y
        across, up = (axis.values_at(_centres(edges)) for axis, edges in self.edges)
        return Grid(
            (x.feature, NO_FEATURE if y.feature == TARGET else y.feature), across, up, self.through
        )

    @property
    def is_slice(self) -> bool:
        """Whether there are features that are not on an axis."""
        return self.through.shape[1] > 2

    @property
    def is_line(self) -> bool:
        return self.scatter.y.feature == TARGET and self.scatter.data.is_regression

    def figure(self, outcomes: Floats, traces: list[Trace], size: Size, **layout: Any) -> Figure:
        """These traces over the outcomes, [up, across, class or number], at the grid's points."""
        data = self.scatter.data
        if data.is_regression:
            words = f"The model predicts from {number(outcomes.min())} to {number(outcomes.max())}."
            if self.is_line:
                traces = [*traces, self.curve(outcomes, FIT)]
                return self.scatter.figure(traces, size, words, **layout)
            pixels = style.shades(Palette.of(data).share(outcomes[..., 0]), self.tint)
        else:
            winner, share = _winners(outcomes)
            words, pixels = self._areas(winner), _tinted(winner, share, len(data.classes))
            traces = [self._borders(winner), *traces]
        return self.scatter.figure(traces, size, words, images=[self.picture(pixels)], **layout)

    def curve(self, outcomes: Floats, look: dict[str, Any]) -> Trace:
        """A line in steps, of one predicted number along the first axis."""
        (_, edges), _ = self.edges
        heights = outcomes[0, :, 0]
        return style.line(edges, np.append(heights, heights[-1]), look | {"shape": "hv"})

    def picture(self, pixels: Integers) -> Picture:
        """plotly's settings for [up, across, RGBA] stretched over the axes."""
        x, y, file = self.scatter.x, self.scatter.y, io.BytesIO()
        Image.fromarray(pixels[::-1].astype(np.uint8)).save(file, "png", compress_level=1)
        return _stretched(file.getvalue(), "png", Box(x.low, x.end, y.low, y.end))

    def stamp(self, size: Size, scale: float) -> Picture:
        """The points as one picture, which plotly places at once. It would not bear zooming."""
        scatter, data = self.scatter, self.scatter.data
        width, height = (side * style.MARK_SIZE / (scatter.marker_size * scale) for side in size)
        places, target = np.column_stack(scatter.pixels(width, height)), data.target[scatter.drawn]
        if data.is_regression:  # with a rim, since the ground has much the same shade
            shades = map(style.shade, Palette.of(data).share(target))
            dots = (style.mark("circle", s, [at]) for s, at in zip(shades, places, strict=True))
            marks = f'<g stroke="white" stroke-width="1.4">{"".join(dots)}</g>'
        else:
            labels = np.unique(target).astype(int).tolist()
            marks = "".join(style.class_marks(k, places[target == k].tolist()) for k in labels)
        frame = f'viewBox="0 0 {width:.1f} {height:.1f}" preserveAspectRatio="none"'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{marks}</svg>'
        # Not in the axes' units, since of two pictures in one place plotly keeps one.
        in_shares = {"xref": "x domain", "yref": "y domain"}
        return _stretched(svg.encode(), "svg+xml", Box(0, 1, 0, 1)) | in_shares

    @lazy
    def edges(self) -> list[tuple[Axis, Floats]]:
        x, y = self.scatter.x, self.scatter.y
        if y.feature == TARGET:
            return [(x, _pixel_edges(x, FINEST_LINE)), (y, np.array([y.low, y.end]))]
        side = min(self.finest, int((MOST_NUMBERS / max(len(self.scatter.data.classes), 1)) ** 0.5))
        return [(x, _pixel_edges(x, side)), (y, _pixel_edges(y, side))]

    def _areas(self, winner: Integers) -> str:
        data, pixels = self.scatter.data, np.bincount(winner.ravel())
        shares = [f"{data.classes[i]} in {n / pixels.sum():.0%}" for i, n in enumerate(pixels) if n]
        return f"The model predicts {listing(shares)} of the picture."

    def _borders(self, winner: Integers) -> Shape:
        """A line wherever neighbouring pixels differ in class."""
        x, y = self._written_edges
        level = (f"M{x[a]},{y[at]}H{x[b]}" for at, a, b in _runs(winner))
        upright = (f"M{x[at]},{y[a]}V{y[b]}" for at, a, b in _runs(winner.T))
        return overlay.path("".join([*level, *upright]), BORDER)

    @lazy
    def _written_edges(self) -> list[list[str]]:
        """The grid's edges as text, with no more digits than a thousandth of a pixel needs."""
        digits = (3 - math.floor(math.log10(np.ptp(edges) / len(edges))) for _, edges in self.edges)
        pairs = zip(self.edges, digits, strict=True)
        return [[*map(str, edges.round(kept).tolist())] for (_, edges), kept in pairs]


def _stretched(file: bytes, kind: str, box: Box) -> Picture:
    return {
        "source": f"data:image/{kind};base64,{base64.b64encode(file).decode()}",
        **{"xref": "x", "x": box.left, "sizex": box.right - box.left},
        **{"yref": "y", "y": box.high, "sizey": box.high - box.low},
        **{"sizing": "stretch", "layer": "below"},
    }


def _pixel_edges(axis: Axis, most: int) -> Floats:
    """Every category is a whole number of pixels wide, unless a screen has no room for them all."""
    places = round(axis.end - axis.low) if 0 < len(axis.codes) <= FINEST_LINE else 1
    return np.linspace(axis.low, axis.end, max(most // places, 1) * places + 1)


def _centres(edges: Floats) -> Floats:
    return (edges[:-1] + edges[1:]) / 2


def _winners(shares: Floats) -> tuple[Integers, Floats]:
    """Each pixel's class, and its share. A tied vote goes to the first, whatever the rounding."""
    most = shares.max(axis=-1)
    winner, enough = np.zeros(most.shape, np.intp), most - TIE
    for label in reversed(range(shares.shape[-1])):
        winner[shares[..., label] >= enough] = label
    return winner, most


def _tinted(winner: Integers, share: Floats, classes: int) -> Integers:
    """Each class's colour, from faint where it barely wins to strongest where it is certain."""
    sure = (share * classes - 1) / max(classes - 1, 1)
    colours = np.array([(*style.class_rgb(label), 0) for label in range(classes)], np.uint8)
    pixels = colours.take(winner, axis=0)
    pixels[..., -1] = 255 * (0.05 + 0.25 * sure.clip(0, 1))
    return pixels


def _runs(winner: Integers) -> Iterator[tuple[int, int, int]]:
    """Each unbroken border between two lines of pixels: which edge, its start and its end."""
    differs = np.zeros((len(winner), winner.shape[1] + 2), bool)
    differs[1:, 1:-1] = winner[1:] != winner[:-1]
    edge, end = np.divmod(np.flatnonzero(differs[:, 1:] != differs[:, :-1]), winner.shape[1] + 1)
    return zip(edge[::2].tolist(), end[::2].tolist(), end[1::2].tolist(), strict=True)
