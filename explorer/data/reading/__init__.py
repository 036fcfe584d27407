"""From a file as someone saved it to a typed table, with a note for each decision on the way.

`table` runs the stages: bytes → a `grid` of text (`delimited`, `workbook` or `declarations`)
→ names and rows of data (`layout`) → typed `columns`.

Nothing is dropped or blanked without a note, and one of the `options` overrules each guess.
"""

from explorer.data.reading.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
)
from explorer.data.reading.options import ColumnType
from explorer.data.reading.table import Reading, read_table

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "ColumnType",
    "Reading",
    "read_table",
]
