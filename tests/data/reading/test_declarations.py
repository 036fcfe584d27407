"""Weka's and Orange's files, which declare their columns."""

import pandas as pd
import pytest

from explorer import make_dataset, read_table

ARFF = """% A comment
@RELATION\tvisits, 2024
@attribute\t'first name' string
@attribute day date "yyyy-MM-dd"
@attribute size integer [0,10]
@attribute mark {2, 1}
@data
'Zoë, B',2024-01-31,2.5,1
% Another
Total,?,3,2
"""


def test_arff_gives_text_dates_numbers_and_declared_levels():
    reading = read_table(ARFF.encode())
    assert reading.frame.to_dict("list") == {
        "first name": ["Zoë, B", "Total"],
        "day": [pd.Timestamp("2024-01-31"), pd.NaT],
        "size": [2.5, 3],
        "mark": ["1", "2"],
    }
    assert reading.rows.tolist() == [8, 10]


def test_sparse_arff_leaves_out_zeros_and_first_levels():
    text = b"@relation r\n@attribute n real\n@attribute c {no,yes}\n@data\n{0 4}\n{1 yes}\n"
    assert read_table(text).frame.to_dict("list") == {"n": [4, 0], "c": ["no", "yes"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF + "Al,?,3\n", "Line 11 does not fit"),
        (ARFF + "Al,?,3,7\n", "Line 11 does not fit"),
        (ARFF.partition("'Zoë")[0], "no plain rows"),
    ],
)
def test_a_faulty_arff_file_is_refused_by_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(text.encode())


def test_oranges_types_and_roles_are_followed():
    rows = ["kind\tlegs\tmass\tsite", "d\t2 4\tc\tstring", "class\t\t\tmeta"]
    rows += ["a\t2\t1.5\tx", "b\t4\t2.5\tx", "a\t2\t3.5\ty"]
    data = make_dataset(read_table("\n".join(rows).encode()).frame)
    assert (data.y.name, data.y.tolist()) == ("kind", ["a", "b", "a"])
    assert data.X.to_dict("list") == {"legs": ["2", "4", "2"], "mass": [1.5, 2.5, 3.5]}
    assert data.notes == ("Left out as marked so in the file: site.",)


def test_oranges_third_row_may_be_blank():
    assert read_table(b"a\tb\nd\td\n\t\nx\ty\nz\ty\n").frame["a"].tolist() == ["x", "z"]


def test_rows_of_single_letters_are_data():
    assert len(read_table(b"one,two\nc,d\nm,c\nc,d\nx,s\n").frame) == 4
