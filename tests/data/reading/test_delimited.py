import csv
import io
import unicodedata
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import read_table

CLEAN = "city,price,sold\nMálaga,1234.5,3\nZürich,-0.25,12\nNew York,17,7\n"
TABLE = pd.DataFrame(
    {"city": ["Málaga", "Zürich", "New York"], "price": [1234.5, -0.25, 17], "sold": [3, 12, 7]}
)
SEMICOLONS = CLEAN.replace(",", ";")
SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "a sep line": "sep=;\n" + SEMICOLONS,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("3\n", "3\n\n  \n,,\n") + ",,\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "a trailing separator on one row": CLEAN.replace("12\n", "12,\n"),
    "a trailing separator on the header": CLEAN.replace("sold", "sold,"),
    "trailing separators below the header": CLEAN.replace("\n", ",\n").replace("sold,", "sold"),
    "stray spaces": CLEAN.replace(",", " , ").replace("New York", "New\u00a0 York"),
    "quotes after spaces": CLEAN.replace(",1234.5", ', "1,234.5"'),
    "separate accents": unicodedata.normalize("NFD", CLEAN),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_file_saved_another_way_gives_the_same_table_and_no_notes(text):
    reading = read_table(text.encode())
    pd.testing.assert_frame_equal(reading.frame, TABLE)
    assert (reading.notes, reading.sheets, reading.sheet, reading.header) == ((), (), None, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_does_not_change_the_table(encoding):
    pd.testing.assert_frame_equal(read_table(CLEAN.encode(encoding)).frame, TABLE)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_symbols_do_not_hide_the_encoding(encoding):
    frame = read_table("°C;b\n±;€\n".encode(encoding)).frame
    assert frame.to_dict("list") == {"°C": ["±"], "b": ["€"]}


def test_a_windows_file_is_read_from_its_path():
    frame = read_table(Path(__file__).parents[2] / "cases" / "windows_1252.csv").frame
    assert frame.columns[0] == "temp °C"
    assert {"Málaga", "Zürich"} <= set(frame.to_numpy().ravel())


def test_columns_lined_up_with_spaces_are_split():
    frame = read_table(b'mpg   name\n18.5  "ford torino"\n  9   fiat\n').frame
    assert frame.to_dict("list") == {"mpg": [18.5, 9], "name": ["ford torino", "fiat"]}


def test_one_column_of_words_is_not_split_at_its_spaces():
    assert read_table(b"city\nNew York\nSan Jose\n").frame.shape == (2, 1)


def test_an_inch_mark_opens_no_quote():
    assert read_table(b'pipe,n\n3" wide,1\n4" wide,2\n').frame["pipe"][1] == '4" wide'


label = (
    st.text('xy,;|"\n\t é', max_size=6)
    .map(lambda text: f"a{text}z")
    .filter(lambda t: "  " not in t)
)


@given(st.lists(label, min_size=1, max_size=8), st.sampled_from(",;\t|"))
def test_what_the_csv_module_writes_is_read_back(labels, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("n", "label"), *enumerate(labels)])
    frame = read_table(file.getvalue().encode()).frame
    assert frame.to_dict("list") == {"n": list(range(len(labels))), "label": labels}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"a,b\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "picture"),
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old \.xls"),
        (b'[{"a": 1, "b": 2}]', "JSON"),
        (b"<!DOCTYPE html>\n<p>Not found</p>", "web page"),
        (bytes(range(256)) * 4, "not text"),
        (b"a,b,c\n1,2,3\n4,5\n6,7,8\n", "Line 3 has 2 cells where line 1 has 3"),
        (b"a,b,c\n1,2,3\n4\n6,7,8\n", "Line 3 has 1 cell "),
        (b"a,b,c\n1,2,3\n6,7,8\n4,5", "Line 4 has 2 cells"),
        (b'a,b\n"two\nlines",1\n\nx,2\ny,3,4\n', "Line 6 has 3 cells"),
        (b"x,y\n1,5,a\n2,5,b\n3,5,a\n", "Line 2 has 3 cells.*decimal commas"),
        (b"a,b\nx\ny\nz\n", "Line 2 has 1 cell"),
        (b'a,b\n1,x\n2,"y\n3,z\n', "Line 3 opens a quote"),
        (b'a,b\n1,"x\n2,y\n3,"z"\n', "Line 2 opens a quote"),
    ],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(content)
