"""What the reader decided, in sentences that stay few and short however wide the table is."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from explorer import formats
from explorer.data.reading.grid import Grid, Row

Clashes = tuple[tuple[str, ...], ...]  # groups of spellings

MOST_OF_A_KIND = 4
LONGEST_QUOTE = 40


class Notes:
    """The record of one reading: its sentences, and the guesses that an option may overrule."""

    def __init__(self, skip_rows: Collection[int] | None) -> None:
        self.decided: dict[str, Any] = {}  # by option, for those whose question arose
        self.doubtful_cells: set[str] = set()  # texts that may or may not stand for a gap
        self.missing: set[str] = set()  # the texts that were read as gaps
        self.doubtful_rows: dict[int, str] = {}  # the text of rows that may not be data, by number
        self.skipped: set[int] = set()  # the rows that were left out
        self.chosen_rows = frozenset(skip_rows or ())  # the rows that the caller leaves out
        self.ambiguous: dict[str, list[str]] = defaultdict(list)  # names of columns, by type
        self.case_clashes: dict[str, Clashes] = {}
        self._guesses_rows = skip_rows is None
        self._general: list[str] = []
        self._by_kind: dict[str, list[tuple[str, str]]] = defaultdict(list)

    def add(self, sentence: str) -> None:
        self._general.append(sentence)

    def about(self, column: str, kind: str, clause: str) -> None:
        """`clause` follows "In this column, …", and `kind` follows "Other columns also have …"."""
        self._by_kind[kind].append((column, clause))

    def doubt_rows(self, rows: Mapping[int, Row]) -> None:
        """Offer these rows as ones that the caller may want to leave out."""
        self.doubtful_rows |= {number: ", ".join(filter(None, row)) for number, row in rows.items()}

    def leaves_out(self, rows: Mapping[int, Row], reason: str) -> bool:
        """Whether to leave out these rows, which look like `reason`. If so, a note names them."""
        self.doubt_rows(rows)
        if rows and self._guesses_rows:
            self._note_skipped(list(rows), reason)
        return bool(rows) and self._guesses_rows

    def without_chosen_rows(self, grid: Grid) -> Grid:
        """The grid less the rows that the caller named in `skip_rows`."""
        if not self.chosen_rows:
            return grid
        named = np.isin(grid.rows, list(self.chosen_rows))
        self.doubt_rows(grid.keeping(named).by_number())
        if found := sorted(self.chosen_rows.intersection(self.doubtful_rows)):
            self._note_skipped(found, "you asked")
        if named.all():
            raise ValueError("Every row is left out, so leave out fewer.")
        return grid.keeping(~named)

    def _note_skipped(self, numbers: list[int], reason: str) -> None:
        self.skipped.update(numbers)
        listed, text = formats.listing(list(map(str, numbers))), self.doubtful_rows[numbers[0]]
        if len(numbers) == 1:
            self.add(f"Row {listed} ({quote(text)}) is left out as {reason}.")
        else:
            self.add(f"Rows {listed}, starting with {quote(text)}, are left out as {reason}.")

    def sentences(self) -> tuple[str, ...]:
        sentences = list(self._general)
        for kind, entries in self._by_kind.items():
            shown = len(entries) if len(entries) <= MOST_OF_A_KIND else MOST_OF_A_KIND - 1
            sentences += [f"In {quote(column)}, {clause}." for column, clause in entries[:shown]]
            if rest := [column for column, _ in entries[shown:]]:
                sentences.append(f"Columns {quote_all(rest)} also have {kind}.")
        return tuple(sentences)


def quote(text: str) -> str:
    line = " ".join(text.split())
    return f"“{line}”" if len(line) <= LONGEST_QUOTE else f"“{line[: LONGEST_QUOTE - 1]}…”"


def quote_all(texts: Iterable[str]) -> str:
    return formats.listing([quote(text) for text in texts])
