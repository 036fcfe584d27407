from dataclasses import replace

import pytest

from explorer import load_dataset
from explorer.topics.partitions import old_studies_rotation as rotation
from tests.steps import fitted


@pytest.mark.parametrize("basis", [rotation.principal, rotation.discriminant])
def test_new_axes_are_learned_from_training_rows_only(basis):
    data = load_dataset("wine")
    changed = data.X.copy()
    changed.iloc[data.test] *= 50
    first, second = (basis(each, tuple(data.X)) for each in (data, replace(data, X=changed)))
    assert first.directions == pytest.approx(second.directions)
    assert first.centre == pytest.approx(second.centre)


def test_no_turn_changes_no_tree_and_any_turn_can_be_undone():
    data = load_dataset("moons")
    plain = fitted(data)
    assert list(rotation.turned(data, ("x1", "x2"), 0).fit(data, plain.spec).leaf) == list(
        plain.leaf
    )
    basis = rotation.turned(data, ("x1", "x2"), 35)
    assert basis.back(basis.fit(data, plain.spec).X) == pytest.approx(plain.X)
