import csv
import io

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.data.choosing import choose
from explorer.data.dataset import Table, split_table
from explorer.fitted import exports
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, TreeSpec, fit_tree
from explorer.topics.partitions import bases
from explorer.topics.partitions.instability import resampled
from explorer.topics.regression import lines as regression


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
    model = explorer.LinearTreeRegressor(
        extrapolate=True, max_depth=1, min_samples_leaf=regression.LEAST_LEAF
    )
    model.fit(data.X_train, data.y_train)
    export = pieces.export()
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


LINES = [
    "Orchard survey",
    "",
    "tag,girth,height,sick",
    *(f"T{i},{i * 7 % 13}.5,{i * 5 % 17}.5,{'' if i % 9 == 2 else i % 2}" for i in range(60)),
]
SPEC = TreeSpec(CLASSIFIERS["gini"], ("girth", "height"))


def orchard():
    reading = explorer.read_table("\n".join(LINES).encode())
    return split_table(choose(reading.frame, "sick", None, None, reading.rows), key="orchard")


def export_of(fit):
    return exports.of_tree(fit, fit.tree)


@pytest.mark.parametrize(
    ("change", "size"),
    [
        (lambda data: data, 53),
        (lambda data: data.at_most(30).at_most(20), 20),
        (lambda data: resampled(data, 0, 1), 53),
    ],
    ids=["all", "sample", "resample"],
)
def test_each_prediction_names_its_line_of_the_file_and_keeps_its_id(change, size):
    head, *rows = cells(export_of(fit_tree(change(orchard()), SPEC)))
    assert (head[0], len(rows)) == ("row in file", size)
    start = head.index("tag")
    assert [",".join(row[start : start + 4]) for row in rows] == [
        LINES[int(row[0]) - 1] for row in rows
    ]


def test_a_sample_says_so_and_keeps_the_numbers_of_built_in_rows():
    data = explorer.load_dataset("iris")
    sample = data.at_most(100).at_most(40)
    table = export_of(fit_tree(sample, TreeSpec(SPEC.algorithm, ("petal width",)))).predictions()
    assert table[list(data.X)].to_numpy().tolist() == data.X.to_numpy()[table["row"] - 1].tolist()
    assert "a sample of 40 of the 150 rows" in exports.coverage(sample)
    assert "sample" not in exports.coverage(data)


def test_a_resample_says_how_often_it_drew_each_row():
    data = orchard()
    table = export_of(fit_tree(resampled(data, 0, 1), SPEC)).predictions()
    assert table["times drawn"].sum() == len(data.train)
    assert (table["times drawn"] > 0).equals(table["used for"] == "training")


def test_turned_features_are_defined_in_the_rules_and_the_predictions():
    data = orchard()
    export = export_of(bases.turned(data, SPEC.features, 30).fit(data, SPEC))
    table = export.predictions()
    assert list(table)[2:5] == ["tag", "girth", "height"]
    for name, heading in zip(["z1", "z2"], table.columns[5:7], strict=True):
        assert f"# {heading}" in export.rules().splitlines()
        np.testing.assert_allclose(table.eval(heading.removeprefix(f"{name} = ")), table[heading])
