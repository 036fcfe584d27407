"""A visitor's acts. Streamlit's callbacks only note them, and the next run carries them out.

So a slow one, such as reading a file, can show progress, and is not lost if that run is cut short.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from explorer.hosts.streamlit import address, tab
from explorer.views.actions import Action, Outcome, State, effect_of
from explorer.views.link import Link


def note(action: Action, value: Any) -> None:
    _queue().append(partial(action, value))


def carry_out(link: Link) -> Link:
    """The link after every act that has been noted."""
    queue = _queue()
    while queue:
        act = queue[0]
        try:
            effect = effect_of(act(), State(link, tab.things()))
        except Exception:
            queue.clear()
            raise
        link = link.changed(effect.changes)
        tab.keep(effect.keep)  # which also ends a run that a newer one has replaced
        queue.remove(act)
        address.write(dict(link.values))
        if effect.message:
            st.toast(effect.message)
    return link


def _queue() -> deque[Callable[[], Outcome]]:
    return st.session_state.setdefault("acts.queue", deque())
