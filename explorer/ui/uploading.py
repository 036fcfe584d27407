"""A visitor's own file: held in memory for their browser tab, and nowhere else."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import pyarrow as pa
import streamlit as st

from explorer.data.choosing import Task, choose, guess_target
from explorer.data.dataset import Table
from explorer.data.reading import Reading, read_table
from explorer.formats import call
from explorer.ui import cached, tab


@dataclass(frozen=True)
class Draft:
    """A file, and the visitor's answers about it. None leaves a question to be guessed."""

    name: str
    content: bytes = field(repr=False)
    options: dict[str, Any] = field(default_factory=dict)  # of `read_table`
    reading: Reading | None = None  # None until it has been read with these options
    target: str | None = None
    task: Task | None = None
    leave_out: tuple[str, ...] | None = None

    def read_with(self, **options: Any) -> "Draft":
        """An empty answer takes back an earlier one."""
        given = {
            name: value for name, value in (self.options | options).items() if value not in ("", {})
        }
        return replace(self, options=given, reading=None)


@dataclass(frozen=True)
class Upload:
    """The last draft that made a usable table."""

    name: str
    table: Table
    code: tuple[str, ...]  # the arguments of `make_dataset` that give it again
    key: str = field(default_factory=lambda: uuid4().hex)


def accepted() -> Upload | None:
    return tab.get("upload.accepted")


def draft() -> Draft | None:
    """The last that could be read, even if its target is no use."""
    return tab.get("upload.draft")


def trouble() -> str:
    return tab.get("upload.trouble", "")


def propose(wanted: Draft) -> None:
    st.session_state["upload.proposed"] = wanted


def settle() -> bool:
    """Try what was proposed, and tell whether it was accepted. If not, the earlier data stays."""
    if (wanted := st.session_state.get("upload.proposed")) is None:
        return False
    with st.spinner("Reading the file", show_time=True):
        try:
            tab.put("upload.accepted", _upload(wanted))
            cached.forget_own()
            problem = ""
        except ValueError as refusal:
            problem = str(refusal)
        pa.default_memory_pool().release_unused()  # or Arrow keeps twice the file's size in hand
        tab.put("upload.trouble", problem)
        del st.session_state["upload.proposed"]
    return not problem


def _upload(wanted: Draft) -> Upload:
    reading = wanted.reading or read_table(wanted.content, **wanted.options)
    frame = reading.frame
    target = wanted.target if wanted.target and wanted.target in frame else guess_target(frame)
    leave_out = wanted.leave_out
    if leave_out is not None:
        leave_out = tuple(name for name in leave_out if name in frame and name != target)
    tab.put("upload.draft", replace(wanted, reading=reading, target=target, leave_out=leave_out))

    table = choose(frame, target, wanted.task, leave_out)
    code = (
        call("explorer.read_table", repr(wanted.name), **wanted.options) + ".frame",
        repr(target),
        f"task={'regression' if table.is_regression else 'classification'!r}",
        f"leave_out={[name for name in frame if name != target and name not in table.X]}",
    )
    return Upload(wanted.name, table, code)
