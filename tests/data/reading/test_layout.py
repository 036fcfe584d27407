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
        (HEADER + "-,-,-\n" + ROWS, "Row 2"),
        (HEADER + HEADER + ROWS, "a repeat of the column names"),
        (HEADER + ROWS + ",8,60\n", "Row 5"),
        (HEADER + ROWS + "合计,8,60\n", "Row 5"),
        (HEADER + ROWS + "Mean,2.67,20\nSD,1.26,10\n", "Rows 5 and 6"),
        (HEADER + ROWS + "Mean,2.67,20\nSD,1.26,10\nSE,0.73,5.77\n", "Rows 5, 6 and 7"),
        (HEADER + ROWS + "Sum,8,60\nMin,1.5,10\nMax,4,30\nN,3,3\n", "Rows 5, 6, 7 and 8"),
        (HEADER + ROWS + "Mittelwert,2.6667,20\n", "Row 5"),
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


@pytest.mark.parametrize(
    "last",
    [
        "Total,18,18",
        "Max,2,9",
        "SD,3,7",
        "Mean,9,9",
        "fir,2.7,20",
    ],
)
def test_a_row_that_does_not_summarise_the_others_is_data(last):
    assert len(read_table((HEADER + ROWS + last).encode()).frame) == 4


def test_a_total_is_found_where_points_group_thousands():
    frame = read_table(b"shop;sales\nA;12.500\nB;850\nC;1.200\nTotal;14.550\n").frame
    assert frame["sales"].tolist() == [12_500, 850, 1200]


def test_data_below_the_mean_of_one_group_stays():
    content = b"group,x\na,1\na,3\nMean,2\nb,7\nb,9\n"
    assert read_table(content).frame["x"].tolist()[-2:] == [7, 9]


def test_the_firm_total_stays_with_a_note_and_can_be_left_out():
    content = b"firm,sales\nAlba,10\nBoreal,20\nCirrus,25\nTotal,18\n"
    reading = read_table(content)
    assert (len(reading.frame), reading.doubtful_rows) == (4, {5: "Total, 18"})
    assert read_table(content + b"Total,73\n").frame.equals(reading.frame)
    assert "Row 5 stays as data" in reading.notes[0]
    assert read_table(content, skip_rows=[5]).frame["sales"].tolist() == [10, 20, 25]


def test_rows_that_were_left_out_come_back_one_by_one():
    content = ("Survey\n" + HEADER + ",m,kg\n" + ROWS + "All,8,60\nSource: Ann\n").encode()
    guessed = read_table(content)
    assert guessed.decided["skip_rows"] == list(guessed.doubtful_rows) == [1, 3, 7, 8]
    assert guessed.rows.tolist() == [4, 5, 6]
    for kept in (3, 7, 8):
        chosen = read_table(content, skip_rows={1, 3, 7, 8} - {kept})
        assert chosen.rows.tolist() == sorted([4, 5, 6, kept])
        assert {1, 3, 7, 8} - {kept} <= set(chosen.doubtful_rows)


def test_a_first_row_of_bounds_or_of_recurring_words_is_not_units():
    assert len(read_table(b"a,b\n<5,<5\n7,8\n9,12\n").frame) == 3
    assert len(read_table(b"a,b\nX,X\n7,8\n9,X\n3,4\n5,6\n").frame) == 5


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("leaf,,seed,,kind\nl,w,l,w,", ["leaf l", "leaf w", "seed l", "seed w", "kind"]),
        ("leaf,leaf,seed,seed,\nl,w,m,n,kind", ["leaf l", "leaf w", "seed m", "seed n", "kind"]),
        ("in,,out,,\n2022,2023,2022,2023,k", ["in 2022", "in 2023", "out 2022", "out 2023", "k"]),
    ],
)
def test_two_rows_of_names_are_joined(rows, names):
    frame = read_table(f"{rows}\n5,3,1.5,2,a\n6,4,2.5,1,b\n7,2,3,9,a\n".encode()).frame
    assert (list(frame), len(frame)) == (names, 3)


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
