"""The files in tests/cases/files, which are saved as courses and other tools save theirs."""

from pathlib import Path

import pandas as pd
import pytest

from explorer import CartClassifier, export_text, make_dataset, read_table

FILES = Path(__file__).parents[2] / "cases" / "files"
SIX_O_CLOCK = pd.Timedelta(hours=6)
EXPECTED = {  # rows; the features and the target, with their values in the first row
    "censored.csv": (22, {"count": 0, "safe": "yes"}),
    "clock_times.csv": (36, {"time": SIX_O_CLOCK, "weekday": "Mon", "present": "no"}),
    "door_counts.data": (12, {"column 1": "2", "column 2": "2", "column 3": "bad"}),
    "doubled_tabs.txt": (6, {"column 1": 15.1, "column 2": 14.6, "column 3": 0.87, "column 4": 1}),
    "empty_branch.csv": (20, {"skin": "smooth", "colour": "green", "good": "yes"}),
    "gbk.csv": (12, {"颜色": "黄", "手感": "软", "味道": "甜"}),
    "merged_labels.xlsx": (12, {"length": 3, "width": 1, "species": "alder"}),
    "picnic.arff": (6, {"sky": "clear", "degrees": 24, "wind speed": 5, "went": "yes"}),
    "r_row_names_sampled.csv": (40, {"seconds": 1.25, "bytes": 850, "web": 0}),
    "r_write_table.txt": (12, {"size": 1, "group": "a", "ripe": "no"}),
    "small_row_numbers.csv": (12, {"颜色": "黄", "手感": "软", "味道": "甜"}),
    "spaces_and_tab.data": (
        6,
        {"column 1": 18.5, "column 2": 8, "column 3": 140, "column 4": 3500},
    ),
    "thousands_suffix.csv": (10, {"owner": "y", "income": 130_000, "late": "no"}),
    "three_header_rows.tab": (12, {"deck": "upper", "age": "adult", "saved": "yes"}),
    "two_header_rows.xlsx": (
        8,
        {"leaf length": 5, "leaf width": 3, "seed length": 1.5, "seed width": 0.2, "kind": "alder"},
    ),
}


def table(name):
    return read_table(FILES / name, encoding="gbk" if name == "gbk.csv" else None).frame


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.iterdir()))
def test_a_file_gives_its_rows_features_and_target(name):
    rows, first = EXPECTED[name]
    data = make_dataset(table(name))
    assert (len(data.y), [*data.X, data.y.name]) == (rows, list(first))
    assert [*data.X.iloc[0], data.y.iloc[0]] == list(first.values())


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("censored.csv", "if count <= 105:"),
        ("clock_times.csv", "if time <= 8:50:"),
        ("thousands_suffix.csv", "if income <= 99000:"),
    ],
)
def test_the_first_rule_reads_as_the_file_does(name, rule):
    data = make_dataset(table(name), hold_out=False)
    assert export_text(CartClassifier().fit(data.X, data.y)).splitlines()[0] == rule


def test_cells_further_down_are_in_their_places():
    assert table("doubled_tabs.txt").iloc[2].tolist() == [14.2, 14, 0.9, 1]
    assert table("merged_labels.xlsx")["species"].value_counts().tolist() == [4, 4, 4]
    assert table("censored.csv")["count"].tolist()[-5:] == [1300, *[2401] * 4]
    assert table("picnic.arff")["wind speed"].isna().tolist() == [0, 1, 0, 0, 0, 0]
