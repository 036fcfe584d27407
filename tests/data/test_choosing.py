import numpy as np
import pandas as pd
import pytest

from explorer import make_dataset

ROWS = np.arange(60)
FRAME = pd.DataFrame(
    {
        "PassengerId": ROWS * 7 % 61,
        "line": ROWS + 1,
        "name": [f"person {i}" for i in ROWS],
        "site": "north",
        "income": ROWS**2,
        "flag": np.where(ROWS % 9, np.nan, 1),
        "grade": np.where(ROWS < 4, np.nan, ROWS % 3),
    }
)


def test_useless_columns_and_rows_without_a_target_are_left_out_and_named():
    data = make_dataset(FRAME)
    assert (list(data.X), data.classes, len(data.y)) == (["income", "flag"], (0, 1, 2), 56)
    assert data.notes == (
        "Left out 4 rows with no grade.",
        "Left out as id-like: PassengerId, line and name.",
        "Left out as constant: site.",
    )


def test_the_task_is_guessed_and_can_be_overruled():
    assert make_dataset(FRAME, "income").is_regression
    assert make_dataset(FRAME, "grade", task="regression").is_regression
    assert make_dataset(FRAME.assign(y=ROWS % 2 / 2), task="classification").classes == ("0", "0.5")


def test_the_only_features_are_never_left_out(case):
    X, y = case("deep_chain")
    assert list(make_dataset(X.assign(y=y)).X) == ["x"]


@pytest.mark.parametrize(
    ("frame", "settings", "cause"),
    [
        (FRAME, {"target": "site"}, "only the value “north”"),
        (FRAME, {"target": "age"}, "no column 'age'"),
        (FRAME, {"target": "name", "task": "regression"}, "holds text"),
        (FRAME[["grade"]], {}, "no column left"),
        ({"x": range(101), "y": range(101)}, {"task": "classification"}, "limit of 100 classes"),
    ],
)
def test_a_refusal_names_its_cause(frame, settings, cause):
    with pytest.raises(ValueError, match=cause):
        make_dataset(frame, **settings)


def test_a_last_column_of_remarks_is_not_taken_for_the_target():
    assert make_dataset(FRAME.assign(remarks=["late", "ill", *[None] * 58])).y.name == "grade"
