"""What people and programs write where a value is missing."""

from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.grid import Cells, blanked

_SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")

SHARED_MARKERS = frozenset(
    ("NA", "na", "N/A", "n/a", "n.a.", "?", "null", "NULL", "Null", "NaN", "nan", "<NA>", r"\N")
).union(_SPREADSHEET_ERRORS)
"""Missing among labels too, once the file has used them among numbers or dates."""

_WORDS = ("none", "missing", "unknown")
MARKERS = SHARED_MARKERS.union(
    ("NaT", "-", "--", "---", "–", "—", ".", "..", "...", "…"),
    *((word, word.title(), word.upper()) for word in _WORDS),
)
"""Missing among numbers and dates."""

_MARKERS = pa.array(sorted(MARKERS))


def without_markers(cells: Cells, chosen: Collection[str] | None) -> tuple[Cells, list[str]]:
    """The cells with each marker made blank, and the markers that were found."""
    marked = pc.is_in(cells, _MARKERS if chosen is None else pa.array(list(chosen), pa.string()))
    if not marked.true_count:
        return cells, []
    return blanked(cells, marked), cells.filter(marked).unique().to_pylist()
