import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError

from explorer import CartClassifier, CartRegressor, ID3Classifier, export_text
from tests import brute_force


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
    model = kind().fit(*brute_force.random_table(seed, 0 if kind is CartRegressor else 3))
    new = brute_force.random_table(seed + 1, 3)[0].replace({"colour": {"e": "unseen"}})
    follow = as_function(export_text(model))
    assert [follow(row) for row in new.to_dict("records")] == list(model.predict(new))


def test_a_line_break_in_a_label_cannot_pass_for_a_rule():
    text = export_text(CartClassifier().fit([[0], [1]], ["a\nelse:", "b"]))
    assert len(text.splitlines()) == 4


def test_only_a_fitted_tree_has_rules():
    with pytest.raises(NotFittedError):
        export_text(CartClassifier())


def test_a_category_cannot_pass_for_a_gap_or_for_two():
    X = pd.DataFrame({"a": ["missing", None, "x, y", "z", "z"]})
    lines = export_text(ID3Classifier().fit(X, list("abcdd"))).splitlines()[:6:2]
    assert lines == ["if a is 'missing':", "elif a is 'x, y':", "elif a is missing:"]
