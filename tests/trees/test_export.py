import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError

from explorer import CartClassifier, CartRegressor, ID3Classifier, export_text
from tests.random_tables import random_table


def as_function(rules):
    """Reads the printed rules back as Python."""
    for pattern, python in [
        (r"(\w+) is missing", r"row['\1'] != row['\1']"),
        (r"(\w+) is (\w+)", r"row['\1'] == '\2'"),
        (r"(\w+) in \{(.*?)\}", r"row['\1'] in '\2'.split(', ')"),
        (r"(\w+) <=", r"row['\1'] <="),
        ("predict", "return"),
        (r"(?m)^", " "),
    ]:
        rules = re.sub(pattern, python, rules)
    exec(f"def follow(row):\n{rules}", scope := {})
    return scope["follow"]


@given(st.integers(0, 10**6), st.sampled_from([CartClassifier, ID3Classifier, CartRegressor]))
def test_printed_rules_agree_with_predict_on_new_rows(seed, kind):
    model = kind().fit(*random_table(seed, 0 if kind is CartRegressor else 3))
    new = random_table(seed + 1, 3)[0].replace({"colour": {"e": "unseen"}})
    follow = as_function(export_text(model))
    said = [follow(row) for row in new.to_dict("records")]
    assert said == pytest.approx(model.predict(new), rel=5e-6)


def test_a_line_break_in_a_label_cannot_pass_for_a_rule():
    text = export_text(CartClassifier().fit([[0], [1]], ["a\nelse:", "b"]))
    assert len(text.splitlines()) == 4


def test_only_a_fitted_tree_has_rules():
    with pytest.raises(NotFittedError):
        export_text(CartClassifier())


def test_a_category_cannot_pass_for_a_gap_or_for_two():
    X = pd.DataFrame({"a": ["missing", None, "x, y", "z", "z"]})
    lines = export_text(ID3Classifier().fit(X, list("abcdd"))).splitlines()[::2]
    assert lines == [
        "if a is 'missing':",
        "elif a is 'x, y':",
        "elif a is z:",
        "elif a is missing:",
        "else:  # not seen here in training",
    ]


@pytest.mark.parametrize(("offset", "leaf"), [(22, "22.3333"), (1e9, "1000000000.333")])
def test_leaves_are_rounded_but_stay_apart_and_thresholds_are_exact(offset, leaf):
    X, y = [[0], [0], [0], [0.2469135782]], [offset + part for part in (0, 0, 1, 2)]
    lines = export_text(CartRegressor().fit(X, y)).splitlines()
    assert lines[:2] == ["if x0 <= 0.1234567891:", f"    predict {leaf}  # 3 rows"]


def test_a_share_of_weight_is_not_called_a_share_of_rows():
    model = CartClassifier(class_weight={"a": 6}).fit([[0]] * 3, list("abb"))
    assert export_text(model) == "predict a  # 75.0% of the weight of 3 rows"
