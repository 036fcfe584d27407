import base64
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from explorer import load_dataset
from explorer.charts import style
from explorer.charts.errors import Curve, curves_chart
from explorer.charts.partitions import step_map
from explorer.charts.points import scatter_of
from explorer.charts.style import Size
from explorer.charts.surface import Surface
from explorer.fitted.encoding import encode
from tests.steps import fitted, step_of


def pieces(shape, pattern):
    found = re.findall(pattern.replace("#", "([^A-Z,]+)"), shape["path"])
    return [tuple(map(float, numbers)) for numbers in found]


def test_the_shapes_of_a_tree_are_its_exact_regions_in_their_colours():
    plan = step_map(step_of(fitted(load_dataset("moons")), 12))
    drawn = {
        ((left, right, low, high), shape["fillcolor"])
        for shape in plan.leaves()
        for left, low, right, high in pieces(shape, "M#,#H#V#H")
    }
    assert drawn == set(zip((box for _, box in plan.tiles), plan.fills(), strict=True))


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-8, 0), (1, 1.7e9)])
def test_borders_run_between_exactly_those_pixels_that_differ(scale, shift):
    data = load_dataset("moons")
    encoded = encode(data, tuple(data.X))
    encoded = type(encoded)(data, encoded.schema, encoded.X * scale + shift)
    plane = Surface(scatter_of(encoded, [0, 1], data.train), encoded.X[:1], finest=9)
    winner = np.random.default_rng(0).integers(2, size=(9, 9))
    (border,) = plane.figure(np.eye(2)[winner], [], Size(400, 400))["layout"]["shapes"]

    def place(value, axis):
        edges = plane.edges[axis][1]
        at = (value - edges[0]) / (edges[1] - edges[0])
        assert at == pytest.approx(round(at), abs=0.01)
        return round(at)

    level, upright = np.zeros((8, 9), bool), np.zeros((9, 8), bool)
    for x, y, end in pieces(border, "M#,#H#"):
        level[place(y, 1) - 1, place(x, 0) : place(end, 0)] = True
    for x, y, end in pieces(border, "M#,#V#"):
        upright[place(y, 1) : place(end, 1), place(x, 0) - 1] = True
    assert (level == (winner[1:] != winner[:-1])).all()
    assert (upright == (winner[:, 1:] != winner[:, :-1])).all()


def test_a_step_along_an_error_curve_moves_its_dot_and_nothing_else():
    curves = [Curve("test", np.array([np.nan, 0.4, 0.1]), style.TEST)]
    layouts = [curves_chart(curves, at, "trees")["layout"] for at in range(3)]
    dots = [[(dot["xanchor"], dot["yanchor"]) for dot in each.pop("shapes")] for each in layouts]
    assert dots == [[], [(1, 0.4)], [(2, 0.1)]]
    assert layouts[0] == layouts[1] == layouts[2]


def test_a_stamp_puts_each_row_at_its_place_in_its_colour():
    data = load_dataset("moons")
    scatter = scatter_of(encoded := encode(data, tuple(data.X)), [0, 1], data.train)
    source = Surface(scatter, encoded.X[:1]).stamp(Size(300, 200), 0.5)["source"]
    svg = ElementTree.fromstring(base64.b64decode(source.partition(",")[2]))
    size = np.array(svg.get("viewBox").split()[2:], float)
    x, y = scatter.x, scatter.y
    for label, path in enumerate(svg):
        shares = np.array(re.findall(r"M(\d+),(\d+)", path.get("d")), float) / size
        found = [x.low, y.end] + shares * [x.end - x.low, y.low - y.end]
        rows = np.sort(data.train[data.target[data.train] == label])
        assert found == pytest.approx(encoded.X[rows], abs=0.01)
        assert path.get("fill") == style.class_colour(label)
    assert len(svg) == 2
