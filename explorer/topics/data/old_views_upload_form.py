"""The Data page's controls for a visitor's own file."""

from dataclasses import replace

import streamlit as st

from explorer.data.guessing import guess_task, useless_columns
from explorer.data.reading import Reading
from explorer.lessons.markup import bold
from explorer.lessons.overview import note_list
from explorer.ui import sources, uploading, widgets
from explorer.ui.uploading import Draft, propose
from explorer.ui.views import reading_controls, upload_box
from explorer.ui.views.reading_controls import pick


def form(in_use: bool) -> None:
    """The box, then the file's settings, or if other data was picked since, the way back to it."""
    upload_box.show()
    if refused := uploading.undecoded():
        reading_controls.encoding("Try another encoding", refused, None)
    if (upload := uploading.accepted()) and not in_use:
        st.html(f"Your file {bold(upload.name)} is still here, but other data is in use.")
        widgets.button("Use my file again", lambda: sources.pick(sources.UPLOAD), type="primary")
        return
    if (draft := uploading.draft()) and draft.reading and draft.target:
        guess = f" The target, {bold(draft.target)}, is a guess."
        st.html(f"These settings are for {bold(draft.name)}.{guess * draft.target_is_guess}")
        _choices(draft, draft.reading, draft.target)
        upload = uploading.accepted()
        notes = [
            *(upload.table.notes if upload and not uploading.trouble() else ()),
            *draft.reading.notes,
        ]
        if notes:
            st.html(f'<div class="notes">{note_list(notes)}</div>')
        reading_controls.show(draft, draft.reading)


def _choices(draft: Draft, reading: Reading, target: str) -> None:
    frame, columns = reading.frame, {name: name for name in reading.frame}
    upload = uploading.accepted()
    with st.container(horizontal=True):
        if len(reading.sheets) > 1:
            sheets = {name: name for name in reading.sheets}
            pick(
                "Sheet",
                sheets,
                reading.sheet,
                lambda new: Draft(draft.name, draft.content, {"sheet": new}),
            )
        pick(
            "Predict",
            columns,
            target,
            lambda new: replace(draft, target=new, target_is_guess=False, task=None),
            210,
        )
        tasks = {"classification": "a class", "regression": "a number"}
        pick(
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
