"""From any table to a data set: which column to predict, from which others, and as what."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.dataset import Dataset, Table, numbered, split_table
from explorer.data.guessing import MAX_CLASSES, Task, guess_target, guess_task, useless_columns
from explorer.formats import clock, count, exact, listing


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
    frame = frame if isinstance(frame, pd.DataFrame) else pd.DataFrame(frame)
    table = choose(frame, guess_target(frame) if target is None else target, task, leave_out)
    return split_table(table, key=object(), seed=seed, hold_out=hold_out)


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
    notes, useless = [], useless_columns(frame, target)
    frame = pd.DataFrame(frame)  # without its `attrs`, which pandas would copy at every step
    source = numbered(frame) if rows is None else frame.set_axis(rows)
    if blank := int(frame[target].isna().sum()):
        source = source[source[target].notna()]
        frame = source.reset_index(drop=True)
        notes.append(f"Left out {count(blank, 'row')} with no {target}.")
    leave_out = list(useless) if leave_out is None else leave_out
    for flaw in sorted(set(useless.values()), reverse=True):
        if names := [str(name) for name in leave_out if useless.get(name) == flaw]:
            notes.append(f"Left out as {flaw}: {listing(names, most=8)}.")
    X = frame.drop(columns=[target, *leave_out])
    if X.columns.empty:
        raise ValueError(f"There is no column left to predict “{target}” from.")
    is_regression = (task or guess_task(frame[target])) == "regression"
    y, units = frame[target], {}
    if is_regression and y.dtype.kind == "m":
        y, units = y / pd.Timedelta(minutes=1), {target: "minutes"}
        notes.append(f"{target} is predicted in minutes.")
    return Table(
        X, _target(y, is_regression), is_regression, units=units, notes=tuple(notes), source=source
    )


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
    if y.dtype.kind == "m":
        return y.dt.total_seconds().map(clock)
    if y.dtype.kind != "f":
        return y
    whole = ((y % 1 == 0) & (y.abs() < 2**53)).all()
    return y.astype(np.int64) if whole else y.map({value: exact(value) for value in y.unique()})
