"""What the reader decided, in sentences that stay few and short however wide the table is."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from explorer import formats

MOST_OF_A_KIND = 4
LONGEST_QUOTE = 40


class Notes:
    def __init__(self) -> None:
        self.decided: dict[str, Any] = {}  # by option, for those whose question arose
        self.doubtful_cells: set[str] = set()  # texts that may or may not stand for a gap
        self.missing: set[str] = set()  # those of them that were read so
        self._general: list[str] = []
        self._by_kind: dict[str, list[tuple[str, str]]] = defaultdict(list)

    def add(self, sentence: str) -> None:
        self._general.append(sentence)

    def about(self, column: str, kind: str, clause: str) -> None:
        """`clause` follows "In this column, …", and `kind` follows "Other columns also have …"."""
        self._by_kind[kind].append((column, clause))

    def gaps(self, texts: Iterable[str]) -> None:
        """Record that these texts were read as missing."""
        self.missing.update(texts)
        self.doubtful_cells.update(self.missing)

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
