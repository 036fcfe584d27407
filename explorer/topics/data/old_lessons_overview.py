"""What the Data page says about a data set."""

import pandas as pd

from explorer.data.dataset import Dataset
from explorer.formats import clock, count, listing, number
from explorer.markup import accent, bold, plain, quiet, table

PREVIEW_ROWS, PREVIEW_COLUMNS = 30, 70
_KINDS = {"number": "numbers", "category": "categories", "date": "dates", "time": "times"}
_KIND_OF_DTYPE = {"i": "number", "u": "number", "f": "number", "M": "date", "m": "time"}


def kind_of(column: pd.Series) -> str:
    return _KIND_OF_DTYPE.get(column.dtype.kind, "category")


def describe(data: Dataset) -> tuple[str, str]:
    kinds = [kind_of(column) for _, column in data.X.items()]
    features = listing(
        [count(kinds.count(k), k, plural) for k, plural in _KINDS.items() if k in kinds]
    )
    what = "a number" if data.is_regression else f"one of {data.y.nunique()} classes"
    first = (
        f"Each of {bold(count(len(data.y), data.noun))} has {features}. "
        f"From these features a tree predicts {accent(data.y.name)}, {what}."
    )
    split = f"All {len(data.train):,} are used for training."
    if len(data.test):
        split = (
            f"It learns from {len(data.train):,} of them; {len(data.test):,} are kept to test it."
        )
    gaps = int(data.X.isna().any(axis=1).sum())
    missing = (
        f"{gaps:,} {'has' if gaps == 1 else 'have'} missing values."
        if gaps
        else "No value is missing."
    )
    return first, f"{split} {missing}"


def column_table(data: Dataset) -> str:
    rows = []
    for name, column in data.X.items():
        gaps = int(column.isna().sum())
        rows.append(
            [
                plain(name),
                kind_of(column),
                plain(_values(column)),
                f"{gaps:,}" if gaps else quiet(0),
            ]
        )
    return table(["Feature", "Type", "Values", "Gaps"], rows, "columns")


def _values(column: pd.Series) -> str:
    if not column.count():
        return "none"
    if kind_of(column) == "category":
        return listing([str(level)[:24] for level in column.value_counts().index], most=4)
    ends = column.min(), column.max()
    if kind_of(column) == "date":
        return " to ".join(str(end.date()) for end in ends)
    if kind_of(column) == "time":
        return " to ".join(clock(end.total_seconds()) for end in ends)
    return " to ".join(
        f"{end:,.0f}" if end % 1 == 0 and abs(end) < 1e15 else number(end, 2) for end in ends
    )


def preview(data: Dataset) -> str:
    """The first rows and columns, with the target first."""
    shown = pd.concat(
        [data.y.head(PREVIEW_ROWS), data.X.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]], axis=1
    )
    cells = [[_cell(value) for value in column] for _, column in shown.items()]
    rows = [[quiet(i + 1), *row] for i, row in enumerate(zip(*cells, strict=True))]
    part = f"{len(rows):,} of {count(len(data.y), 'row')}"
    part += f", {shown.shape[1] - 1} of {count(data.X.shape[1], 'feature')}"
    return f'{quiet(part)}<div class="preview">{table(["Row", *shown], rows)}</div>'


def _cell(value: object) -> str:
    if pd.isna(value):
        return quiet("missing")
    if isinstance(value, pd.Timedelta):
        return clock(value.total_seconds())
    text = f"{value:.12g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
    return plain(text if len(text) < 60 else f"{text[:59]}…")


def note_list(notes: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{plain(note)}</li>' for note in notes)}</ul>"
