"""From bytes to text with one kind of line end, and what separates its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from charset_normalizer import from_bytes

from explorer.data.reading.grid import PADDING, Row

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SAMPLE_BYTES = 2**20
SAMPLE_ROWS = 100
SEPARATORS = "\t;|,"
"""A tie goes to the first: a comma on every line may be a decimal mark, but a tab is not."""

_OTHER_FORMATS = {
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*",
    "a PDF": rb"%PDF-",
    "an old .xls or a password-protected workbook": rb"\xd0\xcf\x11\xe0",
    "a compressed archive": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
    "a web page or XML": rb"(?i)\s*<(?:!doctype|html|\?xml|svg|table)\b",
    "JSON": rb'\s*(?:\[\s*)?\{\s*"|\s*\[\s*\[',
}
_CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x19]")


def decode(content: bytes) -> bytes:
    """The text as UTF-8, with \\n for every line end."""
    for kind, signature in _OTHER_FORMATS.items():
        if re.match(signature, content, re.DOTALL):
            raise ValueError(f"The file is {kind}, so save its table as CSV or plain XLSX.")
    # The library marks down text that is unlike prose, as tables full of € or − are, and then
    # refuses or garbles it. Shown one byte to judge by, it goes by what decodes.
    match = from_bytes(content, steps=1, chunk_size=1, threshold=100, cp_isolation=ENCODINGS).best()
    text = b"" if match is None else str(match).encode()
    if match is None or len(_CONTROL_BYTES.findall(text, 0, 1000)) > 10:
        raise ValueError(
            "The file is not text in UTF-8, UTF-16 or Windows-1252, so save it as CSV in UTF-8."
        )
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def find_separator(text: bytes) -> str:
    """The one that a `sep=` line names, or else the one that cuts most rows to the same width."""
    if declared := re.match(rb'(?i)"?sep=([\t -/:-@|~^])"?\W*?\n', text):
        return declared[1].decode()
    shares = {separator: _regular_share(text, separator) for separator in SEPARATORS}
    best = max(shares, key=shares.__getitem__)
    if shares[best] < 0.5 and _regular_share(text, " ") > 0.9:
        return " "
    return best if shares[best] else ","


def sample(text: bytes, separator: str) -> dict[int, Row]:
    """The first rows that hold anything, by row number."""
    head = text[:SAMPLE_BYTES].decode(errors="ignore")  # the cut may fall inside a character
    rows = ((number, row) for number, row in enumerate(split(head, separator), 1) if any(row))
    return dict(islice(rows, SAMPLE_ROWS))


def split(text: str, separator: str) -> Iterator[Row]:
    # A wrong separator can make one cell of a whole long line, which `csv` refuses.
    with suppress(csv.Error):
        for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
            yield [cell.strip(PADDING) for cell in row]


def usual_width(rows: list[Row]) -> int:
    """The commonest number of cells. A tie goes to the later rows, since titles come first."""
    return Counter(map(len, reversed(rows))).most_common(1)[0][0]


def _regular_share(text: bytes, separator: str) -> float:
    widths = [len(row) for row in sample(text, separator).values()]
    counts = Counter(width for width in widths if width > 1)
    return max(counts.values()) / len(widths) if counts else 0
