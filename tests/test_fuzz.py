"""Our own readers under Hypothesis."""

from collections import defaultdict
from contextlib import suppress
from datetime import date
from decimal import Decimal
from html import escape

import kootable
from babel.dates import format_date
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st
from tables import annotation, column, headed, read, second

LOCALES = st.sampled_from(["en-US", "en-GB", "en-IN", "de", "fr", "es", "it", "ru", "sv", "pt-BR", "ja", "ko"])
DATATYPES = st.sampled_from(
    [None, "integer", "float", "kg", "degC", "USD", "date", "time", "datetime", "string", "table"]
)
TOKENS = [
    *"0123456789.,-−+%$€()<>±*†[]:/ 'eEab△▲²",
    "10",
    "000",
    "kg",
    " g",
    "× 10",
    "n/a",
    "March",
    "2021",
    "pm",
    "年",
]
TOKENS += ["–", " to ", "¾", "SD ", "95% CI ", " h ", " min", "Q", "※", "▼", "億", "円", "th", "\n"]
TOKENS = [*map(escape, TOKENS), "<sup>", "</sup>", "<br>", "&nbsp;", "\x02", "\x03", "\x04", "１", " million"]
CELLS = st.lists(st.lists(st.sampled_from(TOKENS), max_size=7).map("".join), min_size=1, max_size=5)


@given(st.lists(st.decimals(-(10**12), 10**12, places=3), min_size=1, max_size=6), LOCALES)
def test_a_number_in_its_locales_form_is_read_right_or_left_as_text(numbers, locale):
    cells = [format_decimal(number, locale=locale.replace("-", "_")) for number in numbers]
    declared = column(*cells, datatype="float", lang=locale).columns[1]
    assert declared.body.values == numbers
    inferred = column(*cells, lang=locale).columns[1]
    assert inferred.type == "string" or inferred.body.values == numbers


# Later years are taken for those of another calendar.
DAYS = st.dates(date(1000, 1, 1), date(2200, 1, 1))


@given(st.lists(DAYS, min_size=1, max_size=4), LOCALES, st.sampled_from(["medium", "long"]))
def test_a_date_in_its_locales_form_is_read_right_or_left_as_text(days, locale, length):
    cells = [format_date(day, length, locale=locale.replace("-", "_")) for day in days]
    found = column(*cells, lang=locale).columns[1]
    assert found.body.values == days or (found.type == "string" and length == "medium")


@given(
    st.decimals(-(10**6), 10**6, places=4), st.sampled_from(["*", "†", "<sup>1</sup>", "[2]", " (p)", "<sup>a</sup>"])
)
def test_a_mark_never_changes_a_converted_value(grams, mark):
    table = column(f"{grams} g{mark}", datatype="kg")
    assert table.columns[1].body.values == [grams / 1000]
    assert len(annotation(table, 0).marks) == 1


@given(
    CELLS, DATATYPES, st.sampled_from(["en", "de", None]), st.sampled_from(["", "<sup>1</sup> One. * Two, by letters."])
)
def test_no_cell_is_lost_without_a_trace(cells, datatype, lang, note):
    table = column(*cells, datatype=datatype, lang=lang, note=note)
    as_text = second(column(*cells, datatype="string", lang=lang, note=note))
    for row, (value, text) in enumerate(zip(table.columns[1].body.values, as_text, strict=True)):
        assert value is not None or not text or annotation(table, row).text
        assert not isinstance(value, Decimal) or value.is_finite()
    misfits = [each for each in table.columns[1].body.annotations.values() if each.misfit]
    assert len(misfits) == sum(problem.severity == "error" for problem in table.problems)


NUMBER = st.decimals(0, 10**6, places=2)
COMPOUND = {
    "{} ({}–{})": ("low", "high"),
    "{} [{}, {}]": ("low", "high"),
    "{} (95% CI {} to {})": ("low", "high"),
    "{} ± {} ({}%)": ("uncertainty", "secondary"),
}


@given(st.lists(st.tuples(NUMBER, NUMBER, NUMBER), min_size=1, max_size=4), st.sampled_from(list(COMPOUND)), LOCALES)
def test_each_number_of_a_compound_cell_is_kept(rows, form, locale):
    rows = [(value, *sorted(others)) for value, *others in rows]
    shown = [[format_decimal(n, "0.00", locale=locale.replace("-", "_")) for n in row] for row in rows]
    table = column(*(form.format(*row) for row in shown), lang=locale)
    assert table.columns[1].body.values == [row[0] for row in rows]
    for at, (_, *others) in enumerate(rows):
        assert [getattr(annotation(table, at), name) for name in COMPOUND[form]] == others


SCALES = {"thousands": 10**3, "millions": 10**6, "billions": 10**9}
OPENINGS = st.sampled_from(["in", "In", "Dollars in", "$ in", "amounts in", "Unaudited, in", "all figures are in"])
CLOSINGS = st.sampled_from(["", " of dollars", ", except per share data", ", unaudited", " unless noted", "; restated"])


@given(OPENINGS, st.sampled_from(list(SCALES)), CLOSINGS, st.sampled_from(["above", "caption", "corner", "header"]))
def test_a_scale_is_applied_or_reported_and_never_lost(opening, word, closing, place):
    at = defaultdict(str, {place: f"({opening} {word}{closing})"})
    html = headed(f"{at['corner']}|2026 {at['header']}", "Sales|$4,210", "Costs|3,050", caption=at["caption"])
    table = read(f"<p>{at['above']}</p>{html}")
    found = table.columns[1]
    assert found.scale == SCALES[word] or (found.unit is found.scale is None and table.problems)


STATEMENT_WORDS = "in of per and or except share shares data millions thousands Billion mn '000 10⁶ $ € USD kg % n SD"
STATEMENT_WORDS += " ( ) [ ] , ; : / - 5 2024 単位 百万円 млн руб. Total rate year"
STATEMENT = st.lists(st.sampled_from([*STATEMENT_WORDS.split(), *" " * 12]), max_size=9).map("".join)


@given(STATEMENT, STATEMENT, STATEMENT, STATEMENT, st.sampled_from(["en", "de", "ja", None]))
def test_no_statement_changes_a_printed_number(above, corner, header, label, lang):
    html = headed(f"{corner}|Sum {header}", f"<th>Line {label}|4210", "<th>Costs|3050")
    assert second(read(f"<p>{above}</p>{html}", lang, table=0))[:2] == [4210, 3050]


@given(st.text("mkgsµ/*^-12·() °CKeV", min_size=1, max_size=12))
def test_any_unit_is_read_or_refused(unit):
    with suppress(kootable.KootableError):
        assert second(column("2 km", types={"Amount": unit}))[0] != 0


WORDS = [
    "",
    "",
    "Total",
    "Total cost",
    "Mean",
    "12",
    "3.5",
    "(4)",
    "$",
    ")",
    "%",
    "2021",
    "kg",
    "Name",
    "Name:",
    "Age: 4",
]
WORDS += ["(in millions)", "Source: us.", "* Wet.", "7*", "<b>Bold</b>", "<a href=#n>1</a>", "—", "Long words here"]
WORDS += ["<select><option>All</select>", "<table><tr><th>A<th>B<tr><td>x<td>1</table>"]
ATTRIBUTES = st.sampled_from(["", "", "", "", "", " colspan=2", " colspan=9", " rowspan=2", " rowspan=0", " hidden"])
CELL = st.builds("<{}{}>{}".format, st.sampled_from(["td", "td", "td", "th"]), ATTRIBUTES, st.sampled_from(WORDS))
ROW_START = st.sampled_from(
    [*["<tr>"] * 6, "<tr hidden>", "<tr bgcolor=red>", "<thead><tr>", "<tbody><tr>", "<tfoot><tr>"]
)
ROW = st.builds(lambda start, cells: start + "".join(cells), ROW_START, st.lists(CELL, max_size=4))
COLS = st.lists(DATATYPES.map(lambda name: f"<col class=datatype-{name or 'stub'}>"), max_size=4).map("".join)
TABLE = st.builds(
    "<table>{}{}{}</table>".format,
    st.sampled_from(["", "<caption>C</caption>"]),
    st.just("") | COLS,
    st.lists(ROW, max_size=7).map("".join),
)


@given(TABLE, st.sampled_from([{}, {}, {"hidden": True}, {"header_rows": 0, "stub_columns": 1}, {"header_rows": 2}]))
def test_any_arrangement_of_rows_is_read_linted_and_fixed(html, options):
    for table in kootable.extract(html, all=True, **options):
        assert all(len(record.values) == len(table.columns) for record in (*table.records, *table.summary))
        assert len(table.groups) in (0, len(table.records))
    assert all(finding.line == 1 for finding in kootable.lint(html))
    before, after = (kootable.extract(page, table=0)[0] for page in (html, kootable.fix(html)))
    assert [record.values for record in after.records] == [record.values for record in before.records]
