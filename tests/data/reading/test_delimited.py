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


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("颜色", "gbk"), ("цвет", "cp1251"), ("żółć", "cp1250"), ("天気、", "shift_jis")],
)
def test_another_encoding_is_named_with_a_word_and_can_be_chosen(word, encoding):
    content = f"{word},n\na,1\n".encode(encoding)
    guessed, chosen = read_table(content), read_table(content, encoding=encoding)
    assert f"Windows-1252. If “{guessed.frame.columns[0]}”" in guessed.notes[0]
    assert (chosen.frame.columns[0], chosen.decided["encoding"]) == (word, encoding)
    assert f"“{word}”" in chosen.notes[0]


def test_one_bad_byte_in_utf8_is_named_and_costs_one_character():
    content = CLEAN.encode().replace(b"York", b"Y\xf6rk")
    assert "“MÃ¡laga”" in read_table(content).notes[0]
    reading = read_table(content, encoding="utf-8")
    assert reading.frame["city"].tolist() == ["Málaga", "Zürich", "New Y\ufffdrk"]
    assert "1 character is unreadable" in reading.notes[0]


def test_utf16_without_its_mark_is_refused_until_it_is_named():
    with pytest.raises(ValueError, match="choose its encoding"):
        read_table(CLEAN.encode("utf-16-le"))
    frame = read_table(CLEAN.encode("utf-16-le"), encoding="utf-16-le").frame
    pd.testing.assert_frame_equal(frame, TABLE)


@pytest.mark.parametrize(
    "text",
    [
        "'city','price','sold'\n'Málaga','1,234.5',3\n'Zürich', -0.25, 12\n 'New York',17,7",
        "city price sold\nMálaga 1234.5 3\nZürich -0.25 12\n'New York' 17 7",
        'city price sold\nMálaga\t1234.5  3\nZürich -0.25\t12\n"New York"\t17\t7',
        "city\t\tprice\tsold\nMálaga\t\t1234.5\t3\nZürich\t\t-0.25\t12\nNew York\t17\t7",
        'city price sold\nMálaga 1234,5 3\nZürich -0,25 12\n"New York" 17,0 7',
    ],
    ids=["single quotes", "and spaces", "spaces and tabs", "doubled tabs", "decimal commas"],
)
def test_other_quotes_and_blanks_give_the_same_table_with_a_note(text):
    reading = read_table(text.encode())
    pd.testing.assert_frame_equal(reading.frame, TABLE)
    assert reading.notes
    assert {"quote", "separator"} & set(reading.decided)


def test_a_tab_is_doubled_far_down_the_file():
    frame = read_table(b"a\tb\n" + b"1\t2\n" * 200 + b"3\t\t4\n").frame
    assert frame.iloc[-1].tolist() == [3, 4]


def test_two_tabs_around_a_blank_cell_are_not_one():
    frame = read_table(b"a\tb\tc\n1\t\t3\n4\t5\t6\n7\t8\t\n").frame
    assert frame.fillna(0).to_numpy().tolist() == [[1, 0, 3], [4, 5, 6], [7, 8, 0]]


def test_apostrophes_are_not_quotes():
    frame = read_table(b"era,n\n'80s,1\n'90s,2\nkids',3\n").frame
    assert frame["era"].tolist() == ["'80s", "'90s", "kids'"]


@pytest.mark.parametrize("closing", ['5" nail', 'nail 5"', "nail"])
def test_lone_quotes_between_tabs_merge_no_rows(closing):
    reading = read_table(f'n\titem\n1\t"big\n2\tsmall\n3\t{closing}\n'.encode())
    assert reading.frame["item"].tolist() == ['"big', "small", closing]
    assert "Line 2 opens a quote" in reading.notes[0]


def test_between_commas_a_quote_holds_lines_that_look_like_rows_and_says_so():
    content = b'name,home\nAl,"Mill Lane\nLeeds, UK"\nBo,York\n'
    assert read_table(content).frame["home"].tolist() == ["Mill Lane\nLeeds, UK", "York"]
    assert "Line 2 opens a quote" in read_table(content).notes[0]
    assert len(read_table(content, quote="").frame) == 3


def test_between_tabs_any_quote_over_two_lines_is_named():
    assert "Line 2 opens a quote" in read_table(b'n\titem\n1\t"a\nb"\n3\tc\n').notes[0]


def test_quotes_hold_several_lines_on_request():
    assert len(read_table(b'n\titem\n1\t"a\n2\tb"\n3\tc\n', quote='"').frame) == 2


@pytest.mark.parametrize("separator", " \t,;")
def test_a_header_one_cell_short_is_over_row_names(separator):
    text = '"x" "y"\n"7" 1.5 "a"\n"3" 2.5 "b"\n"9" 4 "a"\n'.replace(" ", separator)
    frame = read_table(text.encode()).frame
    assert frame.to_dict("list") == {"column 1": [7, 3, 9], "x": [1.5, 2.5, 4], "y": list("aba")}


@pytest.mark.parametrize("separator", " \t,;")
def test_r_escapes_a_quote_with_a_backslash(separator):
    text = '"n"_"said"\n"a"_5_"a \\"big\\" one"\n"b"_4_"no"\n"c"_3_"no"\n'.replace("_", separator)
    reading = read_table(text.encode())
    assert reading.frame["said"].tolist() == ['a "big" one', "no", "no"]
    assert "backslash" in reading.notes[0]


@pytest.mark.parametrize("separator", " \t,;")
def test_a_backslash_may_end_a_quoted_cell(separator):
    text = '"path"_"n"\n"C:\\"_1\n"D:\\"_2\n'.replace("_", separator)
    assert read_table(text.encode()).frame["path"].tolist() == ["C:\\", "D:\\"]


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
        (b'"\n"\n"\n', "never closed"),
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
