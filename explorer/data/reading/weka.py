"""Weka's ARFF, as a grid whose first row holds the names."""

import re

import arff  # type: ignore[import-untyped]
import numpy as np
import pyarrow as pa

from explorer.data.reading import limits
from explorer.data.reading.declarations import Declared
from explorer.data.reading.grid import Grid, trimmed

_NAME = r"""(?:'[^'\n]*'|"[^"\n]*"|[^\s,'"{}]+)"""
_ATTRIBUTE = re.compile(rf"(?i)\s*@attribute\s+({_NAME})\s*(.*?)\s*")
_LEVELS = re.compile(rf"\{{\s*{_NAME}(?:\s*,\s*{_NAME})*\s*\}}")


def is_arff(text: bytes) -> bool:
    return bool(re.match(rb"(?i)(?:\s|%[^\n]*+)*+@relation\s", text))


def read_arff(text: bytes) -> tuple[Grid, Declared]:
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
    nominal = (i for i, found in enumerate(attributes.values()) if found[2].startswith("{"))
    grid = Grid(columns, np.array([numbers[0] - 1, *numbers]), ",")
    return grid.without_empty_rows(), Declared(categories=tuple(nominal))
