"""Files that declare their columns: Weka's ARFF, and Orange's three header rows."""

import re

import arff  # type: ignore[import-untyped]
import numpy as np
import pyarrow as pa

from explorer.data.reading import limits
from explorer.data.reading.grid import Declaration, Grid, Row, trimmed

ARFF_START = re.compile(rb"(?i)(?:\s|%[^\n]*+)*+@relation\s")
_NAME = r"""(?:'[^'\n]*'|"[^"\n]*"|[^\s,'"{}]+)"""
_ATTRIBUTE = re.compile(rf"(?i)\s*@attribute\s+({_NAME})\s*(.*?)\s*")
_LEVELS = re.compile(rf"\{{\s*{_NAME}(?:\s*,\s*{_NAME})*\s*\}}")

_ORANGE_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|text|time|basket")
_ORANGE_CATEGORY = re.compile(r"[ds]|discrete|string|text|.* .*")  # the last is a list of levels
_ORANGE_FLAGS = re.compile(r"(?:(?:[cimw]|class|ignore|meta|weight|\S+=\S+)(?: +|$))*")


def read_arff(text: bytes) -> Grid:
    """A grid whose first row holds the attributes' names."""
    lines = text.decode().split("\n")
    used = [n for n, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "%")]
    numbers = [n for n in used if not lines[n - 1].lstrip().startswith("@")]
    attributes = {n: found for n in used if (found := _ATTRIBUTE.fullmatch(lines[n - 1]))}
    limits.check_shape(len(numbers), len(attributes))
    lines[used[0] - 1] = "@relation table"
    # The library has no dates and cuts an `integer` short, so it reads all but levels as text.
    for number, found in attributes.items():
        kind = found[2] if _LEVELS.fullmatch(found[2]) else "string"
        lines[number - 1] = f"@attribute {found[1]} {kind}"
    try:
        table = arff.load(lines)
    except (arff.ArffException, ValueError) as error:
        line = f"Line {error.line}" if isinstance(error, arff.ArffException) else "A line"
        raise ValueError(
            f"{line} does not fit the ARFF file's attributes, so correct or remove it."
        ) from error
    if not table["data"] or len(table["data"]) != len(numbers):
        raise ValueError("The ARFF file has no plain rows of data, so add some below @data.")
    names = [name for name, _ in table["attributes"]]
    columns = [trimmed(pa.array(cells)) for cells in zip(names, *table["data"], strict=True)]
    declared = [Declaration(found[2].startswith("{")) for found in attributes.values()]
    grid = Grid(columns, np.array([numbers[0] - 1, *numbers]), ",", declarations=declared)
    return grid.without_empty_rows()


def read_orange_rows(types: Row, flags: Row) -> list[Declaration]:
    """What the two rows below the names declare, or nothing if they are not Orange's."""
    listed = any(flags) and all(_ORANGE_TYPE.fullmatch(cell) or " " in cell for cell in types)
    typed = listed or all(cell and _ORANGE_TYPE.fullmatch(cell) for cell in types)
    # Data can be single letters too, so a blank or a whole word must show what the rows are.
    only_letters = all(len(cell) == 1 for cell in flags)
    if only_letters or not typed or not all(map(_ORANGE_FLAGS.fullmatch, flags)):
        return []
    declarations = []
    for kind, cell in zip(types, flags, strict=True):
        initials = {word[0] for word in cell.split() if "=" not in word}
        role = "targets" if "c" in initials else "ignored" if initials else ""
        declarations.append(Declaration(bool(_ORANGE_CATEGORY.fullmatch(kind)), role))
    return declarations
