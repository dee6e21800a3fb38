"""Merged and long tables."""

from datetime import date
from decimal import Decimal
from fractions import Fraction

import kootable
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kootable import long, merge
from kootable.convention.reshaping.convert import with_scales_applied
from ponds import PONDS, page


def tables(*pages):
    found = []
    for name, source in zip("abcdefgh", pages, strict=False):
        for table in kootable.extract(source):
            table.source = name
            found.append(table)
    return found


def rows(table, **options):
    return table.to_polars(**options).to_dicts()


def ordinary(header, *cells, caption="T"):
    body = "".join(f"<tr><td>Row {letter}<td>{cell}" for letter, cell in zip("xyz", cells, strict=False))
    return f"<table><caption>{caption}</caption><tr><th>Item<th>{header}{body}</table>"


def values(table):
    """The columns after the source and the stub."""
    return table.to_polars().drop("source", "Item", "caption", strict=False).to_dict(as_series=False)


def test_merge_joins_the_same_columns_in_any_order():
    first = page({"Item": "stub", "Mass": "kg"}, [["p", "1.5"]])
    second = page({"Mass": "g", "Item": "string"}, [["&lt;250 ± 5", "q"]])
    merged, apart = merge(tables(first, page({"Other": "integer"}, [["1"]]), second))
    assert [record.values for record in merged.records] == [
        {"source": "a", "Item": "p", "Mass": 1.5},
        {"source": "c", "Item": "q", "Mass": 0.25},
    ]
    annotation = merged.records[1].annotations["Mass"]
    assert (annotation.qualifier, annotation.uncertainty) == ("<", Decimal("0.005"))
    assert rows(apart) == [{"source": "b", "Other": 1}]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (("Mass (kg)", "2"), ("Mass (g)", "500"), {"Mass (kg)": [2, 0.5]}),
        (("Time (h)", "2"), ("Time (min)", "20"), {"Time (min)": [120, 20]}),
        (("Heat (°C)", "20"), ("Heat (K)", "300"), {"Heat (°C)": [20, 26.85]}),
        (("Sales (USD millions)", "2"), ("Sales (USD thousands)", "500"), {"Sales (USD millions)": [2, 0.5]}),
        (("Size", "2"), ("Size", "2.5"), {"Size": [2, 2.5]}),
        (("Size", "—"), ("Size", "2.5"), {"Size": [None, 2.5]}),
        (("Area", "10115"), ("Area", "01067"), {"Area": ["10115", "01067"]}),
        (("Price (USD)", "2"), ("Price (EUR)", "3"), {"Price (USD)": [2, None], "Price (EUR)": [None, 3]}),
        (("Mass", "2"), ("Mass (g)", "3"), {"Mass (integer)": [2, None], "Mass (g)": [None, 3]}),
        (("Size", "2.5"), ("Size", "large"), {"Size (float)": [2.5, None], "Size (text)": [None, "large"]}),
        (
            ("Price (USD)", "2 or 3"),
            ("Price (EUR)", "4 or 5"),
            {"Price (USD) (text)": ["2 or 3", None], "Price (EUR) (text)": [None, "4 or 5"]},
        ),
    ],
)
def test_merge_reconciles_or_keeps_apart(first, second, expected):
    (merged,) = merge(tables(ordinary(*first), ordinary(*second)))
    assert values(merged) == expected
    if len(expected) > 1:
        assert "is split" in merged.problems[-1].message


def test_merge_keeps_the_scale_of_each_value():
    body = "<tr><th>Item<th>Amount<tr><td>Income<td>$500<tr><td>Income per share<td>$2.00</table>"
    captions = ("Results (in millions)", "Results (in thousands, except per share data)")
    (merged,) = merge(tables(*(f"<table><caption>{caption}</caption>{body}" for caption in captions)))
    applied = with_scales_applied(merged)
    assert [list(record.values.values())[-1] for record in applied] == [500_000_000, 2, 500_000, 2]


def test_merge_keeps_what_tells_rows_apart():
    year = "<table><caption>Rain in {}</caption><tr><th>source<th>N<tr><td>Gauge<td>1</table>".format
    (merged,) = merge(tables(year(2025) + year(2026)))
    assert rows(merged)[1] == {"source 2": "a", "table": 1, "caption": "Rain in 2026", "source": "Gauge", "N": 1}


def test_merge_keeps_summaries_as_printed_and_marks_with_their_meanings():
    first = page({"Item": "stub", "Mass": "kg"}, [["p", "1*"]], note="* Wet.")
    second = page({"Item": "stub", "Mass": "g"}, [["q", "500*"]], foot=[["Total", "500"]], note="* Dry.")
    (merged,) = merge(tables(first, second))
    assert [record.annotations["Mass"].notes for record in merged.records] == [("Wet.",), ("Dry.",)]
    assert [note.text for note in merged.notes] == ["Wet. (a)", "Dry. (b)"]
    (total,) = merged.summary
    assert (total["source"], total["Mass"], total.annotations["Mass"].unit) == ("b", 500, "g")


def test_merging_in_steps_is_merging_at_once_and_changes_no_input():
    parts = tables(*(ordinary(f"Mass ({unit})", "1", "2") for unit in ("kg", "g", "t")))
    before = [*map(rows, parts)]
    assert rows(merge([*merge(parts[:2]), parts[2]])[0]) == rows(merge(parts)[0])
    assert [*map(rows, parts)] == before


_SECONDS = {"hour": 3600, "minute": 60, "second": 1, "ms": Fraction(1, 1000), "h": 3600, "min": 60, "s": 1}


@given(st.lists(st.tuples(st.sampled_from([*_SECONDS][:4]), st.integers(0, 10**20)), min_size=1, max_size=6))
def test_merged_durations_are_exact(drawn):
    (merged,) = merge(tables(*(page({"Time": unit}, [[number]]) for unit, number in drawn)))
    column = merged.columns[-1]
    assert [Fraction(v) * _SECONDS[column.unit] for v in column.body.values] == [n * _SECONDS[u] for u, n in drawn]


def test_merge_from_the_command_line(cli, tmp_path):
    for name, source in (
        ("a", ("Price (USD)", "2")),
        ("b", ("Price (USD thousands)", "3")),
        ("c", ("Price (EUR)", "4")),
    ):
        (tmp_path / f"{name}.html").write_text(ordinary(*source))
    done = cli("extract", "a.html", "b.html", "c.html", "--merge", "-o", "all.parquet")
    found = pyarrow.parquet.read_table(tmp_path / "all.parquet").to_pydict()
    assert (found["source"], found["Price (USD)"]) == (["a.html", "b.html", "c.html"], [2, 3000, None])
    assert done.returncode == 0
    assert "'Price (EUR)' from c.html" in done.stderr


def test_long_has_a_row_per_value():
    found = rows(long(kootable.extract(PONDS)[0]), summary=True)
    assert len(found) == 12
    filled = [{name: value for name, value in row.items() if value} for row in found]
    assert filled[1] == {"record": 1, "row": "Mill", "column": "Lead", "value": 4.5, "unit": "mg", "marks": "*"}
    assert filled[2] == {"record": 1, "row": "Mill", "column": "Seen", "text": "2026-05-01"}
    assert (filled[4]["value"], filled[4]["value [qualifier]"]) == (0.1, "<")
    assert filled[10] == {"row": "Mean", "column": "Lead", "value [text]": "not tested", "unit": "mg", "summary": True}


def test_long_gives_whole_paths():
    source = """<table><caption>Counts (in thousands)</caption>
    <thead><tr><th rowspan=2>Site<th rowspan=2>Age<th colspan=2>Spring<tr><th>Male<th>Female</thead>
    <tr><th colspan=4>Waders<tr><th>Fen†<th>&lt;5<td>1<td>2<tr><th>Moor<th>7<td>3<td>4
    <tfoot><tr><td colspan=4>† Flooded.</table>"""
    tidy = long(kootable.extract(source)[0])
    assert tidy.records[1].values == {
        "record": 1,
        "row": "Waders / Fen / <5",
        "column": "Spring / Female",
        "value": 2,
        "unit": None,
        "scale": 1000,
        "marks": None,
    }
    assert tidy.records[1].annotations["row"].notes == ("Flooded.",)


def test_long_keeps_the_one_type_that_all_values_have():
    tidy = long(kootable.extract(page({"From": "date", "To": "date"}, [["2026-01-02", "2026-03-04"]]))[0])
    assert [record["value"] for record in tidy.records] == [date(2026, 1, 2), date(2026, 3, 4)]


def test_long_with_merge_puts_any_tables_in_one_file(cli, tmp_path):
    for name, source in (("a", ("Mass (kg)", "2")), ("b", ("Colour", "red")), ("c", ("Mass (g)", "500"))):
        (tmp_path / f"{name}.html").write_text(ordinary(*source))
    done = cli("extract", "a.html", "b.html", "c.html", "--merge", "--long", "--stub-columns", "1", "--format", "csv")
    assert done.stdout.splitlines() == [
        "source,record,row,column,value,text,unit,scale,marks",
        "a.html,1,Row x,Mass (kg),2,,kg,,",
        "c.html,2,Row x,Mass (kg),0.5,,kg,,",
        "b.html,1,Row x,Colour,,red,,,",
    ]
