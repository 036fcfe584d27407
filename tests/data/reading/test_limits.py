import pytest

from explorer import read_table
from explorer.data.reading import MAX_BYTES, MAX_COLUMNS, MAX_ROWS


def table(rows, columns):
    names = ",".join(f"x{i}" for i in range(columns))
    return f"{names}\n".encode() + (b"1," * (columns - 1) + b"1\n") * rows


def test_a_table_at_the_row_limit_is_read_whatever_its_empty_lines():
    assert len(read_table(table(MAX_ROWS, 2).replace(b"\n", b"\n\n", 500)).frame) == MAX_ROWS


@pytest.mark.parametrize(
    ("rows", "columns", "limit"),
    [
        (MAX_ROWS + 1, 2, "1,000,000 rows"),
        (2 * MAX_ROWS, 2, "1,000,000 rows"),
        (2, MAX_COLUMNS + 1, "2,000 columns"),
        (2, 300_000, "2,000 columns"),
        (26_000, 1_000, "25,000,000 cells"),
    ],
)
def test_a_table_past_a_limit_is_refused_by_that_limit(rows, columns, limit):
    with pytest.raises(ValueError, match=limit):
        read_table(table(rows, columns))


def test_empty_lines_cannot_make_a_vast_grid():
    with pytest.raises(ValueError, match="Counting its empty cells"):
        read_table(table(3, 1_000) + b"\n" * 500_000 + table(1, 1_000))


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ValueError, match="200 MB"):
        read_table(tmp_path / "large.csv")


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(ValueError, match=r"absent\.csv"):
        read_table(tmp_path / "absent.csv")
