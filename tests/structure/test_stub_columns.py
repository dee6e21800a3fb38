"""How many columns label the rows, in a page, a file and a frame alike."""

import kootable
import pytest
from grids import FORMS, read_as
from tables import headed, read


def stubs(table):
    return sum(column.stub for column in table.columns)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("sketch", "count"),
    [
        ("Site|Eggs / Cliff|3 / Moor|2", 1),
        ("Rank|Eggs / 1|7 / 2|5 / 2|5 / 10|1", 1),
        ("Ring|Eggs / 731|7 / 208|5 / 455|5", 1),
        ("Year|Eggs / 2024|7 / 2023|5 / 2024|6", 1),
        ("Day|Eggs / 13.09.2026|7 / 14.09.2026|5", 1),
        ("Mass|Eggs / 2.5|3 / 3.1|2", 0),
        ("Price|Eggs / ₹12|3 / ₹9|2", 0),
        ("Share|Eggs / 12%|3 / <1%|2", 0),
        ("Depth (m)|Eggs / 4|3 / 9|2", 0),
        ("Chicks|Eggs / 4|7 / 2|5 / 4|6", 0),
        ("Site|Keeper|Eggs / Cliff|Ann|3 / Moor|Bob|2", 1),
        ("Site|Bird|Eggs / Cliff|Tern|3 / Cliff|Auk|1 / Moor|Skua|2", 2),
        ("Site|Bird|Eggs / Cliff|Tern|3 / ^|Auk|1 / Moor|Skua|2", 2),
        ("Site|Bird|Eggs / Cliff|Tern|3 / |Auk|1 / Moor|Skua|2", 2),
        ("Site|Year|Eggs / Cliff|2024|3 / Cliff|2025|1 / Moor|2024|2", 2),
        ("Site|Nests|Eggs / Cliff|4|3 / Cliff|5|1 / Moor|6|2", 1),
        ("Site|Bird|Call / Cliff|Tern|harsh / Cliff|Auk|deep / Moor|Skua|low", 1),
        ("Site|Bird / Cliff|Tern / Cliff|Auk", 1),
        ("Site|Bird|Age|Eggs / Cliff|Tern|old|3 / Cliff|Tern|young|1 / Cliff|Auk|old|2", 3),
        ("Site|Bird|Call|Eggs / Cliff|Tern|harsh|3 / Cliff|Auk|deep|1 / Moor|Tern|thin|2", 2),
        ("Site|Bird|Call|Coat|Eggs / Cliff|Tern|harsh|grey|3 / Cliff|Auk|deep|black|1", 1),
        ("A|B|C|D|E|F|G / a|b|c|d|1|2|3 / a|b|c|e|1|2|3 / a|b|f|d|1|2|3 / a|g|c|d|1|2|3", 3),
    ],
)
def test_the_same_stubs_in_every_form(form, sketch, count):
    assert stubs(read_as(form, sketch)) == count


@pytest.mark.parametrize("form", ["html", "xlsx"])
@pytest.mark.parametrize(
    ("sketch", "count"),
    [
        ("Place|<|Call / Cliff|north|harsh / Moor|south|low", 2),
        ("Site||Call / Cliff|north|harsh / Moor|south|low", 2),
        ("Site|Part|Eggs / Cliff|north|3 / Moor|south|2 / Elsewhere|<|1", 2),
        ("Site|Keeper|Eggs|< / ^|^|laid|lost / Cliff|Ann|3|1 / Moor|Bob|2|0", 2),
        ("Site|Eggs|<|Keeper|Nests / ^|laid|lost|^|^ / Cliff|3|1|Ann|4 / Moor|2|0|Bob|5", 1),
        ("Site|Birds|<|Nests / ^|kind|eggs|^ / Cliff|Tern|3|4 / Moor|Skua|2|5", 1),
    ],
)
def test_spans_show_a_wider_stub(form, sketch, count):
    assert stubs(read_as(form, sketch, header_rows=1 + ("^" in sketch))) == count


def test_the_evidence_for_a_wider_stub():
    table = read_as("html", "Site|Bird|Eggs / Cliff|Tern|3 / Cliff|Auk|1")
    assert table.evidence[2].startswith("2 stub columns: it takes them all to tell the rows apart")


@pytest.mark.parametrize(
    ("sketch", "count"),
    [
        ("!Mass|!Part|!Eggs / !2.5|!north|3 / !3.1|!south|2", 2),
        ("!Mass|!Eggs / !2.5|3 / 3.1|2", 0),
        ("!Mass|!Eggs / !2.5|3 / |2 / |1", 1),
        ("!Site|!Bird / !Cliff|!Tern / !Moor|!Skua", 1),
        ("!Site / Cliff / Moor", 0),
        ("!Site|<|!Eggs / Cliff|<|3 / Moor|<|2", 1),
        ("|!Site|!Eggs / |Cliff|3 / |Moor|2", 1),
    ],
)
def test_th_and_spacers(sketch, count):
    assert stubs(read_as("html", sketch, header_rows=1)) == count


@pytest.mark.parametrize(
    ("types", "row", "count"),
    [
        ("stub stub integer", "Cliff|Tern|3", 2),
        ("stub string integer", "<th>Cliff|<th>Tern|3", 2),
        ("string string integer", "Cliff|Tern|3", 0),
        ("string string string", "<th>Cliff|<th>Tern|<th>old", 3),
    ],
)
def test_declared_stubs(types, row, count):
    cols = "".join(f'<col class="datatype-{name}">' for name in types.split())
    assert stubs(read(headed("A|B|C", row, before=cols))) == count


def test_labels_that_repeat_in_a_long_frame():
    records = [{"Site": f"Site {n // 2}", "Bird": ["Tern", "Auk"][n % 2], "Eggs": n % 7} for n in range(1000)]
    assert stubs(kootable.extract(kootable.generate(records, caption="T"))[0]) == 2


def test_a_column_of_tables_labels_nothing():
    records = [{"Nests": [{"Eggs": 1}], "Site": "Cliff", "Birds": 3}]
    assert stubs(kootable.extract(kootable.generate(records, caption="T"))[0]) == 0


@pytest.mark.parametrize(
    ("sketch", "is_turned"),
    [
        ("Span:|long / Toll:|none", True),
        ("**Span|long / **Toll|none", True),
        ("Span:|long / Toll:|none / Deck:|oak / Rails|iron", True),
        ("Span:|long / Toll|none / Deck|oak / Rails|iron", False),
        ("Span:|long / |wide / |high / Toll:|none", False),
        ("Span|120 / Toll|none", True),
        ("Span|120 / Lanes|4", False),
        ("Span|120 / Toll|none / Span|80", False),
        ("1|120 / 2|none", False),
        ("Span|120|7 / Toll|none|none", False),
    ],
)
def test_keys_and_values_are_turned(sketch, is_turned):
    assert read_as("html", sketch).orientation == ("rows" if is_turned else "columns")
