from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score

from explorer import load_dataset, make_dataset
from explorer.fitted.encoding import encode
from explorer.topics.compare.comparison import mislabelled
from explorer.topics.compare.diagnostics import confusion, roc_curves
from explorer.topics.compare.models import cross_validate, default_specs, fit_model, folds_of
from explorer.topics.compare.scores import folds_differ
from explorer.topics.compare.tuning import FOLDS, tune
from explorer.trees.grid import Grid


def fits_of(data, *keys):
    encoded = encode(data, tuple(data.X))
    specs = default_specs(data, tuple(data.X))
    return [fit_model(key, specs[key], encoded) for key in keys or specs]


@pytest.mark.parametrize("name", ["penguins", "kink"])
def test_wrong_labels_touch_that_share_of_the_training_rows_and_nothing_else(name):
    data = load_dataset(name)
    some, more = (mislabelled(data, s).target != data.target for s in (0.1, 0.3))
    assert more[data.train].sum() == more.sum() == round(0.3 * len(data.train))
    assert more[some].all()
    assert data.y.equals(load_dataset(name).y)


def test_nothing_that_is_chosen_depends_on_the_test_rows():
    data = load_dataset("kink", rows=60)
    spoilt = replace(data, y=data.y.mask(data.y.index.isin(data.test), 99.0))

    def choices(data):
        pruned, booster = fits_of(data, "pruned", "boosting")
        folds = folds_of(pruned.encoded, 3)
        errors = cross_validate(folds, pruned.key, pruned.spec).tolist()
        return pruned.spec, errors, tune(booster).trials

    assert choices(spoilt) == choices(data)


@pytest.mark.parametrize("target", ["species", "two", "mass"])
def test_each_surface_is_what_the_model_predicts(target):
    penguins = load_dataset("penguins")
    X = penguins.X.assign(day=pd.date_range("2020", periods=len(penguins.X), tz="UTC"))
    y = {"species": penguins.y, "two": penguins.y == "Adelie", "mass": X.pop("body mass")}[target]
    data = make_dataset(X.assign(y=y)[::3], "y", leave_out=[])
    axes = (data.X.columns.get_loc("bill length"), data.X.columns.get_loc("sex"))
    for fit in fits_of(data):
        for row, expected in zip(fit.encoded.X[data.test[:4]], fit.test_outcomes, strict=False):
            through = row.copy()
            through[list(axes)] = 0
            grid = Grid(axes, row[[axes[0]]], row[[axes[1]]], through[np.newaxis])
            assert fit.outcomes_on(grid, 100)[0, 0] == pytest.approx(expected), fit.key


@pytest.mark.parametrize(("models", "bar"), [(2, 2.262), (8, 5.432 / 2**0.5)])  # t and q tables
def test_a_gap_over_ten_folds_counts_beyond_the_corrected_t(models, bar):
    data = load_dataset("kink")
    wobble = np.tile([-1, 1], 5) / np.sqrt(10 / 9)  # its standard deviation is 1
    least = bar * (1 / 10 + 1 / 9) ** 0.5
    assert folds_differ(data, wobble + 1.001 * least, np.zeros(10), models)
    assert not folds_differ(data, wobble + 0.999 * least, np.zeros(10), models)
    assert not folds_differ(data, wobble, wobble, models)


@pytest.mark.parametrize("name", ["moons", "iris"])
def test_areas_are_scikit_learns_and_confusion_adds_up_to_the_error(name):
    data = load_dataset(name)
    (fit,) = fits_of(data, "linear")
    shares = fit.test_outcomes if name == "iris" else fit.test_outcomes[:, 1]
    area = np.mean([curve.area for curve in roc_curves(fit)])
    assert area == pytest.approx(roc_auc_score(data.y_test, shares, multi_class="ovr"))
    counts = confusion(fit)
    assert counts.sum(axis=1).tolist() == data.y_test.value_counts().sort_index().tolist()
    assert 1 - counts.trace() / counts.sum() == pytest.approx(fit.error)


def test_cross_validation_fits_each_fold_without_its_held_rows():
    data = load_dataset("moons")
    (fit,) = fits_of(data, "tree")
    folds = folds_of(fit.encoded, 3)
    cv = [(np.setdiff1d(data.train, fold.data.test), fold.data.test) for fold in folds]
    expected = 1 - cross_val_score(fit.spec.build(), data.X, data.y, cv=cv)
    assert cross_validate(folds, fit.key, fit.spec) == pytest.approx(expected)


def test_tuning_refits_the_settings_of_least_cross_validated_error():
    tuning = tune(*fits_of(load_dataset("kink", rows=60), "boosting"))
    folds = folds_of(tuning.default.encoded, FOLDS)
    error = cross_validate(folds, "boosting", tuning.tuned.spec).mean()
    assert error == pytest.approx(min(trial.error for trial in tuning.trials))
