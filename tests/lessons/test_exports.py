import csv
import io

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.data.dataset import Table, split_table
from explorer.lessons import exports
from explorer.studies import regression
from explorer.studies.fitting import CLASSIFIERS, REGRESSOR, TreeSpec, fit_tree


def cells(export):
    text = exports.spreadsheet(export.predictions()).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("name", ["penguins", "diabetes"])
def test_part_of_a_tree_exports_as_the_model_that_stops_there(name):
    data = explorer.load_dataset(name)
    algorithm = REGRESSOR if data.is_regression else CLASSIFIERS["gini"]
    fit = fit_tree(data, TreeSpec(algorithm, tuple(data.X)))
    model = algorithm.estimator(max_depth=2).fit(data.X_train, data.y_train)
    shown = exports.of_tree(fit, fit.tree.to_depth(2))
    whole = exports.of_model(data, tuple(data.X), model)

    assert shown.rules() == whole.rules() == explorer.export_text(model)
    assert cells(shown) == cells(whole)
    table = pd.read_csv(io.BytesIO(exports.spreadsheet(shown.predictions())))
    tested = table[table["used for"] == "test"]
    assert tested["prediction"].tolist() == pytest.approx(model.predict(data.X_test).tolist())


def test_lines_export_their_own_predictions():
    data = explorer.load_dataset("kink")
    cart, linear = (fit_tree(data, spec) for spec in regression.line_specs("x"))
    *_, pieces = regression.three_fits(cart, linear, 1, smooth=False).values()
    model = explorer.LinearTreeRegressor(max_depth=1, min_samples_leaf=regression.LEAST_LEAF)
    model.fit(data.X_train, data.y_train)
    export = exports.of_pieces(pieces)
    assert export.rules() == explorer.export_text(model)
    np.testing.assert_allclose(export.predictions()["prediction"], model.predict(data.X))


@pytest.mark.parametrize("dtype", ["str", "category", object])
def test_text_that_looks_like_a_formula_stays_text_and_numbers_stay_numbers(dtype):
    texts = ["=1+1", "+44", "-x", "@a", " =2", "a=b", None]
    X = pd.DataFrame({"=name": pd.Series(texts, dtype=dtype), "prediction": -np.arange(1.0, 8)})
    data = split_table(Table(X, pd.Series(["-no"] * 3 + ["+yes"] * 4, name="@y")), key="signs")
    fit = fit_tree(data, TreeSpec(CLASSIFIERS["gini"], tuple(X)))
    export = exports.of_tree(fit, fit.tree)
    head, *rows = cells(export)

    assert head[2:6] == ["'=name", "prediction", "'@y", "prediction"]
    assert [row[2] for row in rows] == ["'=1+1", "'+44", "'-x", "'@a", "' =2", "a=b", ""]
    assert rows[0][3:6] == ["-1.0", "'-no", "'-no"]
    assert all(line.lstrip()[0].isalpha() for line in export.rules().splitlines())
