"""Which of a transport's steps a file holds."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from explorer.hosts import player
from explorer.views.actions import State, effect_of
from explorer.views.blocks import Transport
from explorer.views.link import Link

Drawn = TypeVar("Drawn")
MOST_STEPS = 201
MOST_SECONDS = 60.0  # after which no further step is begun


def gather(link: Link, transport: Transport, draw: Callable[[Link], Drawn]) -> dict[int, Drawn]:
    """What `draw` makes of each step's link, by step in order, as far as the two limits allow.

    The transport's own step has `link` itself, and so keeps what a step would reset.
    """
    deadline = time.monotonic() + MOST_SECONDS
    held = {transport.step: draw(link)}
    for step in _nearest_first(transport)[1:MOST_STEPS]:
        if time.monotonic() >= deadline:
            break
        effect = effect_of(transport.act(step), State(link, {}))
        held[step] = draw(link.changed(effect.changes))
    return dict(sorted(held.items()))


def transport_over(transport: Transport, held: Sequence[int]) -> dict[str, Any]:
    """What transport.js takes to move among the steps that are held, by their places in `held`."""
    places = replace(transport, step=held.index(transport.step), last=len(held) - 1, stride=1)
    among_all = {"numbers": held, "total": f"{transport.last:,}"}
    return player.transport(places)["transport"] | among_all


def limit(transport: Transport, held: Sequence[int]) -> str:
    """A sentence on the steps that were left out, or nothing if all are held."""
    if held[0] == 0 and held[-1] == transport.last:
        return ""
    if len(held) == MOST_STEPS:
        why = f"A file takes at most {MOST_STEPS}."
    else:
        why = f"The others were not ready within {MOST_SECONDS:g} seconds."
    return f"This file holds steps {held[0]:,} to {held[-1]:,} of {transport.last:,}. {why}"


def _nearest_first(transport: Transport) -> list[int]:
    """The own step, then those within reach of it on the scrubber, from the nearest outwards."""
    own, stride = transport.step, transport.stride
    reach = MOST_STEPS * stride
    first, last = max(own - own % stride - reach, 0), min(own + reach, transport.last)
    steps = {own, *range(first, last, stride), last}
    return sorted(steps, key=lambda step: (abs(step - own), -step))
