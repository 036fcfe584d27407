"""How large a file may be."""

MEGABYTE = 2**20
MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000

MARGIN = 50
"""Rows allowed for titles, names and footers while a table's size is still an estimate."""


def check_shape(rows: int, columns: int, subject: str = "The table") -> None:
    for size, limit, unit, remedy in (
        (columns, MAX_COLUMNS, "columns", "columns"),
        (rows, MAX_ROWS, "rows", "rows"),
        (rows * columns, MAX_CELLS, "cells", "rows or columns"),
    ):
        if size > limit:
            raise ValueError(
                f"{subject} has more than the limit of {limit:,} {unit}, so remove some {remedy}."
            )
