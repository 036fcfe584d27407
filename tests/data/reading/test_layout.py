import pandas as pd
import pytest

from explorer import read_table

HEADER, ROWS = "name,x,y\n", "ash,1.5,10\nelm,2.5,30\noak,4,20\n"
TABLE = pd.DataFrame({"name": ["ash", "elm", "oak"], "x": [1.5, 2.5, 4], "y": [10, 30, 20]})


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Tree survey\n\n" + HEADER + ROWS, "Row 1 (“Tree survey”)"),
        ("Tree survey,,\n,,\n" + HEADER + ROWS, "Row 1 (“Tree survey”)"),
        ("Exported:,2024-01-31\n" + HEADER + ROWS, "Exported"),
        ("# By Ann, Bo, Cy, and Di\n" + HEADER + ROWS, "By Ann"),
        ("Tree,Sizes,\n" + HEADER + ROWS, "Sizes"),
        (HEADER + ",m,kg\n" + ROWS, "Row 2 (“m, kg”)"),
        (HEADER + ROWS + "Total,8,60\n", "Row 5 (“Total, 8, 60”)"),
        (HEADER + ROWS + "\nCounted in May,,\n", "Row 6"),
        (HEADER + ROWS + "Source: Ann, Bo\n", "Row 5"),
        (HEADER + ROWS.replace("oak", HEADER + "oak"), "Row 4"),
        ("```csv\n" + HEADER + ROWS + "```\n", "Row 6"),
    ],
)
def test_rows_that_are_not_data_are_left_out_and_named(text, named):
    reading = read_table(text.encode())
    pd.testing.assert_frame_equal(reading.frame, TABLE)
    assert named in " ".join(reading.notes)


def test_a_title_is_found_above_a_table_of_words():
    frame = read_table(b"Days,\nsky,play\nsun,yes\nrain,no\n").frame
    assert frame.to_dict("list") == {"sky": ["sun", "rain"], "play": ["yes", "no"]}


@pytest.mark.parametrize("last", ["fir,,", "total,3,5\ntotal,1,2"])
def test_a_sparse_last_row_or_a_class_called_total_is_data(last):
    frame = read_table((HEADER + ROWS + last).encode()).frame
    assert len(frame) == 3 + len(last.splitlines())


def test_an_empty_row_higher_up_makes_no_footer_of_a_sparse_row():
    assert len(read_table((HEADER + ROWS.replace("elm", "\nelm") + "fir,,").encode()).frame) == 4


def test_a_total_without_a_label_stays_and_is_named():
    reading = read_table((HEADER + ROWS + ",8,60\n").encode())
    assert len(reading.frame) == 4
    assert "Row 5 is the sum" in reading.notes[0]


@pytest.mark.parametrize(
    "text", [ROWS, "p,x\ne,x\np,b\n", "1,2\n3,4\n5,6\n", "?,1,a\n2,3,b\n4,5,c"]
)
def test_a_first_row_of_data_is_not_taken_for_names(text):
    reading = read_table(text.encode())
    assert (reading.header, len(reading.frame), reading.frame.columns[0]) == (False, 3, "column 1")
    assert "looks like data" in reading.notes[0]


@pytest.mark.parametrize("names", ["name,2023,2024", "name,1st,2nd"])
def test_names_may_start_with_digits(names):
    assert list(read_table(f"{names}\n{ROWS}".encode()).frame) == names.split(",")


def test_the_header_guess_can_be_overruled():
    assert list(read_table(ROWS.encode(), header=True).frame) == ["ash", "1.5", "10"]
    assert read_table((HEADER + ROWS).encode(), header=False).frame["column 1"][0] == "name"


def test_blank_and_repeated_names_become_unique():
    reading = read_table(b",x,x,x (2),column 1\n7,2,3,4,5\n6,7,8,9,0\n")
    assert list(reading.frame) == ["column 1 (2)", "x", "x (3)", "x (2)", "column 1"]
    assert len(reading.notes) == 2
