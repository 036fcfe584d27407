"""A visitor's own file: held in memory for their browser tab, and nowhere else."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import pyarrow as pa
import streamlit as st

from explorer.data.choosing import choose
from explorer.data.dataset import Table
from explorer.data.guessing import Task, guess_target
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
    target_is_guess: bool = True
    task: Task | None = None
    leave_out: tuple[str, ...] | None = None

    def read_with(self, **options: Any) -> "Draft":
        """The same answers with these options. None takes back an earlier one."""
        given = {
            name: value for name, value in (self.options | options).items() if value is not None
        }
        return replace(self, options=given, reading=None)

    def reshaped(self, **options: Any) -> "Draft":
        """With options that may change the columns, so without the answers that name any."""
        return Draft(self.name, self.content, self.options).read_with(types=None, **options)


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


def undecoded() -> Draft | None:
    """The last that was proposed, if it was refused as no text in its encoding."""
    return tab.get("upload.undecoded")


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
            problem, no_text = "", False
        except ValueError as refusal:
            problem, no_text = str(refusal), isinstance(refusal, UnicodeError)
        pa.default_memory_pool().release_unused()  # or Arrow keeps twice the file's size in hand
        tab.put("upload.trouble", problem)
        tab.put("upload.undecoded", wanted if no_text else None)
        del st.session_state["upload.proposed"]
    return not problem


def _upload(wanted: Draft) -> Upload:
    reading = wanted.reading or read_table(wanted.content, **wanted.options)
    frame = reading.frame
    chosen = None if wanted.target_is_guess or wanted.target not in frame else wanted.target
    target = chosen or guess_target(frame)
    leave_out = wanted.leave_out
    if leave_out is not None:
        leave_out = tuple(name for name in leave_out if name in frame and name != target)
    task = wanted.task if target == wanted.target else None
    answers = replace(
        wanted, target=target, target_is_guess=not chosen, task=task, leave_out=leave_out
    )
    tab.put("upload.draft", replace(answers, reading=reading))

    table = choose(frame, target, task, leave_out, reading.rows)
    code = (
        call("explorer.read_table", repr(wanted.name), **wanted.options) + ".frame",
        repr(target),
        f"task={'regression' if table.is_regression else 'classification'!r}",
        f"leave_out={[name for name in frame if name != target and name not in table.X]}",
    )
    return Upload(wanted.name, table, code)
