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


def kept(**columns):
    """Those of the columns that stay features, when they lead a table."""
    rows = np.arange(len(next(iter(columns.values()))))
    data = make_dataset(pd.DataFrame(columns | {"other": rows % 3, "y": rows % 2}))
    return [name for name in columns if name in data.X]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("row", range(1, 18)),
        ("Day", [f"D{i}" for i in range(1, 15)]),
        ("n", [*range(1, 9), *range(10, 41)]),
        ("n", [*range(1, 30), None]),
        ("n", ROWS * 7 % 60),
        ("n", range(1001, 1041)),
        ("Unnamed: 0", [2202, 17, 940, 8118]),
        ("Unnamed: 0.1", [2202, 17, 940, 8118]),
        ("row", [2202, 17, 940, 8118]),
        ("column 1", [2202, 17, 940, 8118]),
        ("Roll No.", [2202, 17, 940, 8118]),
    ],
)
def test_an_id_is_left_out(name, values):
    assert kept(**{name: values}) == []


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("year", range(1980, 2020)),
        ("age", range(18, 66)),
        ("cm", range(1, 7)),
        ("no_of_employees", ROWS**2),
        ("number of rooms", [3, 1, 8, 5]),
        ("price_index", [103, 99, 140, 118]),
        ("score", [*map(str, range(40, 100)), "Fail", "Fail"]),
    ],
)
def test_a_measurement_that_never_repeats_is_no_id(name, values):
    assert kept(**{name: values}) == [name]


@pytest.mark.parametrize(
    ("names", "target"),
    [
        ("x~ y~ class", "class"),
        ("x~ y~ colour", "colour"),
        ("x~ size~ y~", "y"),
        ("y~ x1~ x2~", "y"),
        ("radius~ diagnosis area~ texture~", "diagnosis"),
        ("default student income~ married", "default"),
        ("age~ loan~ default_next_month income~", "default_next_month"),
        ("age~ job default balance~ y", "y"),
        ("age~ job default balance~ subscribed", "subscribed"),
        ("survived age~ class alone", "survived"),
        ("response_time~ dose~ error~", "error"),
    ],
)
def test_the_target_is_guessed(names, target):
    """A name that ends in ~ is a measurement, and any other a yes or no."""
    rng = np.random.default_rng(0)
    columns = {
        name.rstrip("~"): rng.random(40) if "~" in name else rng.choice(["yes", "no"], 40)
        for name in names.split()
    }
    assert make_dataset(columns).y.name == target


@pytest.mark.parametrize(
    ("y", "is_regression"),
    [
        ([200, 250, 250, 310, 400, 520], True),
        ([4, 30, 100, 4, 30, 100], False),
        ([1, 2, 3, 1, 2], False),
    ],
)
def test_whole_numbers_are_classes_if_they_repeat_or_are_small_codes(y, is_regression):
    assert make_dataset({"x": np.sqrt(range(len(y))), "y": y}).is_regression == is_regression


def test_a_duration_is_predicted_in_minutes():
    data = make_dataset({"age": [20, 45], "time": pd.to_timedelta(["0:21:30", "1:02:00"])})
    assert (data.y.tolist(), data.axis_title("time")) == ([21.5, 62], "time (minutes)")


def test_a_last_column_of_remarks_is_not_taken_for_the_target():
    assert make_dataset(FRAME.assign(remarks=["late", "ill", *[None] * 58])).y.name == "grade"
