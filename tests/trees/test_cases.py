"""Small tables on which tree tools tend to go wrong."""

import pickle

import pandas as pd
import pytest

from explorer import CartClassifier, ID3Classifier, export_text


@pytest.mark.parametrize(
    ("name", "leaves"),
    [
        ("text_subset", 2),
        ("missing_is_signal", 2),
        ("tiny_values", 2),
        ("class_order", 3),
        ("na_labels", 3),
        ("xor", 4),
        ("special_names", 5),
        ("many_classes", 23),
        ("deep_chain", 1500),
    ],
)
def test_fitted_exactly_with_no_spare_leaf(case, name, leaves):
    X, y = case(name)
    model = pickle.loads(pickle.dumps(CartClassifier().fit(X, y)))
    assert list(model.predict(X)) == list(y)
    assert model.get_n_leaves() == export_text(model).count("predict ") == leaves


@pytest.mark.parametrize(
    ("name", "first_line"),
    [
        ("text_subset", "if fruit in {apple, cherry}:"),
        ("missing_is_signal", "if reading is missing:"),
        ("tiny_values", "if conc <= 3.5e-8:"),
        ("rounded_threshold", "if ratio <= 1.000035:"),
        ("on_threshold", "if x <= 0.2:"),
        ("tied_features", "if cm <= 3.5:"),
        ("special_names", "if R&D <£k> <= 0.5:"),
        ("single_leaf", "predict yes  # 66.7% of 6 rows"),
    ],
)
def test_the_first_rule(case, name, first_line):
    assert export_text(CartClassifier().fit(*case(name))).splitlines()[0] == first_line


def test_both_subsets_are_named_and_id3_branches_four_ways(case):
    assert "else:  # banana, damson" in export_text(CartClassifier().fit(*case("text_subset")))
    model = ID3Classifier().fit(*case("text_subset"))
    assert (model.get_depth(), model.get_n_leaves()) == (1, 4)


def test_a_value_on_the_threshold_goes_left(case):
    model = CartClassifier().fit(*case("on_threshold"))
    assert list(model.predict(pd.DataFrame({"x": [0.2, 0.2000000001]}))) == ["a", "b"]


def test_numeric_classes_are_in_numeric_order(case):
    model = CartClassifier().fit(*case("class_order"))
    assert list(model.classes_) == [4, 30, 100]
    assert list(model.tree_.class_weights[0]) == [3, 2, 4]


def test_a_single_leaf_has_no_importances(case):
    assert list(CartClassifier().fit(*case("single_leaf")).feature_importances_) == [0, 0]


def test_in_cart_a_new_category_takes_the_larger_branch(case):
    model = CartClassifier().fit(*case("unseen_level"))
    new = pd.DataFrame({"colour": ["violet", None, "green"]})
    assert list(model.predict(new)) == ["stop", "stop", "go"]
