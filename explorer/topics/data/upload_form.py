"""The form for a visitor's own file, with a control to overrule each guess about it.

Most of those controls show only if their question arose.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias, Unpack, get_args

from explorer.data.dataset import Table
from explorer.data.guessing import guess_task, useless_columns
from explorer.data.reading import ColumnType, Reading
from explorer.data.reading.options import BLANKS, LATEST_YEARS, TABS
from explorer.markup import bold, plain
from explorer.views import sources, uploads
from explorer.views.actions import Effect, Outcome, State
from explorer.views.blocks import Control, Kind, Look
from explorer.views.controls import Group
from explorer.views.uploads import Draft
from explorer.views.visit import Visit

Revision: TypeAlias = Callable[[Draft, Any], Draft]
"""The draft to try next, from the newest draft and a control's new value."""

USE_IT = sources.pick(sources.UPLOAD)
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (old Mac)",
    "cp1250": "Central European (1250)",
    "iso8859-2": "Central European (ISO)",
    "cp1251": "Cyrillic (1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "gb18030": "Chinese, simplified (GBK)",
    "cp950": "Chinese, traditional (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (EUC-KR)",
    "cp1256": "Arabic (1256)",
    "cp1257": "Baltic (1257)",
    "cp1253": "Greek (1253)",
    "cp1255": "Hebrew (1255)",
    "cp874": "Thai (874)",
    "cp1254": "Turkish (1254)",
    "cp1258": "Vietnamese (1258)",
}
SEPARATORS = {BLANKS: "spaces or tabs", TABS: "runs of tabs", "\t": "each tab"}
SEPARATORS |= {",": "commas", ";": "semicolons"}
DIALECT = {
    "encoding": ("Encoding", ENCODINGS, 250),
    "separator": ("Cells end at", SEPARATORS, 170),
    "quote": ("Quotes around cells", {'"': '"double"', "'": "'single'", "": "none"}, 170),
}
"""For each of these options of `read_table`, its control's label, choices and width."""
TASKS = {"classification": "a class", "regression": "a number"}
TYPES = {kind: f"a {kind}" for kind in get_args(ColumnType)}
TYPES |= {"time": "a time, h:mm", "duration": "a time, m:ss"}


def add(visit: Visit, place: Group) -> None:
    """Add the box, then the file's settings, or if other data was picked since, the way back."""
    upload, draft, trouble, undecoded = uploads.files(visit.context.kept)
    uploads.box(visit, place, USE_IT)
    if undecoded:
        place.add(_another_encoding(undecoded))
    if upload and visit.choice.name != sources.UPLOAD:
        place.html(f"Your file {bold(upload.name)} is still here, but other data is in use.")
        place.button("Use my file again", USE_IT, primary=True)
    elif draft and (reading := draft.reading) and draft.target:
        guess = f" The target, {bold(draft.target)}, is a guess."
        place.html(f"These settings are for {bold(draft.name)}.{guess * draft.target_is_guess}")
        table = upload.table if upload and not trouble else None
        _target_and_features(place, draft, reading, draft.target, table)
        if notes := [*(table.notes if table else ()), *reading.notes]:
            items = "".join(f"<li>{plain(note)}</li>" for note in notes)
            place.html(f'<div class="notes"><ul>{items}</ul></div>')
        row = place.group("row", align="bottom")
        _dialect(row, reading)
        _conventions(row, draft, reading)
        _rows_and_cells_left_out(row, reading)
        column = visit.context.kept.get("column", "")
        _column_types(place.group("row", align="bottom"), reading, column)


def _another_encoding(refused: Draft) -> Control:
    def chosen(encoding: str) -> Outcome:
        return uploads.propose(refused.reshaped(encoding=encoding), USE_IT)

    label, look = "Try another encoding", Look(width=250)
    return Control("select", f"upload.{label}", label, None, chosen, ENCODINGS, look=look)


def _ask(
    place: Group, label: str, value: Any, revise: Revision,
    choices: Mapping[Any, str] | None = None, kind: Kind = "select",
    bounds: tuple[int, int, int] | None = None, **look: Unpack[Look],
) -> None:  # fmt: skip
    """Add a control whose new value revises the draft, which is then tried."""

    def revised(new: object, now: State) -> Outcome:
        draft = uploads.files(now.kept).draft
        return uploads.propose(revise(draft, new), USE_IT) if draft else None

    name, titles, act = f"upload.{label}", choices or {}, lambda new: partial(revised, new)
    place.add(Control(kind, name, label, value, act, titles, bounds, look))


def _reading_with(option: str) -> Revision:
    """The revision that sets an option of `read_table`. The value "" takes it back."""
    return lambda draft, new: draft.read_with(**{option: None if new == "" else new})


def _reshaping(option: str) -> Revision:
    """The revision that sets an option which may change the columns."""
    return lambda draft, new: draft.reshaped(**{option: new})


def _target_and_features(
    place: Group, draft: Draft, reading: Reading, target: str, table: Table | None
) -> None:
    """`table` is what the draft made, unless it was refused."""

    def with_sheet(draft: Draft, sheet: str) -> Draft:
        return Draft(draft.name, draft.content, {"sheet": sheet})

    def with_target(draft: Draft, target: str) -> Draft:
        return replace(draft, target=target, target_is_guess=False, task=None)

    def without(draft: Draft, columns: list[str]) -> Draft:
        return replace(draft, leave_out=tuple(columns))

    frame, row = reading.frame, place.group("row")
    if len(reading.sheets) > 1:
        _ask(row, "Sheet", reading.sheet, with_sheet, {s: s for s in reading.sheets}, width=170)
    _ask(row, "Predict", target, with_target, {name: name for name in frame}, width=210)
    task = draft.task or guess_task(frame[target])
    _ask(row, "As", task, lambda draft, new: replace(draft, task=new), TASKS, width=130)

    others = {name: name for name in frame if name != target}
    if table:
        left_out = [name for name in others if name not in table.X]
    else:
        left_out = [
            *(useless_columns(frame, target) if draft.leave_out is None else draft.leave_out)
        ]
    label = "From every other column except"
    _ask(place, label, left_out, without, others, "multiselect", placeholder="None left out")


def _dialect(row: Group, reading: Reading) -> None:
    for option, (label, titles, width) in DIALECT.items():
        if option in reading.decided:
            _ask(row, label, reading.decided[option], _reshaping(option), titles, width=width)


def _conventions(row: Group, draft: Draft, reading: Reading) -> None:
    """Add the controls for how dates, numbers and labels were written."""

    def convention(label: str, option: str, titles: dict[Any, str]) -> None:
        value, titles = draft.options.get(option, ""), {"": "as noted above"} | titles
        _ask(row, label, value, _reading_with(option), titles, width=170)

    if reading.ambiguous_dates:
        convention("Dates", "day_first", {True: "day first", False: "month first"})
    if reading.ambiguous_numbers:
        convention("Decimal mark", "decimal", {".": "point: 1.5", ",": "comma: 1,5"})
    if "latest_year" in reading.decided:
        label, year = "Two-digit years end in", reading.decided["latest_year"]
        years = LATEST_YEARS[0], LATEST_YEARS[-1], 1
        _ask(row, label, year, _reading_with("latest_year"), kind="number", bounds=years, width=170)
    if reading.case_clashes:
        merged = bool(draft.options.get("merge_case"))
        label = "Keep labels apart again" if merged else "Merge labels that are typed differently"
        _ask(
            row, label, None, lambda draft, _: draft.read_with(merge_case=not merged), kind="button"
        )


def _rows_and_cells_left_out(row: Group, reading: Reading) -> None:
    """Add the choice of rows to skip and of cells to read as missing, among the doubtful ones."""

    def skipping(draft: Draft, rows: list[int]) -> Draft:
        changed = set(rows).symmetric_difference(reading.decided["skip_rows"])
        above_data = any(number < reading.rows[0] for number in changed)
        return (draft.reshaped if above_data else draft.read_with)(skip_rows=sorted(rows))

    several = partial(_ask, row, kind="multiselect", placeholder="Nothing")
    if rows := {number: f"{number}: {text[:40]}" for number, text in reading.doubtful_rows.items()}:
        several("Rows left out", reading.decided["skip_rows"], skipping, rows, width=330)
    if cells := {text: text for text in reading.doubtful_cells}:
        blanked = reading.decided["missing"]
        several("Read as missing", blanked, _reading_with("missing"), cells, width=200)


def _column_types(row: Group, reading: Reading, picked: str) -> None:
    """The `picked` column is kept out of the link, which never holds any part of a file."""
    names = {name: name for name in reading.frame}
    column = picked if picked in names else next(iter(names))

    def pick(name: str) -> Effect:
        return Effect(keep={"column": name})

    def with_type(draft: Draft, kind: ColumnType) -> Draft:
        return draft.read_with(types=draft.options.get("types", {}) | {column: kind})

    row.add(Control("select", "upload.Column", "Column", column, pick, names, look={"width": 190}))
    _ask(row, "Is", reading.types[column], with_type, TYPES, width=150)
    _ask(row, "Row one is a header", reading.header, _reshaping("header"), kind="toggle")
