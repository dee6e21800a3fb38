"""One table gets one reading, whichever verb meets it."""

from decimal import Decimal

import kootable
import openpyxl
import pytest

PAGE = """<!DOCTYPE html><html lang="en"><title>Orchard</title>
<table>
<caption>Sales</caption>
<tr><td>Item<td>Revenue (in millions)
<tr><td>Fruit:<td>
<tr><td>Fresh<td hidden>₹999.00<td>₹12.50
<tr><td>Dried<td>₹7.25<sup>a</sup>
<tr><td>Nuts:<td>
<tr><td>Fresh<td>₹20.00
<tr><td>Dried<td>₹4.75
<tr><td>Total<td>₹44.50
</table>
<p><sup>a</sup> Estimated."""
RECORDS = [
    (("Fruit:",), "Fresh", 12.5),
    (("Fruit:",), "Dried", 7.25),
    (("Nuts:",), "Fresh", 20),
    (("Nuts:",), "Dried", 4.75),
]
REVENUE, TOTAL, UNIT, SCALE = "Revenue (in millions)", 44.5, "₹", 10**6


def assert_is_the_sales(table):
    assert [column.name for column in table.columns] == ["Item", REVENUE]
    assert [(record.group, record["Item"], record[REVENUE]) for record in table] == RECORDS
    assert [dict(row) for row in table.summary] == [{"Item": "Total", REVENUE: TOTAL}]
    assert (table[REVENUE].unit, table[REVENUE].scale) == (UNIT, SCALE)


@pytest.mark.parametrize("verb", [kootable.extract, kootable.mine])
def test_extract_and_mine_give_the_table(verb):
    (table,) = verb(PAGE)
    assert_is_the_sales(table)
    assert table[1].annotations[REVENUE].notes == ("Estimated.",)


ROWS = [
    ["Item", REVENUE],
    ["Fruit:", ""],
    ["Fresh", "₹12.50"],
    ["Dried", "₹7.25"],
    ["Nuts:", ""],
    ["Fresh", "₹20.00"],
    ["Dried", "₹4.75"],
    ["Total", "₹44.50"],
]


def as_csv(folder):
    (folder / "sales.csv").write_text("".join(",".join(row) + "\n" for row in ROWS), "utf-8")
    return folder / "sales.csv"


def as_workbook(folder):
    """The amounts are numbers that a format shows in rupees, and the hidden cell is in a hidden column."""
    book = openpyxl.Workbook()
    sheet = book.active
    for label, text in ROWS:
        is_amount = text.startswith(UNIT)
        sheet.append([label, 999 if is_amount else None, float(text[1:]) if is_amount else text or None])
        sheet.cell(sheet.max_row, 3).number_format = f'"{UNIT}"0.00'
    sheet.column_dimensions["B"].hidden = True
    book.save(folder / "sales.xlsx")
    return folder / "sales.xlsx"


@pytest.mark.parametrize("write", [as_csv, as_workbook])
def test_generate_reads_a_data_file_as_extract_reads_the_page(tmp_path, write):
    (table,) = kootable.extract(kootable.generate(write(tmp_path), caption="Sales"))
    assert_is_the_sales(table)


def find(datatype):
    """A concept for each row of each section, and one for the total."""
    rows = {name: {"labels": [name], "type": datatype} for name in ("Fresh", "Dried", "Total")}
    total = rows.pop("Total")
    sections = {name: {"labels": [name], **rows} for name in ("Fruit", "Nuts")}
    (table,) = kootable.find({**sections, "Total": total}, PAGE)
    return table


@pytest.mark.parametrize("currency", [UNIT, "INR"])
def test_find_gives_each_value_under_its_section_with_the_scale_applied(currency):
    table = find(currency)
    wanted = {f"{group.rstrip(':')} / {item}": value for (group,), item, value in RECORDS} | {"Total": TOTAL}
    assert dict(table[0]) == {name: Decimal(str(value)) * SCALE for name, value in wanted.items()}
    assert {column.unit for column in table.columns} == {currency} and not table.problems
    assert table[0].annotations["Fruit / Dried"].notes == ("Estimated.",)


def test_find_tells_the_unit_that_a_plain_number_drops():
    record = find("float")[0]
    assert (record["Total"], record.annotations["Total"].unit) == (TOTAL * SCALE, UNIT)


def test_find_skips_a_hidden_cell_in_a_column():
    page = "<table><tr><th>Item<th>Revenue (in millions)<tr><td>Fresh<td hidden>₹999<td>₹12.50"
    page += "<tr><td>Total<td>₹12.50</table>"
    (table,) = kootable.find({"revenue": {"labels": ["Revenue"], "type": UNIT}}, page)
    (extracted,) = kootable.extract(page)
    assert table[0]["revenue"] == extracted[0][REVENUE] * SCALE == 12_500_000
