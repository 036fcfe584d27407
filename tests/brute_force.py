"""The textbook definitions, written as plainly as possible, for the engine to be held against."""

import itertools

import numpy as np
import pandas as pd


def impurity(y, weight, criterion):
    if criterion == "squared_error":
        return np.average((y - np.average(y, weights=weight)) ** 2, weights=weight)
    p = np.array([weight[y == label].sum() for label in set(y)]) / weight.sum()
    by_name = {"gini": 1 - p @ p, "entropy": -p @ np.log(p), "misclassification": 1 - p.max()}
    return by_name[criterion]


def gain(y, weight, branch, criterion):
    parts = [branch == b for b in set(branch)]
    after = sum(weight[part].sum() * impurity(y[part], weight[part], criterion) for part in parts)
    return impurity(y, weight, criterion) - after / weight.sum()


def every_split(column, multiway=False):
    """Each way to split a column, as the branch of every row."""
    if not pd.api.types.is_numeric_dtype(column):
        codes, levels = pd.factorize(column, use_na_sentinel=False)
        if multiway and len(levels) > 1:
            yield codes
        for size in range(1, 1 if multiway else len(levels)):
            for subset in itertools.combinations(range(1, len(levels)), size):
                yield np.isin(codes, subset)
        return
    x, gaps = column.to_numpy(), column.isna().to_numpy()
    for value in np.unique(x[~gaps])[:-1]:
        yield x <= value
        if gaps.any():
            yield (x <= value) | gaps
    if 0 < gaps.sum() < len(x):
        yield gaps


def gains(column, y, weight, criterion, min_leaf=1, multiway=False):
    return [
        gain(y, weight, branch, criterion)
        for branch in every_split(column, multiway)
        if np.unique(branch, return_counts=True)[1].min() >= min_leaf
    ]


def random_table(seed, classes, rows=70):
    """Many-valued, few-valued and sparse numbers and categories, with gaps, and uneven weights."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "many": rng.normal(size=rows).round(2),
            "few": rng.integers(0, 5, rows).astype(float),
            "colour": rng.choice(list("abcde"), rows),
            "sparse": rng.normal(size=rows).round(1) * (rng.random(rows) < 0.12),
            "whole": rng.normal(size=rows),
        }
    )
    X = X.mask(rng.random(X.shape) < [0.15, 0.15, 0.15, 0.04, 0])
    y = rng.integers(0, classes, rows) if classes else rng.normal(size=rows)
    return X, y, rng.uniform(0.1, 3, rows) if seed % 2 else np.ones(rows)
