"""The controls that overrule how an upload was read. Most show only if their question arose."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

import streamlit as st

from explorer.data.reading import ColumnType, Reading
from explorer.data.reading.options import BLANKS, LATEST_YEARS, TABS
from explorer.ui import widgets
from explorer.ui.uploading import Draft, propose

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
_DIALECT = {
    "separator": (
        "Cells end at",
        {BLANKS: "spaces or tabs", TABS: "runs of tabs", "\t": "each tab"}
        | {",": "commas", ";": "semicolons"},
    ),
    "quote": ("Quotes around cells", {'"': '"double"', "'": "'single'", "": "none"}),
}
_TYPES = {kind: f"a {kind}" for kind in get_args(ColumnType)}
_TYPES |= {"time": "a time, h:mm", "duration": "a time, m:ss"}
_AS_NOTED = {"": "as noted above"}


def pick(
    label: str, titles: Mapping[Any, str], value: Any, to: Callable[[Any], Draft], width: int = 170
) -> None:
    """A select box that proposes the draft which `to` makes of the visitor's choice."""
    options = {"options": list(titles), "format_func": titles.__getitem__, "width": width}
    widgets.controlled(
        st.selectbox, label, f"upload.{label}", value, lambda new: propose(to(new)), **options
    )


def encoding(label: str, draft: Draft, used: str | None) -> None:
    pick(label, ENCODINGS, used, lambda new: draft.reshaped(encoding=new), 250)


def show(draft: Draft, reading: Reading) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _text(draft, reading)
        _conventions(draft, reading)
        _losses(draft, reading)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _types(draft, reading)


def _text(draft: Draft, reading: Reading) -> None:
    if "encoding" in reading.decided:
        encoding("Encoding", draft, reading.decided["encoding"])

    def dialect(option: str) -> None:
        label, titles = _DIALECT[option]
        pick(label, titles, reading.decided[option], lambda new: draft.reshaped(**{option: new}))

    for option in _DIALECT:
        if option in reading.decided:
            dialect(option)


def _conventions(draft: Draft, reading: Reading) -> None:
    def convention(label: str, option: str, titles: dict[Any, str]) -> None:
        pick(
            label,
            _AS_NOTED | titles,
            draft.options.get(option, ""),
            lambda new: draft.read_with(**{option: None if new == "" else new}),
        )

    if reading.ambiguous_dates:
        convention("Dates", "day_first", {True: "day first", False: "month first"})
    if reading.ambiguous_numbers:
        convention("Decimal mark", "decimal", {".": "point: 1.5", ",": "comma: 1,5"})
    if "latest_year" in reading.decided:
        widgets.controlled(
            st.number_input,
            "Two-digit years end in",
            "upload.latest_year",
            reading.decided["latest_year"],
            lambda new: propose(draft.read_with(latest_year=new)),
            min_value=LATEST_YEARS[0],
            max_value=LATEST_YEARS[-1],
            width=170,
        )
    if reading.case_clashes:
        merged = bool(draft.options.get("merge_case"))
        widgets.button(
            "Keep labels apart again" if merged else "Merge labels that are typed differently",
            lambda: propose(draft.read_with(merge_case=not merged)),
        )


def _losses(draft: Draft, reading: Reading) -> None:
    """The rows that were left out and the cells that were blanked, and others that could be."""

    def skipping(rows: list[int]) -> Draft:
        changed = set(rows).symmetric_difference(reading.decided["skip_rows"])
        above_data = any(row < reading.rows[0] for row in changed)
        return (draft.reshaped if above_data else draft.read_with)(skip_rows=sorted(rows))

    def several(
        label: str, option: str, titles: dict[Any, str], to: Callable[..., Draft], width: int
    ) -> None:
        if titles:
            widgets.controlled(
                st.multiselect,
                label,
                f"upload.{option}",
                reading.decided[option],
                lambda new: propose(to(new)),
                options=list(titles),
                format_func=titles.__getitem__,
                placeholder="Nothing",
                width=width,
            )

    rows = {number: f"{number}: {text[:40]}" for number, text in reading.doubtful_rows.items()}
    several("Rows left out", "skip_rows", rows, skipping, 330)
    cells = {text: text for text in reading.doubtful_cells}
    several("Read as missing", "missing", cells, lambda new: draft.read_with(missing=new), 200)


def _types(draft: Draft, reading: Reading) -> None:
    column = st.selectbox("Column", list(reading.frame), width=190)
    types = draft.options.get("types", {})
    pick(
        "Is",
        _TYPES,
        reading.types[column],
        lambda new: draft.read_with(types=types | {column: new}),
        150,
    )
    widgets.controlled(
        st.toggle,
        "Row one is a header",
        "upload.header",
        reading.header,
        lambda new: propose(draft.reshaped(header=new)),
    )
