"""The containers that users hold X in, brought down to two: pandas' DataFrame and numpy's array."""

import math
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import issparse
from sklearn.utils import check_array

MOST_SPARSE_CELLS = 50_000_000
"""Sparse X is written out in full, and this many cells take 400 MB."""


def as_table(X: Any, numbers: bool = True) -> pd.DataFrame | NDArray[Any]:
    """Any library's data frame as pandas', and anything else as a dense array of two dimensions.

    The array is float64 if it must hold `numbers`, and otherwise its cells stay as they are.
    """
    if isinstance(X, pd.DataFrame):
        return X
    if type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size:
        return X  # `check_array` would take a fifth of a small fit to say the same
    if nw.dependencies.is_into_dataframe(X):
        return _as_pandas(nw.from_native(X, eager_only=True))
    return check_array(
        _dense(X) if issparse(X) else X,
        dtype=np.float64 if numbers else object,
        ensure_all_finite=False,
        ensure_min_samples=0,
        input_name="X",
    )


def plain(column: pd.Series) -> pd.Series:
    """The column in pandas' usual types: none of Arrow's, and `datetime.date` as datetime64."""
    if isinstance(column.dtype, pd.ArrowDtype):
        column = pa.array(column).to_pandas(date_as_object=False).rename(column.name)
    if column.dtype == object and pd.api.types.infer_dtype(column) in ("date", "datetime"):
        return pd.to_datetime(column, utc=True)
    return column


def _as_pandas(frame: nw.DataFrame[Any]) -> pd.DataFrame:
    if all(dtype.is_numeric() for dtype in frame.schema.dtypes()):  # several times as quick
        return pd.DataFrame(frame.to_numpy(), columns=frame.columns, copy=False)
    return frame.to_pandas()


def _dense(X: Any) -> NDArray[Any]:
    if math.prod(X.shape) > MOST_SPARSE_CELLS:
        raise ValueError(
            f"Sparse X may have {MOST_SPARSE_CELLS:,} cells, zeros included, and this has "
            f"{math.prod(X.shape):,}. Categories need no one-hot columns: pass them in a DataFrame."
        )
    return X.toarray(order="F")
