"""The same table gives the same model, whichever library holds it."""

import datetime

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import explorer
from explorer import CartClassifier, HandSplit, ID3Classifier, LinearTreeRegressor, export_text
from explorer.trees.questions import Wording, question_at

MODELS = [
    CartClassifier(),
    ID3Classifier(),
    explorer.CartRegressor(),
    LinearTreeRegressor(),
    explorer.AdaBoostClassifier(n_estimators=5),
    explorer.ForestClassifier(n_estimators=5, random_state=0),
    explorer.ForestRegressor(n_estimators=5, random_state=0),
    explorer.BoostingClassifier(n_estimators=5, max_bins=16),
    explorer.BoostingRegressor(n_estimators=5),
]
every_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
SIZES = ["tiny", "small", "medium", "large", "huge"]
RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "number": RNG.normal(size=80),
        "text": RNG.choice([*"pqr"], 80),
        "flag": RNG.random(80) < 0.5,
        "day": pd.to_datetime(RNG.integers(19_000, 20_000, 80), unit="D"),
        "size": pd.Categorical(RNG.choice(SIZES, 80), SIZES, ordered=True),
    }
).mask(np.eye(80, 5, dtype=bool))
Y = RNG.integers(2, size=80)
DAYS = TABLE.assign(day=TABLE["day"].dt.date)
HOLDERS = {
    "date objects": DAYS,
    "arrow": pa.table(DAYS),
    "pandas on arrow": pa.table(DAYS).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.from_pandas(DAYS).with_columns(pl.col("size").cast(str).cast(pl.Enum(SIZES))),
}


@every_model
@pytest.mark.parametrize("holder", HOLDERS)
def test_any_data_frame_fits_and_predicts_as_pandas_does(model, holder):
    expected, other = clone(model).fit(TABLE, Y), clone(model).fit(HOLDERS[holder], Y)
    assert export_text(other) == export_text(expected)
    assert list(other.feature_names_in_) == list(TABLE)
    assert list(expected.predict(HOLDERS[holder])) == list(expected.predict(TABLE))


@pytest.mark.parametrize("library", [pl.DataFrame, pa.table])
def test_any_data_frames_columns_are_checked_by_name(library):
    model = CartClassifier().fit(library({"a": [0, 1], "b": [1, 0]}), [0, 1])
    assert list(model.predict(library({"a": [1, 0], "b": [0, 1]}))) == [1, 0]
    with pytest.raises(ValueError, match="same order"):
        model.predict(library({"b": [1, 0], "a": [0, 1]}))
    with pytest.raises(ValueError, match="unseen at fit time"):
        model.predict(library({"a": [1, 0], "c": [0, 1]}))


def test_a_date_object_is_its_midnight():
    X = pd.DataFrame({"day": [datetime.date(2024, 1, 1), datetime.date(2024, 1, 3)]})
    assert export_text(CartClassifier().fit(X, [0, 1])).startswith("if day <= 2024-01-02:")


@every_model
def test_no_rows_get_no_predictions(model):
    numbers = TABLE[["number"]].to_numpy()
    for X in (TABLE, HOLDERS["polars"], numbers, sparse.csr_array(numbers)):
        fitted = clone(model).fit(X, Y)
        assert fitted.predict(X[:0]).shape == (0,)
        if hasattr(model, "predict_proba"):
            assert fitted.predict_proba(X[:0]).shape == (0, 2)


@every_model
def test_an_array_may_follow_a_frame(model):
    dummies = pd.get_dummies(TABLE[["number", "text"]])
    for frame, array in [(dummies, dummies.to_numpy(float)), (TABLE, TABLE.to_numpy())]:
        fitted = clone(model).fit(frame, Y)
        with pytest.warns(UserWarning, match="feature names"):  # as in scikit-learn
            assert list(fitted.predict(array)) == list(fitted.predict(frame))


@every_model
def test_sparse_columns_fit_as_dense_ones_do(model):
    X = TABLE[["text", "size"]]
    pipelines = (make_pipeline(OneHotEncoder(sparse_output=s), clone(model)) for s in (True, False))
    first, second = (pipeline.fit(X, Y).predict(X) for pipeline in pipelines)
    assert first == pytest.approx(second)


def test_a_sparse_matrix_too_big_to_write_out_is_refused():
    with pytest.raises(ValueError, match="50,000,000 cells"):
        CartClassifier().fit(sparse.eye_array(100_000), np.arange(100_000) % 2)


def sizes(*names):
    return pd.DataFrame({"size": pd.Categorical(names, SIZES, ordered=True)})


def test_an_ordered_category_is_cut_as_its_ranks_are():
    X = TABLE[["size"]].dropna()
    ranks, y = X["size"].cat.codes.to_frame(), Y[X.index]
    for model in (CartClassifier(max_depth=2), explorer.BoostingRegressor(max_depth=1)):
        assert list(clone(model).fit(X, y).predict(X)) == list(model.fit(ranks, y).predict(ranks))


def test_a_level_without_training_rows_keeps_its_place_in_the_order():
    X = sizes("small", "large", "large")
    model = CartClassifier().fit(X, list("abb"))
    assert list(model.predict(pd.DataFrame({"size": [*SIZES, "other"]}))) == list("aaabbb")
    assert export_text(model).startswith("if size <= medium:")
    wording = Wording(model.schema_, model.schema_.encode(X))
    assert wording.condition(question_at(model.tree_, 0), 1) == "size > medium"


def test_id3_and_a_hand_may_still_part_ordered_levels_freely():
    X, y = sizes("small", "medium", "large"), list("aba")
    by_hand = [HandSplit("size", categories=("medium",))]
    assert CartClassifier(max_depth=1).fit(X, y, by_hand=by_hand).score(X, y) == 1
    assert ID3Classifier(max_depth=1).fit(X, y).get_n_leaves() == 3


def test_an_ordered_category_is_no_regressor():
    assert list(LinearTreeRegressor().fit(TABLE, Y).lines_.columns) == [0, 3]
