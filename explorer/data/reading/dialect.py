"""What separates a text file's cells, and what quotes them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cell_kinds import is_value
from explorer.data.reading.grid import PADDING, SAMPLE_ROWS, Row, reach, usual_width
from explorer.data.reading.notes import Notes
from explorer.data.reading.options import BLANKS, TABS, Options

SAMPLE_BYTES = 2**20
SEPARATORS = "\t;|,"
"""A tie goes to the first: a comma on every line may be a decimal mark, but a tab is not."""

_RUNS = {
    BLANKS: (r"[ \t]+", "Any run of spaces or tabs separates two cells."),
    TABS: (r"\t+", "Some tabs are doubled, so any run of tabs separates two cells."),
}
_BACKSLASH_QUOTE = r'(?m)(?:^|[\t ,;|])"[^"\n]*\\"[\pL\pN]'  # a letter cannot follow a cell's end
_DECIMAL_COMMAS = re.compile(rb"(?:\s++|[^\s,]++(?!,)|-?\d++,\d++(?!\S))++")
_SEVERAL_NUMBERS = re.compile(r"(?!-?\d{1,3}(?: \d{3})+(?:[.,]\d+)?$)-?[\d.,]+(?: +-?[\d.,]+)+")


@dataclass(frozen=True)
class Dialect:
    separator: str  # one character
    quote: str = '"'  # "" if quotes are ordinary text

    def split(self, text: str) -> Iterator[Row]:
        reader = csv.reader(
            io.StringIO(text),
            delimiter=self.separator,
            quotechar=self.quote or None,
            skipinitialspace=True,
        )
        # A wrong separator can make one cell of a whole long line, which `csv` refuses.
        with suppress(csv.Error):
            for row in reader:
                yield [cell.strip(PADDING) for cell in row]

    def sample(self, text: bytes) -> dict[int, Row]:
        """The first rows that hold anything, by row number."""
        head = text[:SAMPLE_BYTES].decode(errors="ignore")  # the cut may fall inside a character
        rows = ((number, row) for number, row in enumerate(self.split(head), 1) if any(row))
        return dict(islice(rows, SAMPLE_ROWS))

    @property
    def row_pattern(self) -> bytes:
        """The pattern of one row. A quote inside a cell is an inch mark or an apostrophe."""
        if not (q := self.quote):
            return rb"[^\n]*"
        return rf"(?:[^{q}\n]+|(?<!{self._inside})(?:{q}[^{q}]*{q})+|{q})*".encode()

    @property
    def _inside(self) -> str:
        """The pattern of a character that ends no cell."""
        return rf"[^\n{re.escape(self.separator)}]"

    def first_loose_quote(self, text: bytes, over_lines: bool = True) -> int | None:
        """Where a quote opens a cell and is not closed, or else not closed on the same line."""
        if not (q := self.quote) or q.encode() not in text:
            return None
        edge = rf"\n\x{ord(self.separator):02x}"
        cell = rf"(?:(?:{q}[^{q}\n]*{q})+|[^{q}{edge}]*)"
        if _contains(text, rf"\A{cell}(?:[{edge}]{cell})*\z"):  # the usual case, and much faster
            return None
        inch_mark = rf"(?<={self._inside}){q}"
        quoted = rf"[^{q}]" if over_lines else rf"[^{q}\n]"
        quoted_cell = rf"(?:{q}{quoted}*+{q})++ *+(?!{self._inside})"
        quoted_word = rf"{q}[^{q}\n]*+{q}(?!{q})"
        valid = re.match(rf"(?:[^{q}]++|{inch_mark}|{quoted_cell}|{quoted_word})*+".encode(), text)
        return valid.end() if valid and valid.end() < len(text) else None


def find_dialect(text: bytes, options: Options, notes: Notes) -> tuple[bytes, Dialect]:
    """The dialect, and the text with single separators and no space before an opening quote."""
    if options.quote != "" and _contains(text[:SAMPLE_BYTES], _BACKSLASH_QUOTE):
        notes.add('A backslash escapes the quotes inside cells, so \\" is read as ".')
        notes.decided["quote"] = '"'
        text = text.replace(rb"\"", b'""')
    separator = options.separator or _find_separator(text)
    if options.separator or separator in _RUNS:
        notes.decided["separator"] = separator
    if separator in _RUNS:
        notes.add(_RUNS[separator][1])
        text = _with_single_separators(text, separator)
    dialect = _likely_dialect(text, separator[0])
    if options.quote is not None:
        dialect = replace(dialect, quote=options.quote)
    elif dialect.quote == "'":
        notes.add("Single quotes enclose cells, and are not part of them.")
    text = _without_spaces_before_quotes(text, dialect)
    if (place := dialect.first_loose_quote(text, over_lines=False)) is not None:
        dialect = _resolve_loose_quote(text, place, dialect, options.quote is None, notes)
    if options.quote is not None or dialect.quote != '"':
        notes.decided["quote"] = dialect.quote
    return text, dialect


def _find_separator(text: bytes) -> str:
    """The one that a `sep=` line names, or else the one that cuts most rows to the same width."""
    if declared := re.match(rb'(?i)"?sep=([\t -/:-@|~^])"?\W*?\n', text):
        return declared[1].decode()
    head = text[:SAMPLE_BYTES]
    shares = {separator: _regular_share(head, separator) for separator in SEPARATORS}
    best = max(shares, key=shares.__getitem__)
    decimal_commas = best == "," and _DECIMAL_COMMAS.fullmatch(head[: 2**12].rpartition(b" ")[0])
    if (shares[best] < 0.5 or decimal_commas) and _regular_share(head, BLANKS) > 0.7:
        return BLANKS
    if best == "\t" and shares[best]:
        # A tab may be only one of the blanks that line the columns up.
        rows = Dialect("\t").sample(head).values()
        crowded = any(_SEVERAL_NUMBERS.fullmatch(cell) for row in rows for cell in row)
        if crowded and _regular_share(head, BLANKS) >= shares[best]:
            return BLANKS
        if shares[best] < 1 and _commonest_share(map(reach, rows)) <= shares[best]:
            shares |= {runs: _regular_share(head, runs) for runs in (TABS, BLANKS)}
            return max(("\t", TABS, BLANKS), key=shares.__getitem__)
    return best if shares[best] else ","


def _regular_share(head: bytes, separator: str) -> float:
    if separator in _RUNS:
        head = _with_single_separators(head, separator)
    elif separator.encode() not in head:
        return 0
    return _commonest_share(map(len, _likely_dialect(head, separator[0]).sample(head).values()))


def _commonest_share(widths: Iterable[int]) -> float:
    """The share of rows that have the commonest width above one cell."""
    counts = Counter(widths)
    most = max((count for width, count in counts.items() if width > 1), default=0)
    return most / counts.total() if most else 0


def _with_single_separators(text: bytes, separator: str) -> bytes:
    run = _RUNS[separator][0]
    return _replaced(_replaced(text, rf"(?m)^{run}|{run}$", ""), run, separator[0])


def _likely_dialect(text: bytes, separator: str) -> Dialect:
    """The dialect, with single quotes if only they enclose whole cells and all are closed."""
    single, edge = Dialect(separator, "'"), re.escape(separator)

    def encloses(q: str, lines: bytes) -> bool:
        cell = rf"(?m)(?:^|{edge}) *{q}[^{q}\n]*{q} *(?:{edge}|$)"
        return q.encode() in lines and bool(re.search(cell.encode(), lines))

    closed = (
        encloses("'", text[: 2**14]) and single.first_loose_quote(text, over_lines=False) is None
    )
    return single if closed and not encloses('"', text) else Dialect(separator)


def _without_spaces_before_quotes(text: bytes, dialect: Dialect) -> bytes:
    """The text with no space before an opening quote, which Arrow would take literally."""
    start, q = rf"(^|[\n\x{ord(dialect.separator):02x}])", dialect.quote
    if not q or q.encode() not in text or not _contains(text, f"{start} +{q}"):
        return text
    return _replaced(text, rf"{start} *((?:{q}[^{q}]*{q})+)", r"\1\2")


def _resolve_loose_quote(
    text: bytes, place: int, dialect: Dialect, guessing: bool, notes: Notes
) -> Dialect:
    """The dialect to use for a quote left open on its line: the same, or one without quotes."""
    literal, unclosed = replace(dialect, quote=""), dialect.first_loose_quote(text)
    start, line = text.rfind(b"\n", 0, place) + 1, _line_of(place, text)
    lines = list(literal.sample(text[start : start + SAMPLE_BYTES]).values())
    are_rows, tabs = _are_rows(lines, dialect, text), dialect.separator == "\t"
    if guessing and are_rows and tabs:  # such files are often written with no quoting at all
        notes.add(
            f"Line {line} opens a quote that would swallow the rows below it, "
            "so quotes are read as ordinary text."
        )
        return literal
    if guessing and (are_rows or tabs):
        notes.add(f"Line {line} opens a quote, so the next line is read as part of that cell.")
        notes.decided["quote"] = dialect.quote
    if unclosed is not None:
        raise ValueError(
            f"Line {_line_of(unclosed, text)} opens a quote that is never closed, "
            "so close or remove it."
        )
    return dialect


def _are_rows(lines: list[Row], dialect: Dialect, text: bytes) -> bool:
    """Whether the lines have the table's width, and the first two have a value in one place."""
    width = usual_width([*replace(dialect, quote="").sample(text).values(), *lines])
    if width < 2 or any(len(line) < width for line in lines[:2]):
        return False
    values = [[is_value(cell.strip(dialect.quote)) for cell in line] for line in lines[:2]]
    both = any(map(all, zip(*values, strict=False))) or not any(map(any, values))
    return both and _commonest_share(map(len, lines)) > 0.9


def _line_of(place: int, text: bytes) -> int:
    return text.count(b"\n", 0, place) + 1


def _contains(text: bytes, pattern: str) -> bool:
    return bool(pc.match_substring_regex(pa.array([text], pa.large_binary()), pattern).true_count)


def _replaced(text: bytes, pattern: str, replacement: str) -> bytes:
    whole = pa.array([text], pa.large_binary())
    return pc.replace_substring_regex(whole, pattern, replacement)[0].as_py()
