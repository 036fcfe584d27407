import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from explorer import (
    CartClassifier,
    CartRegressor,
    ID3Classifier,
    LinearTreeRegressor,
    export_text,
    load_dataset,
)

FRAME = pd.DataFrame({"size": [1.0, 2, 3, 4], "colour": ["red", "red", "red", "blue"]})
LABELS = [0, 0, 1, 1]


@parametrize_with_checks(
    [CartClassifier(), CartRegressor(), ID3Classifier(), LinearTreeRegressor()]
)
def test_scikit_learns_contract(estimator, check):
    check(estimator)


def test_a_grid_search_over_a_pipeline_takes_text_and_gaps():
    data = load_dataset("penguins")
    search = GridSearchCV(make_pipeline(CartClassifier()), {"cartclassifier__max_depth": [1, 4]})
    assert search.fit(data.X_train, data.y_train).score(data.X_test, data.y_test) > 0.9


@pytest.mark.parametrize("dtype", [object, "str", "string", "category"])
def test_every_kind_of_text_column_gives_the_same_tree(dtype):
    data = load_dataset("penguins")
    X = data.X[["island", "sex"]]
    expected = CartClassifier().fit(X, data.y).predict_proba(X)
    model = CartClassifier().fit(X.astype(dtype), data.y.astype(dtype))
    assert model.predict_proba(X) == pytest.approx(expected)


def test_nullable_numbers_and_flags_may_have_gaps():
    X = pd.DataFrame({"n": [1, 2, None, None], "flag": [True, None, False, True]}).convert_dtypes()
    assert list(CartClassifier().fit(X, list("abcd")).predict(X)) == list("abcd")


def test_a_new_gap_takes_the_heavier_branch():
    X, y = [[1], [2], [3]], ["a", "b", "b"]
    assert CartClassifier().fit(X, y).predict([[np.nan]]) == "b"
    assert CartClassifier().fit(X, y, sample_weight=[5, 1, 1]).predict([[np.nan]]) == "a"


def test_fitting_leaves_the_input_alone():
    X, y = np.asfortranarray(np.random.default_rng(0).random((50, 2))), np.arange(50.0)
    before = X.copy(), y.copy()
    CartRegressor().fit(X, y)
    assert (before[0] == X).all()
    assert (y == before[1]).all()


@pytest.mark.parametrize(
    "parameters",
    [
        {"criterion": "gain_ratio"},
        {"max_depth": 0},
        {"max_depth": 2.5},
        {"max_leaf_nodes": 1},
        {"min_samples_split": 1},
        {"min_samples_leaf": 1.5},
        {"min_samples_leaf": None},
        {"min_impurity_decrease": -1},
        {"growth": "upwards"},
    ],
    ids=str,
)
def test_a_bad_parameter_is_named(parameters):
    with pytest.raises(ValueError, match=next(iter(parameters))):
        CartClassifier(**parameters).fit(FRAME, LABELS)


@pytest.mark.parametrize(
    ("kind", "arguments", "cause"),
    [
        (
            CartClassifier,
            (FRAME.assign(size=[1, np.inf, 3, 4]), LABELS),
            "'size' is infinite in row 1",
        ),
        (CartClassifier, (FRAME, LABELS[:3]), "4 rows, but y has 3"),
        (CartClassifier, (FRAME, ["a", np.nan, "b", "b"]), "missing"),
        (CartClassifier, (FRAME, ["a", 1, 1, 1]), "mixes"),
        (CartClassifier, (FRAME, [0.5, 1, 2, 3]), "regressor"),
        (CartClassifier, (FRAME, LABELS, [1, -1, 1, 1]), "sample_weight"),
        (CartClassifier, (FRAME.iloc[:0], []), "0 rows|0 sample"),
        (CartRegressor, (FRAME, list("abcd")), "needs numbers"),
        (CartRegressor, (FRAME, [1, 2, np.inf, 4]), "finite"),
    ],
)
def test_bad_training_data_names_its_cause(kind, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        kind().fit(*arguments)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (FRAME[["size"]], "colour"),
        (FRAME[["colour", "size"]], "same order"),
        (FRAME.assign(size=-np.inf), "infinite"),
        (FRAME.assign(size="big"), "'size' must hold numbers"),
        (FRAME.assign(colour=1), "categories such as 'blue'"),
    ],
)
def test_mismatched_columns_are_refused(X, cause):
    with pytest.raises(ValueError, match=cause):
        CartClassifier().fit(FRAME, LABELS).predict(X)


def test_numbered_columns_must_keep_their_order_too():
    X = pd.DataFrame({2019: [1, 2, 3, 4], 2020: [4, 3, 2, 1]})
    with pytest.raises(ValueError, match="same order"):
        CartClassifier().fit(X, LABELS).predict(X[[2020, 2019]])


def test_a_fit_that_fails_leaves_the_last_one_whole():
    model = CartClassifier().fit(FRAME, list("aabb")).set_params(max_depth=0)
    with pytest.raises(ValueError, match="max_depth"):
        model.fit(FRAME[["size"]], list("xxyy"))
    assert list(model.predict(FRAME)) == list("aabb")


@pytest.mark.parametrize(
    ("times", "rule"),
    [
        (["2024-03-01", "2024-03-03", None], "when <= 2024-03-02"),
        (["2024-03-01 09:00:00", "2024-03-01 09:00:01", None], "when <= 2024-03-01 09:00:00.500"),
    ],
)
def test_dates_are_ordered_and_read_as_dates(times, rule):
    X = pd.DataFrame({"when": pd.to_datetime(times)})
    model = CartClassifier().fit(X, list("abb"))
    assert export_text(model).startswith(f"if {rule}:")
    assert list(model.predict(X.astype("datetime64[ns]"))) == list("abb")
    with pytest.raises(ValueError, match="must hold dates"):
        model.predict(pd.DataFrame({"when": [1.0]}))


def test_a_fit_on_an_array_forgets_the_columns_of_the_last():
    model = CartClassifier().fit(pd.DataFrame({"a": [0, 1]}), [0, 1]).fit(np.eye(2), [0, 1])
    assert not hasattr(model, "feature_names_in_")
    assert model.n_features_in_ == 2


def test_a_trees_random_state_changes_nothing(case):
    X, y = case("tied_features")
    assert len({export_text(CartClassifier(random_state=s).fit(X, y)) for s in range(8)}) == 1


@pytest.mark.parametrize("model", [CartClassifier(ccp_alpha=0.01), ID3Classifier()], ids=repr)
def test_a_decision_path_marks_the_nodes_from_the_root_to_the_rows_end(model):
    data = load_dataset("penguins")
    X = data.X_test.assign(island="Atlantis")
    paths = model.fit(data.X_train, data.y_train).decision_path(X)
    assert paths.shape == (len(X), len(model.tree_.nodes))
    assert paths.tolil().rows.tolist() == [model.tree_.lineage(end) for end in model.apply(X)]
    assert set(paths.data) == {1}
