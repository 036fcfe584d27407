"""The Data page's controls for a visitor's own file."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from explorer.data.choosing import guess_task, useless_columns
from explorer.data.reading import Reading
from explorer.lessons.markup import bold
from explorer.lessons.overview import kind_of, note_list
from explorer.ui import sources, uploading, widgets
from explorer.ui.uploading import Draft, propose
from explorer.ui.views import upload_box


def form(in_use: bool) -> None:
    """The box, then the file's settings, or if other data was picked since, the way back to it."""
    upload_box.show()
    if (upload := uploading.accepted()) and not in_use:
        st.html(f"Your file {bold(upload.name)} is still here, but other data is in use.")
        widgets.button("Use my file again", lambda: sources.pick(sources.UPLOAD), type="primary")
        return
    if (draft := uploading.draft()) and draft.reading and draft.target:
        st.html(f"These settings are for {bold(draft.name)}.")
        _choices(draft, draft.reading, draft.target)
        upload = uploading.accepted()
        notes = [
            *(upload.table.notes if upload and not uploading.trouble() else ()),
            *draft.reading.notes,
        ]
        if notes:
            st.html(f'<div class="notes">{note_list(notes)}</div>')
        _corrections(draft, draft.reading)


def _pick(
    label: str, titles: Mapping[Any, str], value: Any, to: Callable[[Any], Draft], width: int = 170
) -> None:
    options = {"options": list(titles), "format_func": titles.__getitem__, "width": width}
    widgets.controlled(
        st.selectbox, label, f"upload.{label}", value, lambda new: propose(to(new)), **options
    )


def _choices(draft: Draft, reading: Reading, target: str) -> None:
    frame, columns = reading.frame, {name: name for name in reading.frame}
    upload = uploading.accepted()
    with st.container(horizontal=True):
        if len(reading.sheets) > 1:
            sheets = {name: name for name in reading.sheets}
            _pick(
                "Sheet",
                sheets,
                reading.sheet,
                lambda new: Draft(draft.name, draft.content, {"sheet": new}),
            )
        _pick("Predict", columns, target, lambda new: replace(draft, target=new, task=None), 210)
        tasks = {"classification": "a class", "regression": "a number"}
        _pick(
            "As",
            tasks,
            draft.task or guess_task(frame[target]),
            lambda new: replace(draft, task=new),
            130,
        )
    if upload and not uploading.trouble():
        left_out = [name for name in frame if name != target and name not in upload.table.X]
    else:
        left_out = list(
            useless_columns(frame, target) if draft.leave_out is None else draft.leave_out
        )
    widgets.controlled(
        st.multiselect,
        "From every other column except",
        "upload.leave_out",
        left_out,
        lambda new: propose(replace(draft, leave_out=tuple(new))),
        options=[name for name in frame if name != target],
        placeholder="None left out",
    )


def _corrections(draft: Draft, reading: Reading) -> None:
    """Ways to overrule how the file was read. Those for an ambiguity show only if it arose."""
    options = draft.options
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if reading.case_clashes:
            merged = bool(options.get("merge_case"))
            label = "Keep labels apart again" if merged else "Merge labels that differ only in case"
            st.button(label, on_click=propose, args=[draft.read_with(merge_case=not merged)])
        if reading.ambiguous_dates:
            orders = {"": "as noted above", True: "day first", False: "month first"}
            _pick(
                "Dates",
                orders,
                options.get("day_first", ""),
                lambda new: draft.read_with(day_first=new),
            )
        if reading.ambiguous_numbers:
            marks = {"": "as noted above", ".": "point: 1.5", ",": "comma: 1,5"}
            _pick(
                "Decimal mark",
                marks,
                options.get("decimal", ""),
                lambda new: draft.read_with(decimal=new),
            )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = st.selectbox("Column", list(reading.frame), width=210)
        kinds = {kind: f"a {kind}" for kind in ("number", "category", "date")}
        types = options.get("types", {})
        _pick(
            "Is",
            kinds,
            kind_of(reading.frame[column]),
            lambda new: draft.read_with(types=types | {column: new}),
            130,
        )

        def header_changed(header: bool) -> None:
            propose(Draft(draft.name, draft.content, options).read_with(header=header, types={}))

        widgets.controlled(
            st.toggle, "Row one is a header", "upload.header", reading.header, header_changed
        )
