"""From any table to a data set: which column to predict, from which others, and as what."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any, Literal

import numpy as np
import pandas as pd

from explorer.data.dataset import Dataset, Table, numbered, split_table
from explorer.formats import count, exact, listing

Task = Literal["classification", "regression"]
MAX_CLASSES = 100
FEW_VALUES = 10
"""A target of whole numbers with at most this many values is taken for classes."""
_TARGET_NAMES = ("y", "target", "class", "label", "labels", "outcome", "species", "survived")
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|key|number|no)([\W_]|$))|[a-z]I[dD]$")


def make_dataset(
    frame: Any,
    target: str | None = None,
    *,
    task: Task | None = None,
    leave_out: Sequence[str] | None = None,
    seed: int = 0,
    hold_out: bool | None = None,
) -> Dataset:
    """A data set from a DataFrame, as the Data page makes it. Whatever is None is guessed."""
    frame = pd.DataFrame(frame)
    table = choose(frame, guess_target(frame) if target is None else target, task, leave_out)
    return split_table(table, key=object(), seed=seed, hold_out=hold_out)


def guess_target(frame: pd.DataFrame) -> str:
    """A column named like a target, or else the last that could be one."""
    named = (name for name in frame if str(name).casefold() in _TARGET_NAMES)
    usable = (name for name in frame.columns[::-1] if _could_be_target(frame[name]))
    varied = (name for name in frame.columns[::-1] if frame[name].nunique() > 1)
    return next(chain(named, usable, varied, frame.columns))


def _could_be_target(y: pd.Series) -> bool:
    filled = 2 * y.count() >= len(y) and y.nunique() > 1
    too_varied = y.dtype.kind not in "iuf" and y.nunique() > MAX_CLASSES
    return filled and y.dtype.kind != "M" and not too_varied and not flaw_of(y)


def guess_task(y: pd.Series) -> Task:
    if y.dtype.kind not in "iuf":
        return "classification"
    values = y.dropna().unique()
    few = len(values) <= FEW_VALUES and len(values) < y.count() and (values % 1 == 0).all()
    return "classification" if few else "regression"


def flaw_of(column: pd.Series) -> str:
    """Why a column can teach a tree nothing, if it cannot: "constant" or "id-like"."""
    head = column.head(1000)  # enough to clear most columns of a large table
    if column.dtype.kind in "fM" and head.nunique(dropna=False) > 1:
        return ""
    if 1 < head.nunique(dropna=False) < head.count() / 2:
        return ""
    if column.nunique(dropna=False) < 2:
        return "constant"
    distinct = column.nunique()
    if column.dtype.kind not in "iufM":
        return "id-like" if distinct > max(column.count() / 2, 20) else ""
    if column.dtype.kind == "f" or distinct < len(column):
        return ""
    numbering = len(column) > 20 and (np.diff(column) == 1).all()
    return "id-like" if numbering or _ID_NAME.search(str(column.name)) else ""


def useless_columns(frame: pd.DataFrame, target: str) -> dict[str, str]:
    """The features to leave out by default, each with its flaw. Never all of them."""
    flaws = {name: flaw for name in frame if name != target and (flaw := flaw_of(frame[name]))}
    return flaws if len(flaws) < frame.shape[1] - 1 else {}


def choose(
    frame: pd.DataFrame,
    target: str,
    task: Task | None,
    leave_out: Sequence[str] | None,
    rows: pd.Index | None = None,
) -> Table:
    """The features and the target. `rows` says where each row is in the file, if there is one."""
    if unknown := [name for name in [target, *(leave_out or ())] if name not in frame]:
        raise ValueError(f"There is no column {unknown[0]!r}.")
    if task not in (None, "classification", "regression"):
        raise ValueError(f"task must be 'classification' or 'regression', not {task!r}.")
    notes, source = [], numbered(frame) if rows is None else frame.set_axis(rows)
    if blank := int(frame[target].isna().sum()):
        source = source[source[target].notna()]
        frame = source.reset_index(drop=True)
        notes.append(f"Left out {count(blank, 'row')} with no {target}.")
    useless = useless_columns(frame, target)
    leave_out = list(useless) if leave_out is None else leave_out
    for flaw in ("id-like", "constant"):
        if names := [str(name) for name in leave_out if useless.get(name) == flaw]:
            notes.append(f"Left out as {flaw}: {listing(names, most=8)}.")
    X = frame.drop(columns=[target, *leave_out])
    if X.columns.empty:
        raise ValueError(f"There is no column left to predict “{target}” from.")
    is_regression = (task or guess_task(frame[target])) == "regression"
    y = _target(frame[target], is_regression)
    return Table(X, y, is_regression, notes=tuple(notes), source=source)


def _target(y: pd.Series, is_regression: bool) -> pd.Series:
    name, distinct = f"“{y.name}”", y.nunique()
    if distinct < 2:
        values = f"only the value “{y.iloc[0]}”" if distinct else "no values"
        raise ValueError(
            f"{name} has {values}, so there is nothing to predict: choose another target."
        )
    if y.dtype.kind == "M":
        raise ValueError(f"{name} holds dates, which cannot be predicted: choose another target.")
    if is_regression:
        if y.dtype.kind not in "iuf":
            raise ValueError(f"{name} holds text, so it cannot be predicted as a number.")
        if y.abs().max() > 1e100:
            raise ValueError(f"{name} has values beyond 1e100, too large to square: rescale it.")
        return y
    if distinct > MAX_CLASSES:
        raise ValueError(
            f"{name} has {distinct:,} different values, past the limit of {MAX_CLASSES} classes: "
            f"{'predict it as a number' if y.dtype.kind in 'iuf' else 'choose another target'}."
        )
    if y.dtype.kind != "f":
        return y
    whole = ((y % 1 == 0) & (y.abs() < 2**53)).all()
    return y.astype(np.int64) if whole else y.map({value: exact(value) for value in y.unique()})
