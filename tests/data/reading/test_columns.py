from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import read_table
from explorer.data.reading import dates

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
        (["−3", "(4.5)", "+2"], [-3, -4.5, 2]),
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
        ([*range(20), *["unknown"] * 9], [*range(20), *[NAN] * 9], "“unknown” is"),
        (["120.5", "6.25-", "3"], [120.5, -6.25, 3], "“6.25-” is read as a negative"),
        (["<5", "<5", "5", "12", ">200", ">200"], [4, 4, 5, 12, 201, 201], "“<5” and “>200”"),
        (["< 0,5", "0,5", "2,25", "≥3"], [0.49, 0.5, 2.25, 3], "“< 0,5”"),
        (["<5 kg", "7 kg", "9 kg"], [4, 7, 9], "“<5 kg”"),
        (["34", "90+", "89", "90+"], [34, 90, 89, 90], "“90+”"),
        (["10k+", "5k", "10k+", "2k"], [10_000, 5000, 10_000, 2000], "“10k+”"),
        (["130K", "72K"], [130_000, 72_000], "“130K”"),
        (["5k", "2M", "1.1k", "850", "3B"], [5000, 2e6, 1100, 850, 3e9], "“5k”"),
        (["€1.5m", "€700k"], [1.5e6, 7e5], "“€”"),
        (["5m", "12m"], [5, 12], "the unit “m”"),
        (["273 K", "300 K"], [273, 300], "the unit “K”"),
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
        ["2009/10", "2010/11", "2011/12"],
        ["1", "2-", "2", "3", "4"],
        ["1", "2-", "2", "3", "absent", "4"],
        ["<=50K", ">50K"],
        ["<=30", "31-40", ">40"],
        ["5k", "800m", "10k", "400m"],
        ["1B", "2B", "3B"],
        [*map(str, range(40, 100)), "Fail", "Fail"],
        [*map(str, range(40, 100)), "Fail", "fail"],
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


def test_a_word_that_recurs_is_named_and_can_be_read_as_missing():
    cells = [*range(30), "X", "X"]
    kept, blanked = read(cells), read(cells, missing=["X"])
    assert "“X” in row 32 and 1 other cell" in kept.notes[0]
    assert (kept.doubtful_cells, kept.decided["missing"]) == (("X",), [])
    np.testing.assert_array_equal(blanked.frame["x"], [*range(30), NAN, NAN])


def test_every_marker_can_be_kept_or_blanked():
    content = b"x,y\n1,NA\nNA,?\n3,a\n4,b\n"
    assert read_table(content, missing=[]).frame.notna().all(axis=None)
    assert read_table(content, missing=["?"]).frame["y"].isna().tolist() == [0, 1, 0, 0]


def test_a_grade_is_named_and_is_negative_only_on_request():
    assert "“2-” looks like a grade" in read(["1", "2-", "3"]).notes[0]
    assert read(["1", "2-", "3"], types={"x": "number"}).frame["x"].tolist() == [1, -2, 3]


def test_between_semicolons_a_point_beside_whole_numbers_groups_thousands():
    reading = read(["12.500", "850"], ";")
    assert reading.frame["x"].tolist() == [12500, 850]
    assert "could be 12.5" in reading.notes[0]
    assert read(["12.500", "850"], ";", decimal=".").frame["x"].tolist() == [12.5, 850]


@pytest.mark.parametrize(
    ("cells", "times"),
    [
        (["08:30", "9:05", "23:59", ""], ["8:30:00", "9:05:00", "23:59:00", "NaT"]),
        (["12:10 AM", "12:10 pm", "1:05:30 p.m."], ["0:10:00", "12:10:00", "13:05:30"]),
        (["21:35", "45:10"], ["0:21:35", "0:45:10"]),
        (["21:35", "1:02:10"], ["0:21:35", "1:02:10"]),
        (["9:30", "10:30:15"], ["9:30:00", "10:30:15"]),
        (["1:02.5", "0:59,25"], ["0:01:02.5", "0:00:59.25"]),
    ],
)
def test_times_of_day_and_durations(cells, times):
    assert read(cells).frame["x"].tolist() == pd.to_timedelta(times).tolist()


def test_a_time_of_two_parts_is_named_and_can_be_read_the_other_way():
    assert "“3:45” is read as hours and minutes" in read(["3:45"]).notes[0]
    assert read(["3:45"], types={"x": "duration"}).frame["x"][0].total_seconds() == 225


@pytest.mark.parametrize("style", ["%Y-%m", "%m.%Y", "%m/%Y", "%Y/%m", "%b %Y", "%B %Y", "%b-%y"])
def test_months_are_read_however_they_are_written(style):
    months = pd.to_datetime(["2022-11-01", "2023-02-01", "2023-10-01"])
    assert read(months.strftime(style)).frame["x"].tolist() == months.tolist()


def test_a_month_needs_no_leading_zero():
    months = pd.to_datetime(["2023-02-01", "2023-11-01", "2024-01-01"])
    assert read(["2.2023", "11.2023", "1.2024"]).frame["x"].tolist() == months.tolist()


def test_september_may_have_four_letters():
    days = pd.to_datetime(["2024-09-25", "2024-09-26", "2024-10-03"])
    assert read(["25 Sept 2024", "26-sept-2024", "3 Oct 2024"]).frame["x"].tolist() == days.tolist()


def test_a_rate_is_no_month():
    assert read(["1.1954", "1.2011"]).frame["x"].tolist() == [1.1954, 1.2011]
    assert read(["7.1954", "7.2011"]).frame["x"].tolist() == [7.1954, 7.2011]


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["25.7.24", "1.8.24"], ["2024-07-25", "2024-08-01"]),
        (["25.07.55", "13.01.99", "14.02.03"], ["1955-07-25", "1999-01-13", "2003-02-14"]),
        (["25.07.29", "13.01.75"], ["1929-07-25", "1975-01-13"]),
        (["25.07.29", "13.01.24"], ["2029-07-25", "2024-01-13"]),
    ],
)
def test_two_digit_years_stay_together_and_near_the_present(cells, days, monkeypatch):
    monkeypatch.setattr(dates, "date", SimpleNamespace(today=lambda: pd.Timestamp("2026-06-01")))
    reading = read(cells)
    assert reading.frame["x"].tolist() == pd.to_datetime(days).tolist()
    assert "two-digit years" in reading.notes[0]


def test_the_century_can_be_chosen():
    assert read(["25.07.55"], latest_year=2060).frame["x"][0].year == 2055


@pytest.mark.parametrize("style", ["%d/%m/%Y", "%m/%d/%Y"])
@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("count", [12, 24])
def test_the_first_of_every_month_is_not_twelve_days_of_january(style, separator, count):
    months = pd.date_range("2022-01-01", periods=count, freq="MS")
    assert read(months.strftime(style), separator).frame["x"].tolist() == months.tolist()


def test_a_spreadsheets_day_counts_are_pointed_out():
    assert "count of days" in read_table(b"date,y\n45322,a\n45400,b\n").notes[0]


def test_labels_typed_with_a_full_stop_or_wide_letters_are_named_and_merged_on_request():
    cells = ["no", "no", "no.", "ｎｏ"]
    assert "differ only in how they are typed" in read(cells).notes[0]
    assert set(read(cells, merge_case=True).frame["x"]) == {"no"}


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
        ({"types": {"x": "text"}}, "must be 'number', 'category', 'date'"),
        ({"types": {"y": "number"}}, "No cell of “y” is a number"),
        ({"types": {"y": "date"}}, "No cell of “y” is a date"),
        ({"decimal": ";"}, "decimal must be"),
        ({"encoding": "klingon"}, "no text encoding “klingon”"),
        ({"encoding": "hex"}, "no text encoding “hex”"),
        ({"missing": "NA"}, "missing must be a list"),
        ({"skip_rows": 2}, "skip_rows must be a list"),
        ({"skip_rows": [1, 2, 3]}, "Every row is left out"),
        ({"latest_year": 55}, "latest_year must be"),
        ({"sheet": "Data"}, "no sheet “Data”"),
    ],
)
def test_a_wrong_option_is_refused_by_name(options, cause):
    with pytest.raises(ValueError, match=cause):
        read(["1", "2"], **options)
