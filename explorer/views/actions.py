"""What a click or a control does. It changes nothing itself: it returns what should change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from explorer.views.link import Changes, Link


class State(NamedTuple):
    """All that a visitor's acts have made."""

    link: Link
    kept: Mapping[str, Any]  # what a link cannot hold: an upload, a score, things to undo


@dataclass(frozen=True)
class Effect:
    changes: Changes = field(default_factory=dict)
    keep: Mapping[str, object] = field(default_factory=dict)  # never to be changed afterwards
    message: str = ""  # shown for a moment, as Markdown, so it must not quote the visitor's data


Outcome: TypeAlias = "Changes | Effect | Callable[[State], Outcome] | None"
"""Mostly just changes to the link.

An act that builds on the last one, such as adding a point, returns a function of the newest state.
The view on screen may be older than that, while an answer is on its way.
"""
Action: TypeAlias = Callable[[Any], Outcome]


def effect_of(outcome: Outcome, state: State) -> Effect:
    while callable(outcome):
        outcome = outcome(state)
    return outcome if isinstance(outcome, Effect) else Effect(outcome or {})
