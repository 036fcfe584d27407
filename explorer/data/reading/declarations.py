"""What a file says about its own columns, as Weka's and Orange's do."""

import re
from typing import NamedTuple

from explorer.data.reading.grid import Row

_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|text|time|basket")
_CATEGORY = re.compile(r"[ds]|discrete|string|text|.* .*")  # the last is a list of levels
_ROLES = re.compile(r"(?:(?:[cimw]|class|ignore|meta|weight|\S+=\S+)(?: +|$))*")


class Declared(NamedTuple):
    """Columns by their places."""

    categories: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    ignored: tuple[int, ...] = ()


def orange_rows(types: Row, roles: Row) -> Declared | None:
    """What the two rows below the names declare, if they are Orange's types and roles."""
    flags = [set(cell.split()) for cell in roles]
    # Data can be single letters too, so a blank or a whole word must show what the rows are.
    telling = any(len(cell) != 1 for cell in roles)
    listed = any(flags) and all(_TYPE.fullmatch(cell) or " " in cell for cell in types)
    typed = listed or all(cell and _TYPE.fullmatch(cell) for cell in types)
    if not (telling and typed and all(map(_ROLES.fullmatch, roles))):
        return None

    def having(*wanted: str) -> tuple[int, ...]:
        return tuple(i for i, found in enumerate(flags) if found.intersection(wanted))

    return Declared(
        tuple(i for i, cell in enumerate(types) if _CATEGORY.fullmatch(cell)),
        having("c", "class"),
        having("i", "ignore", "m", "meta", "w", "weight"),
    )
