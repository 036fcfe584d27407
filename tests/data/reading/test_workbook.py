import datetime
import io
from zipfile import ZipFile

import pandas as pd
import pytest

from explorer import read_table
from explorer.data.reading import limits

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
PLAIN_AND_DATE = '<cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs>'
STYLES = f'<styleSheet xmlns="{MAIN}">{PLAIN_AND_DATE}</styleSheet>'
TABLE = {"A1": "x", "B1": "y", "A2": 1.234, "B2": "a", "A3": 2.345, "B3": 7}


def cell(place, value):
    if isinstance(value, datetime.datetime):
        days = (value - datetime.datetime(1899, 12, 30)) / datetime.timedelta(days=1)
        return f'<c r="{place}" s="1"><v>{days}</v></c>'
    if isinstance(value, bool):
        return f'<c r="{place}" t="b"><v>{value:d}</v></c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="{"e" if value[0] == "#" else "str"}"><v>{value}</v></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def workbook(merged=(), folder="worksheets", **sheets):
    """The least XLSX file that holds these sheets, each a mapping from places to values."""
    file, names, links = io.BytesIO(), "", ""
    merges = "".join(f'<mergeCell ref="{span}"/>' for span in merged)
    merges = merges and f"<mergeCells>{merges}</mergeCells>"
    with ZipFile(file, "w") as archive:
        for name, cells in sheets.items():
            row = "".join(cell(*item) for item in cells.items())
            body = f"<sheetData><row>{row}</row></sheetData>{merges}"
            xml = f'<worksheet xmlns="{MAIN}">{body}</worksheet>'
            archive.writestr(f"xl/{folder}/{name}.xml", xml)
            names += f'<sheet name="{name}" r:id="{name}"/>'
            target = f"worksheets/{name}.xml"
            links += f'<Relationship Id="{name}" Type="{LINKS}/worksheet" Target="{target}"/>'
        root = f'<Relationship Id="book" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/>'
        for path, inner in (("_rels/.rels", root), ("xl/_rels/workbook.xml.rels", links)):
            archive.writestr(path, f'<Relationships xmlns="{PACKAGE}">{inner}</Relationships>')
        book = f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>{names}</sheets></workbook>'
        archive.writestr("xl/workbook.xml", book)
        archive.writestr("xl/styles.xml", STYLES)
    return file.getvalue()


def test_the_first_sheet_with_a_table_is_read_unless_another_is_named():
    content = workbook(blank={}, cover={"A1": "Survey", "A2": "May"}, data=TABLE)
    reading = read_table(content)
    assert (reading.sheet, reading.sheets) == ("data", ("blank", "cover", "data"))
    assert reading.frame.to_dict("list") == {"x": [1.234, 2.345], "y": ["a", "7"]}
    assert list(read_table(content, sheet="cover").frame) == ["Survey"]


def test_a_stored_number_is_never_in_doubt():
    reading = read_table(workbook(data=TABLE), decimal=",")
    assert (reading.frame["x"].tolist(), reading.ambiguous_numbers) == ([1.234, 2.345], ())


def test_dates_flags_and_errors_arrive_from_below_a_title():
    days = [datetime.datetime(2024, 1, 2), datetime.datetime(2024, 3, 4, 18)]
    cells = {"B2": "Survey", "B4": "day", "C4": "ok", "D4": "rate"}
    cells |= {"B5": days[0], "C5": True, "D5": 0.5, "B6": days[1], "C6": False, "D6": "#DIV/0!"}
    reading = read_table(workbook(data=cells))
    table = pd.DataFrame({"day": days, "ok": ["TRUE", "FALSE"], "rate": [0.5, None]})
    pd.testing.assert_frame_equal(reading.frame, table)
    assert "Row 2 (“Survey”)" in reading.notes[0]
    assert "#DIV/0!" in reading.notes[1]


@pytest.mark.parametrize(
    ("content", "sheet", "cause"),
    [
        (workbook(data=TABLE), "other", "no sheet “other”, so choose from “data”"),
        (workbook(data=TABLE, blank={}), "blank", "Sheet “blank” is empty"),
        (workbook(blank={}), None, "workbook is empty"),
        (workbook(data=TABLE)[:-200], None, "damaged"),
        (workbook(data={"A1": "<"}), None, "damaged"),
        (workbook(data=TABLE | {"XFD9": 1}), None, "farthest cell.*2,000 columns"),
        (workbook(data=TABLE | {"ZZ900000": 1}), None, "farthest cell.*25,000,000 cells"),
    ],
    ids=["unknown sheet", "empty sheet", "empty", "cut short", "bad XML", "far right", "far down"],
)
def test_a_refusal_names_its_cause(content, sheet, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(content, sheet=sheet)


def test_a_part_that_is_named_in_another_case_is_read_and_still_measured():
    assert len(read_table(workbook(folder="Worksheets", data=TABLE)).frame) == 2
    with pytest.raises(ValueError, match="farthest cell"):
        read_table(workbook(folder="Worksheets", data=TABLE | {"XFD9": 1}))


def test_another_kind_of_workbook_is_named_and_not_called_damaged():
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("content.xml", "<document/>")
    with pytest.raises(ValueError, match="OpenDocument"):
        read_table(file.getvalue())


def test_a_merged_title_is_no_header_and_a_merged_label_fills_its_rows():
    cells = {"A1": "Survey", "A2": "x", "B2": "y", "A3": 1.5, "B3": "a", "A4": 2.5}
    frame = read_table(workbook(["A1:B1", "B3:B4"], data=cells)).frame
    assert frame.to_dict("list") == {"x": [1.5, 2.5], "y": ["a", "a"]}


def test_the_unpacked_size_is_capped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(ValueError, match="unpacks to more than"):
        read_table(workbook(data=TABLE))
