import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import read_table

NAN = np.nan


def read(cells, separator="\t", **options):
    """The cells as column x of a file."""
    lines = [f"x{separator}y", *(f'"{cell}"{separator}k' for cell in cells)]
    return read_table("\n".join(lines).encode(), **options)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12,000", "7"], [1234.5, 12000, 7]),
        (["1.234,5", "12.000", "7"], [1234.5, 12000, 7]),
        (["1\u202f234,5", "12 000"], [1234.5, 12000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["−3", "(4.5)", "6-", "+2"], [-3, -4.5, -6, 2]),
        (["１２", "1e-8", ".5", ""], [12, 1e-8, 0.5, NAN]),
        (["0.123", "1.234"], [0.123, 1.234]),
    ],
)
def test_numbers_are_read_however_they_are_written(cells, values):
    reading = read(cells)
    np.testing.assert_array_equal(reading.frame["x"], values)
    assert reading.notes == ()


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.sampled_from(".,")
)
def test_every_float_arrives_exactly(values, mark):
    cells = [repr(value).replace(".", mark) for value in [0.5, *values]]
    assert read(cells).frame["x"].tolist() == [0.5, *values]


@pytest.mark.parametrize(
    ("cells", "values", "named"),
    [
        (["$5", "-$1,200.50", "3"], [5, -1200.5, 3], "“$”"),
        (["5%", "7.5 %"], [5, 7.5], "“%”"),
        (["5 kg", "70kg"], [5, 70], "“kg”"),
        (["1", "NA", "?", "#DIV/0!"], [1, NAN, NAN, NAN], "“NA”"),
        (["1", "2", "about 3", "4"], [1, 2, NAN, 4], "“about 3” in row 4"),
        (["1", "2", "10²", "4"], [1, 2, NAN, 4], "“10²” in row 4"),
        (["1", "-inf", "1e999"], [1, NAN, NAN], "“-inf” in row 3 and 1 other cell"),
        (["1.5", "2,5", "3.5"], [1.5, 2.5, 3.5], "some cells need"),
        ([*range(20), *["unknown"] * 9], [*range(20), *[NAN] * 9], "“unknown” in row 22"),
    ],
)
def test_whatever_a_number_column_loses_is_named(cells, values, named):
    reading = read(cells)
    np.testing.assert_array_equal(reading.frame["x"], values)
    assert named in reading.notes[0]


@pytest.mark.parametrize(
    "cells",
    [
        ["2", "3", "4", "5more"] * 2,
        ["0", "1", "2"] * 9 + ["3+"] * 2,
        ["true", "false"],
        ["1.2.10", "1.3.11"],
        ["5 kg", "7 lb"],
        ["NA", "EU", "None"],
        ["007", "12"],
        ["9007199254740992", "9007199254740993"],
    ],
)
def test_labels_and_codes_stay_as_written(cells):
    column = read(cells).frame["x"]
    assert (column.dtype, column.tolist()) == ("str", cells)


def test_a_code_read_as_a_number_says_what_it_loses():
    reading = read(["007", "12"], types={"x": "number"})
    assert reading.frame["x"].tolist() == [7, 12]
    assert "loses its leading zero" in reading.notes[0]


def test_a_marker_among_labels_is_missing_only_if_numbers_use_it():
    frame = read_table(b"x,y\n1,NA\nNA,?\n3,a\n").frame
    assert frame["y"].isna().tolist() == [True, False, False]


def test_an_unclear_decimal_mark_is_reported_and_can_be_chosen():
    guessed, chosen = read(["1,234", "2,500"]), read(["1,234", "2,500"], decimal=",")
    assert guessed.frame["x"].tolist() == [1234, 2500]
    assert "could be 1.234" in guessed.notes[0]
    assert (chosen.frame["x"].tolist(), chosen.notes) == ([1.234, 2.5], ())
    assert guessed.ambiguous_numbers == chosen.ambiguous_numbers == ("x",)


def test_the_rest_of_the_file_settles_a_decimal_mark():
    reading = read_table(b"x;y\n1.234;0,5\n2.500;1,5\n")
    assert (reading.frame["x"].tolist(), reading.ambiguous_numbers) == ([1234, 2500], ())
    assert read(["1.234", "2.500"], ",").notes == ()


@pytest.mark.parametrize(
    "style",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%Y",
        "%d %b %Y",
        "%B %d, %Y",
        "%d-%b-%y",
    ],
)
@pytest.mark.parametrize("clock", ["", " %H:%M", " %I:%M:%S %p"])
def test_dates_are_read_however_they_are_written(style, clock):
    moments = pd.to_datetime(["2024-01-31 14:30", "1999-02-03 00:05"])
    reading = read([*moments.strftime(style + clock), ""])
    assert reading.frame["x"].tolist() == [*(moments if clock else moments.normalize()), pd.NaT]
    assert reading.ambiguous_dates == ()


def test_an_unclear_date_order_is_reported_and_can_be_chosen():
    guessed, chosen = read(["01/02/2024"]), read(["01/02/2024"], day_first=True)
    assert guessed.frame["x"][0] == pd.Timestamp("2024-01-02")
    assert "are read month first" in guessed.notes[0]
    assert chosen.frame["x"][0] == pd.Timestamp("2024-02-01")
    assert guessed.ambiguous_dates == chosen.ambiguous_dates == ("x",)


def test_times_with_a_zone_become_utc():
    reading = read(["2024-01-31T12:00:00+02:00", "2024-01-31T10:00:00Z"])
    assert reading.frame["x"].tolist() == [pd.Timestamp("2024-01-31 10:00")] * 2
    assert "UTC" in reading.notes[0]


def test_an_impossible_date_is_named():
    reading = read(["2024-01-31", "2024-02-30", "2024-03-01", "2024-03-02"])
    assert reading.frame["x"].isna().tolist() == [False, True, False, False]
    assert "“2024-02-30” in row 3" in reading.notes[0]


def test_numbers_are_dates_on_request():
    column = read(["20240131", "45322"], types={"x": "date"}).frame["x"]
    assert column.tolist() == [pd.Timestamp("2024-01-31")] * 2


def test_labels_that_differ_in_case_are_named_and_merged_on_request():
    cells = ["Yes", "yes", "no", "yes", ""]
    apart, merged = read(cells), read(cells, merge_case=True)
    assert apart.frame["x"].tolist()[:4] == cells[:4]
    assert merged.frame["x"].fillna("").tolist() == ["yes", "yes", "no", "yes", ""]
    assert apart.case_clashes == merged.case_clashes == {"x": (("yes", "Yes"),)}


def test_notes_stay_few_and_short_in_a_wide_table():
    names = [f"{'long ' * 30}{i}" for i in range(300)]
    rows = [names, ["1"] * 300, ["NA"] * 300]
    notes = read_table("\n".join(map(",".join, rows)).encode()).notes
    assert len(notes) == 4
    assert max(map(len, notes)) < 300


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"types": {"z": "number"}}, "no column “z”"),
        ({"types": {"x": "text"}}, "must be 'number', 'category' or 'date'"),
        ({"types": {"y": "number"}}, "No cell of “y” is a number"),
        ({"types": {"y": "date"}}, "No cell of “y” is a date"),
        ({"decimal": ";"}, "decimal must be"),
        ({"sheet": "Data"}, "no sheet “Data”"),
    ],
)
def test_a_wrong_option_is_refused_by_name(options, cause):
    with pytest.raises(ValueError, match=cause):
        read(["1", "2"], **options)
