import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import entropy, gain, gini, misclassification, textbook


def test_the_lectures_node():
    assert gini([100, 100, 100]) == pytest.approx(2 / 3)
    assert entropy([100, 100, 100]) == pytest.approx(math.log(3))
    assert entropy([100, 100, 100], base=2) == pytest.approx(1.5850, abs=5e-5)
    assert misclassification([100, 100, 100]) == pytest.approx(2 / 3)


def test_the_lectures_splits():
    assert gain([[50, 50, 50], [50, 50, 50]], "entropy") == 0
    assert gain([[100, 0, 0], [0, 100, 100]], "gini") == pytest.approx(1 / 3)
    assert gain([[100, 0, 0], [0, 100, 100]], "entropy") == pytest.approx(0.6365, abs=5e-5)


def test_only_misclassification_ties_the_400_400_splits():
    even, pure = [[300, 100], [100, 300]], [[200, 400], [200, 0]]
    assert gain(even, "misclassification") == pytest.approx(gain(pure, "misclassification"))
    assert (gain(even), gain(pure)) == pytest.approx((0.5 - 0.375, 0.5 - 1 / 3))


@pytest.mark.parametrize("measure", [gini, entropy, misclassification])
@pytest.mark.parametrize("counts", [[0, 0], [7, 0, 0], [0.1], [1e6, 0]])
def test_empty_and_pure_nodes_are_exactly_zero(measure, counts):
    assert measure(counts) == 0


def test_an_empty_child_gains_nothing():
    assert gain([[3, 4], [0, 0]]) == gain([[0, 0], [0, 0]]) == 0


@given(
    st.lists(st.lists(st.integers(1, 9000), min_size=3, max_size=3), min_size=2, max_size=4),
    st.sampled_from(["gini", "entropy", "misclassification"]),
)
def test_gain_is_the_textbooks(children, criterion):
    branch, y = np.indices(np.shape(children)).reshape(2, -1)
    rows = textbook.Rows.of(branch[:, None], y, np.ravel(children))
    parts = [rows[branch == b] for b in range(len(children))]
    expected = textbook.impurity.gain(rows, parts, getattr(textbook.impurity, criterion))
    assert gain(children, criterion) == pytest.approx(expected, abs=2e-9)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gini([1, -1]), "negative"),
        (lambda: gini([1, math.inf]), "finite"),
        (lambda: gini([]), "class counts"),
        (lambda: gini(["a"]), "class counts"),
        (lambda: gain([[1, 2], [3]]), "equally long"),
        (lambda: gain([[1, 0], [0, 1]], "variance"), "criterion"),
        (lambda: entropy([1, 1], base=1), "base"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
