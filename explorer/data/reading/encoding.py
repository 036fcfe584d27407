"""From a file's bytes to UTF-8 text with one kind of line end."""

import codecs
import re

from charset_normalizer import from_bytes

from explorer import formats
from explorer.data.reading.notes import Notes, quote

WESTERN = "cp1252"
ENCODINGS = ["utf_8", "utf_16", WESTERN]
UNREADABLE = "\ufffd"

_OTHER_FORMATS = {
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*",
    "a PDF": rb"%PDF-",
    "an old .xls or a password-protected workbook": rb"\xd0\xcf\x11\xe0",
    "a compressed archive": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
    "a web page or XML": rb"(?i)\s*<(?:!doctype|html|\?xml|svg|table)\b",
    "JSON": rb'\s*(?:\[\s*)?\{\s*"|\s*\[\s*\[',
}
_CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x19]|\x00[^\x00]")
_LETTERS = r"[^\x00-@\[-`{-\x7f]{0,20}"  # and whatever is beyond ASCII


def decode(content: bytes, encoding: str | None, notes: Notes) -> bytes:
    """The text as UTF-8, with \\n for every line end. What is no text raises a UnicodeError."""
    for kind, signature in _OTHER_FORMATS.items():
        if re.match(signature, content, re.DOTALL):
            raise ValueError(f"The file is {kind}, so save its table as CSV or plain XLSX.")
    text, codec = _to_text(content, encoding)
    if encoding or not codec.startswith("utf"):
        notes.decided["encoding"] = codec
        _note_encoding(text, codec, notes)
    utf8 = text.encode(errors="replace").rstrip(b" \r\n")
    if len(_CONTROL_BYTES.findall(utf8, 0, 1000)) > 10:
        raise UnicodeError(
            f"The file is not text in {_title(codec)}, so choose its encoding or save it as CSV."
        )
    return utf8.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in utf8 else utf8


def _to_text(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and Python's own name for the encoding that it was read in."""
    if encoding is None:
        # The library marks down text that is unlike prose, as tables full of € or − are, and then
        # refuses or garbles it. Shown one byte to judge by, it goes by what decodes.
        found = from_bytes(content, steps=1, chunk_size=1, threshold=100, cp_isolation=ENCODINGS)
        if (match := found.best()) is not None:
            return str(match), codecs.lookup(match.encoding).name
    name = encoding or WESTERN
    try:
        return content.decode(name, "replace").removeprefix("\ufeff"), codecs.lookup(name).name
    except (LookupError, UnicodeError) as error:
        raise ValueError(
            f"There is no text encoding {quote(name)}, so name one such as utf-8 or cp1251."
        ) from error


def _note_encoding(text: str, codec: str, notes: Notes) -> None:
    """Quote a word as it was read, since only a reader of the language can tell if it is right."""
    if not codec.startswith("utf") and (foreign := re.search(r"[^\x00-\x7f]", text)):
        notes.add(
            f"The file is not Unicode, and is read as {_title(codec)}. "
            f"If {_word_at(text, foreign.start())} looks wrong, choose another encoding."
        )
    if (place := text.find(UNREADABLE)) >= 0:
        lost = formats.count(text.count(UNREADABLE), "character is", "characters are")
        notes.add(f"{lost} unreadable in {_title(codec)}, as in {_word_at(text, place)}.")


def _word_at(text: str, place: int) -> str:
    """The word around this place, in quotes."""
    before = re.findall(f"{_LETTERS}\\Z", text[max(place - 20, 0) : place])[0]
    return quote(before + re.findall(_LETTERS, text[place : place + 20])[0])


def _title(codec: str) -> str:
    return codec.upper().replace("CP125", "Windows-125")
