from hypothesis import given
from hypothesis import strategies as st

from explorer.data.dataset import split_table
from explorer.data.drawing import Drawing
from tests.steps import fitted


@given(st.lists(st.tuples(st.floats(-1, 11), st.floats(-1, 11))), st.integers(0, 3))
def test_a_drawing_survives_the_link(path, label):
    drawing = Drawing().painted(path, label)
    assert Drawing.read(drawing.written()) == drawing


def test_a_slow_drag_does_not_pile_up_points_and_the_eraser_is_local():
    drawing = Drawing().painted([(1 + i / 1000, 5) for i in range(2001)], 0)
    assert [point.x for point in drawing.points] == [1.0, 1.4, 1.8, 2.2, 2.6, 3.0]
    assert [point.x for point in drawing.erased([(1.1, 5)]).points] == [1.8, 2.2, 2.6, 3.0]


def test_a_class_keeps_its_place_when_an_earlier_one_is_unused():
    fit = fitted(split_table(Drawing.read("B1010D9090").table(), key=0))
    assert list(fit.tree.prediction[fit.leaf]) == list(fit.y) == [1, 3]
