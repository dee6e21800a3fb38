import pytest
from tables import annotation, column, headed, read, second


@pytest.mark.parametrize(
    ("cell", "marks"),
    [
        ("48*", ("*",)),
        ("48**†", ("**", "†")),
        ("48<sup>1,2</sup>", ("1", "2")),
        ("48¹", ("1",)),
        ("48 [2]", ("2",)),
        ("48 (p)", ("p",)),
        ("48<sup>[3]</sup><sup>[4]</sup>", ("3", "4")),
        ("48<sup>ab</sup>", ("a", "b")),
    ],
)
def test_marks_leave_the_value(cell, marks):
    table = column(cell, "5")
    assert (second(table), annotation(table, 0).marks) == ([48, 5], marks)


def test_glued_letters_need_an_unbroken_run_from_a():
    run = [f"2.5{letter}" for letter in "abcdefgh"]
    assert second(column(*run, datatype="kg")) == [2.5] * 8
    assert second(column("2.5g", "3", datatype="kg")) == [0.0025, 3]
    assert second(column("2.5b", "3c", datatype="float")) == [None, None]


def test_undeclared_letters_need_a_legend_that_speaks_of_them():
    assert second(column("4.1a", "3.2ab")) == ["4.1a", "3.2ab"]
    assert second(column("4.1a", "3.2ab", note="Means with the same letter do not differ.")) == [4.1, 3.2]
    assert second(column("4.1p", "3.2", note="p = provisional")) == [4.1, 3.2]


def test_several_notes_in_one_cell():
    table = column("1*", "2**", note="* p &lt; 0.05; ** p &lt; 0.01")
    assert [annotation(table, row).notes for row in (0, 1)] == [("p < 0.05",), ("p < 0.01",)]


def test_a_sentence_does_not_begin_with_a_mark_that_nothing_uses():
    assert [(note.mark, note.text) for note in column("1", note="3 samples were lost.").notes] == [
        (None, "3 samples were lost.")
    ]


def test_notes_beside_the_table_stop_at_the_first_other_paragraph():
    after = "<p>† Estimated.</p><p>Source: the harbour log.</p><p>Other news.</p><p>* Unrelated.</p>"
    table = read(f"<div>{headed('Boat|Catch', 'Tern|4†', 'Skua|5')}</div>{after}")
    assert [(note.kind, note.mark, note.text) for note in table.notes] == [
        ("legend", "†", "Estimated."),
        ("source", None, "Source: the harbour log."),
    ]


def test_a_linked_mark_finds_its_note_and_is_no_link():
    cell = '4<sup><a href="#n1">[1]</a></sup>'
    after = '<h2>Notes</h2><ol><li id="n1"><a href="#r1">^</a> Counted twice.</ol>'
    found = annotation(read(headed("Boat|Catch", f"Tern|{cell}", "Skua|5") + after), 0)
    assert (found.marks, found.notes, found.links) == (("1",), ("Counted twice.",), ())


def test_words_lose_only_real_marks():
    cells = ["Oslo<sup>1</sup>", "A*", "x[2]", "R<sup>2</sup>", "12 km<sup>2</sup> of bog", "1<sup>st</sup> prize"]
    table = column(*cells, note="<sup>1</sup> The county.")
    assert second(table) == ["Oslo", "A*", "x[2]", "R²", "12 km² of bog", "1st prize"]


def test_a_headers_mark_moves_to_its_column():
    found = column("1", header="Yield<sup>a</sup> (kg)", note="<sup>a</sup> Dried.").columns[1]
    assert (found.name, found.unit, found.marks, found.notes) == ("Yield (kg)", "kg", ("a",), ("Dried.",))


def test_note_kinds_on_cell_or_row_and_hidden():
    foot = (
        '<tr hidden><td colspan="2" class="column-date">May 2026'
        '<tr class="source"><td colspan="2">Survey'
        '<tr><td colspan="2" class="desciption" style="display:none">All plots'
    )
    notes = read(headed("Plot|Trees", "North|4", foot=foot)).notes
    assert [(n.kind, n.text) for n in notes] == [
        ("date", "May 2026"),
        ("source", "Survey"),
        ("description", "All plots"),
    ]
