"""Seeded tables that have everything a split must cope with."""

import numpy as np
import pandas as pd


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
