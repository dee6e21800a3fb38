"""Markdown as a source: what is a table, what its cells hold, and where they are."""

import io
from decimal import Decimal

import kootable
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

TABLE = "| Pond | Carp |\n|---|--:|\n| Mill | 12 |\n| Weir | 7 |\n"
ROWS = [["Mill", 12], ["Weir", 7]]


def named(text, name="ponds.md"):
    file = io.StringIO(text, newline="")
    file.name = name
    return file


def read(text, **options):
    return kootable.extract(named(text), **options)


def rows(table):
    return [list(record.values()) for record in table.records]


def indented(text, prefix):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "Counted in May.\n" + TABLE,
        "Pond | Carp\n:-:|-\nMill | 12\nWeir | 7",
        indented(TABLE, "> "),
        "- Ponds\n\n" + indented(TABLE, "  "),
        "- Pond | Carp\n  -- | --\n  Mill | 12\n  Weir | 7\n",
        '!!! note "May"\n\n' + indented(TABLE, "    ") + "\nAfter.\n",
        '=== "May"\n\n    ??? tip\n\n' + indented(TABLE, " " * 8),
        f":::note\n{TABLE}:::\n",
        f"````{{note}}\n:class: wide\n\n{TABLE}````\n",
        f"{TABLE}{{: .wide}}\n",
        f"{{{{< wide >}}}}\n{TABLE}{{{{< /wide >}}}}\n",
        f"<details>\n<summary>May</summary>\n\n{TABLE}\n</details>\n",
        f"Give the page a <title> and a <textarea>.\n\n{TABLE}",
        f"---\ntitle: a | b\n---\n{TABLE}",
        f"---\n\n{TABLE}\n---\n",
    ],
)
def test_a_table_is_found_wherever_authors_put_one(text):
    [table] = read(text)
    assert ([column.name for column in table.columns], rows(table), table.problems) == (["Pond", "Carp"], ROWS, [])
    assert "Carp" in text.split("\n")[table.line - 1]


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{TABLE}```\n",
        f"```{{code-block}} md\n{TABLE}```\n",
        indented(TABLE, "    "),
        "!!! note\n\n" + indented(TABLE, " " * 8),
        "Write `<table><tr><th>A<th>B<tr><td>1<td>2</table>`.",
        f"---\nsample: |\n{indented(TABLE, '  ')}---\n",
        f'+++\nsample = """\n{TABLE}"""\n+++\n',
        f"<!--\n{TABLE}\n-->\n",
    ],
)
def test_code_front_matter_and_comments_hold_no_table(text):
    assert read(text, all=True) == [] and kootable.lint(named(text)) == []


def test_cells_read_as_they_are_shown():
    [table] = read(
        "# Stock {#stock}\n\n| Pond | Carp (kg) |\n|-|-|\n| **Mill** `a\\|b` | ~~9~~ 12 |\n"
        "| [Weir][w] &amp; \\*leat\\* | 7.5[^wet] |\n\n[w]: https://example.org\n[^wet]: Wet.\n"
    )
    assert (table.title, rows(table)) == ("Stock", [["Mill a|b", 12], ["Weir & *leat*", Decimal("7.5")]])
    assert [(note.mark, note.text) for note in table.notes] == [("1", "Wet.")]


def test_the_comment_a_directive_and_the_front_matter_declare():
    text = '---\nlang: de\n---\n<!-- kootable caption="Besatz" types="stub kg" -->\n' + TABLE.replace("12", "1.204")
    first, second = read(f"{text}\n```{{table}} Stock\n{TABLE}```\n")
    assert (first.caption, first.columns[1].unit, rows(first)[0]) == ("Besatz", "kg", ["Mill", 1204])
    assert second.caption == "Stock"


def test_a_problem_has_its_place_in_a_table_of_pipes_or_of_html():
    comment = '<!-- kootable types="stub integer" -->\n'
    html = "<table><tr><th>Pond<th>Carp\n<tr><th>Mill <td>1x2\n</table>\n"
    tables = read("Two\nlines.\n\n" + indented(comment + TABLE.replace("12", "1x2") + "\n" + comment + html, "> "))
    assert [(problem.line, problem.column) for table in tables for problem in table.problems] == [(7, 12), (12, 16)]


def test_a_cell_beyond_the_header_is_reported():
    [table] = read(TABLE + "| Leat | pit | 3 |\n| Moat | 4 | |\n")
    [lost] = [problem for problem in table.problems if "left out" in problem.message]
    assert (lost.line, lost.column) == (5, 16) and "'3'" in lost.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [(TABLE.replace("|---|--:|", "|---|"), "its header has 2 cells"), (f"<div><!--\n\n{TABLE}", "left open")],
)
def test_a_table_that_does_not_come_about_is_reported(text, cause, cli, tmp_path):
    (tmp_path / "ponds.md").write_text(text)
    assert cause in cli("extract", "ponds.md").stderr
    assert cause in read(f"{TABLE}\n{text}")[0].problems[0].message
    assert [finding.rule for finding in kootable.lint(named(text)) if cause in finding.message] == ["broken-markup"]


@pytest.mark.parametrize("text", ["> " * 200 + "a", "|a" * 300 + "\n" + "|-" * 300 + "\n" + "b\n" * 300])
def test_input_past_a_limit_is_refused(text):
    with pytest.raises(kootable.KootableError, match="limit"):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("name", "line_end"), [("a.md", "\r\n"), ("A.MD", "\r"), ("a.markdown", "\n")])
def test_files_as_people_save_them(encoding, name, line_end, tmp_path):
    (tmp_path / name).write_bytes(TABLE.replace("Mill", "Mühle").replace("\n", line_end).encode(encoding))
    assert rows(kootable.extract(tmp_path / name)[0]) == [["Mühle", 12], ["Weir", 7]]


def test_text_with_no_name_is_markdown_unless_it_has_the_structure_of_html(cli):
    assert rows(kootable.extract(TABLE)[0]) == ROWS
    assert cli("extract", "-", "--format", "csv", stdin=TABLE).stdout.split() == ["Pond,Carp", "Mill,12", "Weir,7"]
    assert kootable.extract(f"<pre>\n{TABLE}</pre>") == kootable.extract(named(TABLE, "ponds.html")) == []


def test_every_verb_reads_it(cli, tmp_path):
    (tmp_path / "ponds.md").write_text(f"Lake survey\n\n- Warden: Ada\n\n{TABLE}| Leat | 3 |\n")
    (tmp_path / "model.toml").write_text('[concepts.warden]\nlabels = ["Warden"]\n')
    assert "Carp" in cli("schema", "ponds.md").stdout
    assert "Weir" in cli("mine", "ponds.md").stdout
    assert "Ada" in cli("find", "model.toml", "ponds.md").stdout


PIECES = [
    "a",
    "b c",
    "7",
    "é",
    "\\|",
    "\\",
    "*",
    "**",
    "`",
    "~~",
    "[",
    "](u)",
    "&amp;",
    "&#10;",
    "<b>",
    "</b>",
    "<",
    " ",
    "\t",
]
CELLS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
ABOVE = [
    "",
    "Text\nand `more\ncode`.\n\n",
    "Title\n===\n",
    "```\ncode\n```\n",
    "    code\n\n",
    '[r]: u "a\nb"\n\n[r]\n\n',
]


@given(
    st.lists(st.lists(CELLS, min_size=1, max_size=4), min_size=1, max_size=4),
    st.sampled_from(ABOVE),
    st.sampled_from(["", "  ", "> ", ">> "]),
)
def test_texts_are_those_of_the_library_and_places_those_of_the_source(body, above, prefix):
    from kootable.page.loader import load_page
    from kootable.page.source import Source

    lines = ["| A | B | C |", "|-|-|-|", *("| " + " | ".join(cells) + " |" for cells in body)]
    text = above + indented("\n".join(lines), prefix)
    page = load_page(Source("a.md", content=text))
    plain = load_page(Source(content=MarkdownIt("js-default", {"html": True}).render(text)))
    cells = page.root.select("td")
    assert [cell.text.split() for cell in cells] == [cell.text.split() for cell in plain.root.select("td")]
    written = [cell.strip() for row in body for cell in (*row, "", "")[:3]]
    for number, (cell, source) in enumerate(zip(cells, written, strict=True)):
        line, column = page.position(cell)
        assert line == above.count("\n") + 3 + number // 3
        assert text.split("\n")[line - 1].startswith(source, column - 1)
