"""A visitor's own file: held in memory for their browser tab, and nowhere else."""

import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from uuid import uuid4

import pyarrow as pa

from explorer.data.choosing import choose
from explorer.data.dataset import Table
from explorer.data.guessing import Task, guess_target
from explorer.data.reading import Reading, read_table
from explorer.formats import call
from explorer.markup import plain
from explorer.views import cache
from explorer.views.actions import Effect, Outcome, State
from explorer.views.blocks import Control
from explorer.views.controls import Group
from explorer.views.link import Changes
from explorer.views.visit import Visit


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

    def __post_init__(self) -> None:
        weakref.finalize(self, cache.departed.append, self.key)


class Files(NamedTuple):
    """What has become of a visitor's files."""

    accepted: Upload | None = None
    draft: Draft | None = None  # the last that could be read, even if its target is no use
    trouble: str = ""  # why the last one proposed was refused
    undecoded: Draft | None = None  # that one, if it was refused as no text in its encoding


def files(kept: Mapping[str, Any]) -> Files:
    return kept.get("files", Files())


def box(visit: Visit, place: Group, changes: Changes) -> None:
    """Add the box that takes a file, and the reason why the last one could not be used."""
    label = "A table with one row for each case. It stays in memory, and only you can see it."
    place.add(Control("file", "file", label, act=lambda file: propose(Draft(*file), changes)))
    if (now := files(visit.context.kept)).trouble:
        still = " The last table that could be used is kept." * bool(now.accepted)
        place.html(f'<p class="trouble" role="alert">{plain(now.trouble)}{still}</p>')


def propose(wanted: Draft, changes: Changes) -> Outcome:
    """Try a draft. If it makes a table the link gets `changes`. If not, the old data stays."""

    def attempt(now: State) -> Effect:
        before = files(now.kept)
        draft = before.draft
        with cache.waiting.get()("Reading the file"):
            try:
                draft = _answered(wanted)
                return Effect(changes, {"files": Files(_upload(draft), draft)})
            except ValueError as refusal:
                undecoded = wanted if isinstance(refusal, UnicodeError) else None
                return Effect(
                    keep={"files": Files(before.accepted, draft, str(refusal), undecoded)}
                )
            finally:
                pa.default_memory_pool().release_unused()  # or Arrow keeps twice the file's size

    return attempt


def _answered(wanted: Draft) -> Draft:
    """The draft once it has been read, with its target guessed unless the visitor chose it."""
    reading = wanted.reading or read_table(wanted.content, **wanted.options)
    frame = reading.frame
    chosen = None if wanted.target_is_guess or wanted.target not in frame else wanted.target
    target, leave_out = chosen or guess_target(frame), wanted.leave_out
    if leave_out is not None:
        leave_out = tuple(name for name in leave_out if name in frame and name != target)
    task = wanted.task if target == wanted.target else None
    answers = replace(wanted, target=target, target_is_guess=not chosen, task=task)
    return replace(answers, leave_out=leave_out, reading=reading)


def _upload(draft: Draft) -> Upload:
    assert draft.reading is not None
    assert draft.target is not None
    frame, target = draft.reading.frame, draft.target
    table = choose(frame, target, draft.task, draft.leave_out, draft.reading.rows)
    code = (
        call("explorer.read_table", repr(draft.name), **draft.options) + ".frame",
        repr(target),
        f"task={'regression' if table.is_regression else 'classification'!r}",
        f"leave_out={[name for name in frame if name != target and name not in table.X]}",
    )
    return Upload(draft.name, table, code)
