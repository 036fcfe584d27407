"""What a table is probably for: which column to predict, as what, and which to leave out."""

import re
from itertools import chain
from typing import Literal

import numpy as np
import pandas as pd

Task = Literal["classification", "regression"]
MAX_CLASSES = 100
FEW_VALUES = 10
"""A target of whole numbers with more values than this is not taken for classes."""
FEWEST_IDS = 5
"""In fewer rows, any column may well have no value twice."""
SHORT_RUN, LONG_RUN = 7, 20
"""A measurement may count up by one over a short run of rows, and the x of an exercise over a long
one, unless it is the first column."""
YEARS = range(1700, 2101)

_TARGET_NAME = re.compile(r"y|target|class|labels?|outcome|species|survived")
_OUTCOME_WORD = re.compile(
    r"\b(?:target|outcome|response|result|diagnosis|default(?:ed)?|churn(?:ed)?|attrition|fraud)\b"
)
_ID_NAME = re.compile(r"\bid\b|\b(?:no|nr|number)$|^unnamed 0\b|^(?:index|key|row(?: ?names?)?|)$")
_NUMBER = r"[-+]?[\d.,]+"


def guess_target(frame: pd.DataFrame) -> str:
    """The column that the file marks, or one named like a target, or the last that could be one."""
    marked = (name for name in frame.attrs.get("targets", ()) if name in frame)
    usable = (name for name in frame.columns[::-1] if _could_be_target(frame, name))
    varied = (name for name in frame.columns[::-1] if frame[name].nunique() > 1)
    return next(chain(marked, _named_targets(frame), usable, varied, frame.columns))


def _named_targets(frame: pd.DataFrame) -> list[str]:
    """The columns whose names suggest a target and whose values do not deny it, likeliest first."""
    words, last = {name: _words(name) for name in frame}, frame.columns[-1]

    def is_plain_target(name: str) -> bool:
        # Beside an x, a y of many values is a coordinate, unless it ends the table.
        if words[name] == "y" and "x" in words.values() and name != last:
            return frame[name].nunique() == 2
        return frame[name].dtype.kind in "iuf" or flaw_of(frame, name) != "id-like"

    def is_outcome(name: str) -> bool:
        # A past default is probably a feature, in the middle of a table that ends in a yes or no.
        placed = name in (*frame.columns[:2], last) or frame[last].nunique() != 2
        # A response time is a measurement like any other.
        few = " " not in words[name] or frame[name].nunique() <= FEW_VALUES
        return placed and few and _could_be_target(frame, name)

    plain = [
        name for name in frame if _TARGET_NAME.fullmatch(words[name]) and is_plain_target(name)
    ]
    outcomes = [name for name in frame if _OUTCOME_WORD.search(words[name]) and is_outcome(name)]
    return sorted([*plain, *outcomes], key=lambda name: name != last)


def _could_be_target(frame: pd.DataFrame, name: str) -> bool:
    y = frame[name]
    filled = 2 * y.count() >= len(y) and y.nunique() > 1
    too_varied = y.dtype.kind not in "iufm" and y.nunique() > MAX_CLASSES
    return filled and y.dtype.kind != "M" and not too_varied and not flaw_of(frame, name)


def guess_task(y: pd.Series) -> Task:
    """Whole numbers are classes if they are few, and either small codes or much repeated."""
    if y.dtype.kind not in "iuf":
        return "regression" if y.dtype.kind == "m" else "classification"
    values = y.dropna().unique()
    few = 0 < len(values) <= FEW_VALUES and len(values) < y.count() and (values % 1 == 0).all()
    coded = few and (2 * len(values) <= y.count() or np.abs(values).max() <= FEW_VALUES)
    return "classification" if coded else "regression"


def useless_columns(frame: pd.DataFrame, target: str) -> dict[str, str]:
    """The features to leave out by default, each with its flaw. Never all of them."""
    flaws = {name: flaw for name in frame if name != target and (flaw := flaw_of(frame, name))}
    return flaws if len(flaws) < frame.shape[1] - 1 else {}


def flaw_of(frame: pd.DataFrame, name: str) -> str:
    """Why a column can teach a tree nothing, or "" if it can."""
    if name in frame.attrs.get("ignored", ()):
        return "marked so in the file"
    column = frame[name]
    head = column.head(1000)  # enough to clear most columns of a large table
    if 1 < head.nunique(dropna=False) < head.count() / 2:
        return ""
    measured = column.dtype.kind in "mM" or (column.dtype.kind == "f" and (head % 1 > 0).any())
    if measured and head.nunique(dropna=False) > 1:
        return ""
    if column.nunique(dropna=False) < 2:
        return "constant"
    if measured:
        return ""
    is_id = _is_numeric_id(frame, name) if column.dtype.kind in "iuf" else _is_text_id(column)
    return "id-like" if is_id else ""


def _is_text_id(column: pd.Series) -> bool:
    """Whether text is new in every row, or in most of many, and is not numbers with a few words."""
    levels = column.dropna().drop_duplicates()
    if not (len(levels) == len(column) >= FEWEST_IDS or len(levels) > max(column.count() / 2, 20)):
        return False
    words = np.count_nonzero(~levels.astype(str).str.fullmatch(_NUMBER))
    return not 0 < words <= min(FEW_VALUES, len(levels) / 2)


def _is_numeric_id(frame: pd.DataFrame, name: str) -> bool:
    """Whether whole numbers never repeat, and either count the rows or are headed like an id."""
    values = frame[name].dropna().to_numpy(np.float64)
    if len(np.unique(values)) < max(len(values), 0.9 * len(frame)) or (values % 1).any():
        return False
    leads, low, high = name == frame.columns[0], values.min(), values.max()
    # The reader calls an unnamed first column "column 1", as it does when none has a name.
    unnamed = leads and name == "column 1" and "column 2" not in frame
    if unnamed or _ID_NAME.search(_words(name)):
        return True
    spare = len(values) // 10 + 1  # rows that may have been deleted
    if high - low >= len(values) + spare or (int(low) in YEARS and int(high) in YEARS):
        return False
    rising = bool((np.diff(values) > 0).all())
    if len(values) <= LONG_RUN:
        return leads and rising and low in (0, 1) and len(values) > SHORT_RUN
    return (leads or rising) and (0 <= low <= 2 or low >= 100)  # ages start in between


def _words(name: object) -> str:
    """A column's name as lower-case words: "passenger id" for PassengerId."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+|#", spaced)).casefold().replace("#", "no")
