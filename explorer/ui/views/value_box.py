"""The box in which a value of a number or a date is typed."""

from collections.abc import Callable

from explorer.studies.typed import kind_of, typed_value
from explorer.trees.schema import Feature
from explorer.ui import widgets


def show(label: str, feature: Feature, text: str, changed: Callable[[float], None]) -> None:
    """A `ValueError` from `changed` is told to the visitor, so it must not quote their data."""
    widgets.text_box(
        label,
        text,
        lambda new: changed(typed_value(feature, new)),
        placeholder=kind_of(feature),
        width=170,
        **widgets.UNLABELLED,
    )
