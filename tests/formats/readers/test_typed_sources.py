"""`generate` on workbooks, Parquet and frames."""

from datetime import date, datetime, time
from decimal import Decimal

import kootable
import openpyxl
import pandas
import polars
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from test_generate import read, values


@pytest.fixture
def book(tmp_path):
    """`book(rows, change)` saves a workbook, after `change(sheet)`."""

    def save(rows, change=lambda sheet: None):
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        change(workbook.active)
        workbook.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("value", "number_format", "text", "exact", "unit"),
    [
        (4.5, "0.00", "4.50", "4.50", None),
        (0.1 + 0.2, "General", "0.3", "0.3", None),
        (2 / 3, "General", "0.667", "0.666666666666667", None),
        (2 / 3, "0.00", "0.67", "0.666666666666667", None),
        (1.25, "0.000", "1.250", "1.250", None),
        (0.1205, "0.0%", "12.1%", "12.05", "%"),
        (-1234.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "($1,234.50)", "-1234.50", "$"),
        (-1234.5, ACCOUNTING, "$(1,234.50)", "-1234.50", "$"),
        (-2.5, "0.0;[Red]0.0", "-2.5", "-2.5", None),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €", "1234.50", "€"),
        (3, '0.0" kg"', "3.0 kg", "3.0", "kg"),
        (2_500_000, "#,##0,", "2,500,000", "2500000", None),
        (2_540_000, '[>=1000000]$0.0,,"M";$0', "$2.5M", "2.540000", "$"),
        (123456, "0.00E+00", "1.23E+05", "123456", None),
        (501, "00000", "00501", "00501", None),
        (600001, "000-0000", "060-0001", "060-0001", None),
        (datetime(2026, 2, 1), "dd/mm/yyyy", "01/02/2026", "2026-02-01", None),
        (datetime(2026, 2, 1), "mm-dd-yy", "2026-02-01", "2026-02-01", None),
        (datetime(2026, 2, 1), "dddd, d mmmm yyyy", "Sunday, 1 February 2026", "2026-02-01", None),
        (datetime(2026, 2, 9), "mmm-yy", "Feb-26", "2026-02-09", None),
        (datetime(2026, 2, 1, 9, 30, 5), "yyyy-mm-dd hh:mm", "2026-02-01 09:30", "2026-02-01 09:30:05", None),
        (time(14, 5), "h:mm AM/PM", "2:05 PM", "14:05:00", None),
    ],
)
def test_a_cell_is_shown_by_its_format_and_keeps_its_value(book, value, number_format, text, exact, unit):
    path = book([["A", "B"], ["x", value]], lambda sheet: setattr(sheet["B2"], "number_format", number_format))
    column = read(path).columns[1]
    assert (str(column.body.values[0]), column.unit) == (exact, unit)
    assert f">{text}<" in kootable.generate(path, caption="C")


def formatted_column(number_format):
    def change(sheet):
        for cell in sheet["B"][1:]:
            cell.number_format = number_format

    return change


def test_a_dash_for_zero_is_zero(book):
    path = book([["A", "B"], ["x", 5], ["y", 0]], formatted_column(ACCOUNTING))
    assert '<data value="0">$-</data>' in kootable.generate(path, caption="C")
    assert (list(read(path)["B"]), read(path)["B"].unit) == ([5, 0], "$")


def test_thousands_by_format_are_those_of_the_header(book):
    path = book([["A", "Sales (USD thousands)"], ["x", 2_500_300]], formatted_column("#,##0,"))
    column = read(path).columns[1]
    assert (list(column), column.scale) == ([2500.3], 1000) and ">2,500<" in kootable.generate(path, caption="C")


def test_what_a_workbook_hides_is_not_published(cli, book):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True
        sheet.column_dimensions.group("B", "C", hidden=True)
        other = sheet.parent.create_sheet("Wages", 0)
        other.append(["secret", "secret"])
        other.sheet_state = "hidden"
        sheet.parent.active = 1

    rows = [["Name", "secret", "secret", "Trees"], ["Ada", "secret", "secret", 2], ["secret"] * 4, ["Bo", 1, 1, 3]]
    done = cli("generate", book(rows, hide), "--caption", "Staff")
    assert "secret" not in done.stdout and values(kootable.extract(done.stdout)[0]) == [["Ada", 2], ["Bo", 3]]
    for message in ("sheets are not published ('Wages')", "rows are not published (3)", "not published (B, C)"):
        assert message in done.stderr


def test_merged_cells_give_title_levels_groups_and_sections(book):
    rows = [
        ["Harvest"],
        ["Site", "Plot", "Yield (kg)", None, "Trees"],
        [None, None, 2025, 2026, None],
        ["Pears"],
        ["Hill", "North", 1, 2, 3],
        [None, "South", 4, 5, 6],
    ]
    merges = ("A1:E1", "A2:A3", "B2:B3", "C2:D2", "E2:E3", "A4:E4", "A5:A6")
    table = read(book(rows, lambda sheet: [*map(sheet.merge_cells, merges)]), caption=None)
    assert [c.name for c in table.columns] == ["Site", "Plot", "Yield (kg) / 2025", "Yield (kg) / 2026", "Trees"]
    assert (table.caption, table.records[1].group) == ("Harvest", ("Pears",))
    assert values(table) == [["Hill", "North", 1, 2, 3], ["Hill", "South", 4, 5, 6]]


def test_a_raised_digit_is_a_mark(book):
    cell = CellRichText("412", TextBlock(InlineFont(vertAlign="superscript"), "1"))
    record = read(book([["A", "B"], ["x", cell]]), notes={"legend": "1 Wet."}).records[0]
    assert (record["B"], record.annotations["B"].notes) == (412, ("Wet.",))


def test_a_formula_without_a_result_is_refused(book):
    with pytest.raises(kootable.KootableError, match="B3 has no stored result"):
        read(book([["A", "B"], ["x", 1], ["y", "=B2*2"]]))


def test_one_of_several_sheets_must_be_chosen(book):
    def add(sheet):
        other = sheet.parent.create_sheet("Later")
        other.append(["A", "B"])
        other.append(["y", 2])

    path = book([["A", "B"], ["x", 1]], add)
    with pytest.raises(kootable.KootableError, match=r"table=.*'Later'"):
        read(path)
    assert values(read(path, table="Later")) == values(read(path, table=1)) == [["y", 2]]


def test_a_multiindex_gives_header_levels_and_stubs(tmp_path):
    index = pandas.MultiIndex.from_product([["Hill"], ["North", "South"]], names=["Site", "Plot"])
    columns = pandas.MultiIndex.from_tuples([(2025, "Yield (kg)"), (2025, "Trees"), ("Grower", "")])
    table = read(pandas.DataFrame([[1.5, 2, "Ada"], [None, 4, None]], index, columns))
    assert [(c.path, c.stub, c.unit) for c in table.columns] == [
        (["Site"], True, None),
        (["Plot"], True, None),
        (["2025", "Yield (kg)"], False, "kg"),
        (["2025", "Trees"], False, None),
        (["Grower"], False, None),
    ]
    assert values(table) == [["Hill", "North", 1.5, 2, "Ada"], ["Hill", "South", None, 4, None]]


COLUMNS = {
    "Code": ["007", "012"],
    "Count": [2**53 + 1, 4],
    "Ratio": [1.234, 1e-9],
    "Price": [Decimal("4.50"), None],
    "Done": [True, False],
    "Day": [date(2026, 1, 2), None],
    "At": [time(9, 30), time(10, 0, 5)],
    "When": [datetime(2026, 1, 2, 3, 4), None],
}


@pytest.mark.parametrize("kind", ["pandas", "polars", "arrow", "parquet"])
def test_frames_keep_their_values(tmp_path, kind):
    polars.DataFrame(COLUMNS).write_parquet(tmp_path / "a.parquet")
    data = {
        "pandas": pandas.DataFrame(COLUMNS),
        "polars": polars.DataFrame(COLUMNS),
        "arrow": polars.DataFrame(COLUMNS).to_arrow(),
        "parquet": tmp_path / "a.parquet",
    }[kind]
    table = read(data, locale="de")
    expected = COLUMNS | {"Done": ["true", "false"], "Ratio": [Decimal("1.234"), Decimal("1e-9")]}
    assert {column.name: column.body.values for column in table.columns} == expected
    assert str(table.columns[3].body.values[0]) == "4.50"


def test_single_precision_and_gaps_add_no_digits():
    frame = pandas.DataFrame({"A": pandas.array([4.6, 1.1], "float32"), "B": [3, None]})
    assert [[*map(str, row)] for row in values(read(frame))] == [["4.6", "3"], ["1.1", "None"]]
    assert values(read(polars.DataFrame({"A": [4.6]}, schema={"A": polars.Float32}))) == [[4.6]]


def test_a_pandas_index_in_parquet_is_the_stub(tmp_path):
    pandas.DataFrame({"Trees": [1, 2]}, pandas.Index(["North", "River"], name="Plot")).to_parquet(tmp_path / "a")
    assert [(c.name, c.stub) for c in read(tmp_path / "a").columns] == [("Plot", True), ("Trees", False)]
