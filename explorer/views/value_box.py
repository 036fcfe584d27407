"""The box in which a value of a number, a date or a time is typed."""

from collections.abc import Callable

from explorer.fitted.typed import kind_of, typed_value
from explorer.trees.schema import Feature
from explorer.views.actions import Effect, Outcome
from explorer.views.blocks import Control, Look


def value_box(label: str, feature: Feature, text: str, act: Callable[[float], Outcome]) -> Control:
    """Emptying it does nothing. A `ValueError` from `act` becomes an effect's message."""

    def typed(new: str) -> Outcome:
        try:
            return act(typed_value(feature, new)) if new.strip() else None
        except ValueError as refusal:
            return Effect(message=str(refusal))

    look = Look(placeholder=kind_of(feature), width=170, unlabelled=True)
    return Control("text", label, label, text, typed, look=look)
