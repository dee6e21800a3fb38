"""Linting and fixing Markdown."""

import os
import shlex
import subprocess
import sys

import kootable
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

TABLE = "| Pond | Carp (kg) | Netted |\n|---|--:|---|\n| Mill | 12.5 | 2026-05-04 |\n| Weir | 7 | 2026-05-11 |\n"
COMMENT = '<!-- kootable caption="Stock" types="stub kg date" -->\n'


@pytest.fixture
def file(tmp_path):
    def write(text, name="ponds.md"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return write


def found(path, **options):
    return [(finding.rule, finding.line, finding.column) for finding in kootable.lint(path, **options)]


@pytest.mark.parametrize("profile", ["koo", "paper", "html"])
def test_a_declared_table_complies_and_is_not_edited(profile, file):
    path = file(f"# Ponds\n\n{COMMENT}{TABLE}| Total | 19.5 | |\n")
    assert found(path, profile=profile) == []
    assert kootable.fix(path, unsafe=True, profile=profile) == path.read_bytes()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TABLE, [("missing-caption", 1, 1), ("missing-datatype", 1, 1)]),
        (COMMENT + TABLE.replace("12.5", "12..5"), [("value-mismatch", 4, 10)]),
        (COMMENT.replace(" date", "") + TABLE, [("missing-datatype", 2, 22)]),
        (COMMENT.replace("date", "date date") + TABLE, [("column-count-mismatch", 2, 1)]),
        (COMMENT.replace("date", "dtae") + TABLE, [("unknown-datatype", 2, 22)]),
        (COMMENT + TABLE.replace("Pond", ""), [("missing-header", 2, 2)]),
        (COMMENT + TABLE + "| Leat | 1 | 2026-05-12 | late |\n", [("uneven-rows", 6, 27)]),
        (COMMENT + TABLE + "Counted by hand.\n", [("uneven-rows", 6, 1)]),
        (COMMENT + TABLE.replace("Mill", "List<T>"), [("broken-markup", 4, 7)]),
        (COMMENT + TABLE.replace("12.5", "{{ site.carp }}"), []),
        ("Write `{% if %}`.\n\n" + COMMENT + TABLE.replace("| 7", "| x7"), [("value-mismatch", 7, 10)]),
        ("<!-- kootable-ignore missing-caption, missing-datatype -->\n" + TABLE, []),
        ("> <!-- kootable-ignore missing-caption -->\n\n" + COMMENT + TABLE, [("unused-ignore", 1, 3)]),
    ],
)
def test_findings_stand_at_the_markdown(text, expected, file):
    assert found(file(text)) == expected


def test_a_report_shows_the_markdown_and_the_range_of_the_cell(file, cli):
    file(COMMENT + TABLE.replace("12.5", "**12..5**"))
    assert "| Mill | **12..5** |" in cli("lint", "ponds.md").stdout
    [finding] = kootable.lint(file(COMMENT + TABLE.replace("12.5", "**12..5**")))
    assert (finding.line, finding.column, finding.end_line, finding.end_column) == (4, 10, 4, 19)


def test_an_html_table_draws_the_rules_of_html_and_is_left_to_its_author(file):
    path = file("- Ponds\n\n  <table>\n  <tr><th>Pond<th>Carp\n  <tr><td>Mill<td>12\n  <tr><td>Weir<td>7\n  </table>\n")
    assert {("missing-tfoot", 3, 3), ("missing-scope", 4, 7)} <= set(found(path))
    assert not any(finding.fix for finding in kootable.lint(path))
    assert kootable.fix(path, unsafe=True) == path.read_bytes()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"# Stock\n\n{TABLE}", f"# Stock\n\n{COMMENT}\n{TABLE}"),
        (f"# Stock\n<!-- kootable caption='Mine' by=me-->\n{TABLE}", None),
        (f'# Stock\n<!-- kootable caption="" types="stub kg date" -->\n{TABLE}', f"# Stock\n{COMMENT}{TABLE}"),
        (f'# "Net" -> & \\<b\\>\n\n{TABLE}', None),
    ],
)
def test_the_unsafe_fix_writes_the_comment(before, after, file):
    path = file(before)
    assert kootable.fix(path) == before.encode()
    [old] = kootable.extract(path)
    fixed = kootable.fix(path, unsafe=True).decode()
    assert after in (None, fixed) and ("by=me" in before) == ("by=me" in fixed)
    assert found(file(fixed)) == []
    [new] = kootable.extract(path)
    assert (new.caption, list(new.records)) == (old.title, list(old.records))


def test_the_safe_fix_corrects_a_spelling(file):
    assert kootable.fix(file(COMMENT.replace("date", "Date") + TABLE)).decode() == COMMENT + TABLE


def test_a_fix_that_would_change_the_records_is_refused(file, cli):
    sections = "| Pond | Carp | Tench |\n|-|-|-|\n" + "".join(
        f"| **{side}** | | |\n| {side} mill | 4 | 2 |\n| {side} weir | 5 | 1 |\n" for side in ("East", "West")
    )
    path = file(f"{sections}\n{TABLE}")
    before = [list(table.records) for table in kootable.extract(path)]
    cli("lint", "--fix", "--unsafe-fixes", "ponds.md")
    assert [list(table.records) for table in kootable.extract(path)] == before
    assert 'types="stub kg date"' in path.read_text()


def test_mdx_gets_no_comment(file):
    path = file(f"# Stock\n\n{TABLE}", "ponds.mdx")
    assert found(path) and kootable.fix(path, unsafe=True) == path.read_bytes()


@given(
    st.sampled_from(["", "Étang.\n", "Étang.\n\n", "# Étang\n"]),
    st.sampled_from([("", ""), ("> ", "> "), ("- ", "  "), ("> 1. ", ">    "), ("!!! note\n\n    ", "    ")]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_fix_only_adds_its_comment(tmp_path_factory, above, prefixes, line_end, encoding):
    first, rest = prefixes
    text = above + first + TABLE.rstrip().replace("\n", "\n" + rest) + "\n"
    path = tmp_path_factory.mktemp("fix") / "ponds.md"
    path.write_bytes(before := text.replace("\n", line_end).encode(encoding))
    [old] = kootable.extract(path)
    path.write_bytes(after := kootable.fix(path, unsafe=True))
    remaining = iter(after)
    assert all(byte in remaining for byte in before)
    fixed = after.decode(encoding)
    assert fixed.count("\n") == fixed.count(line_end) and "\ufeff" not in fixed
    [new] = kootable.extract(path)
    assert list(new.records) == list(old.records) and all(column.declared for column in new.columns)
    assert kootable.fix(path, unsafe=True) == after


def test_a_folder_includes_markdown_when_asked(file, cli, project):
    file(TABLE)
    file((project / "examples/harvest.html").read_text(), "harvest.html")
    assert cli("lint", ".").returncode == 0
    assert "ponds.md:1:1" in cli("lint", ".", "--extensions", "html,md").stdout
    file('extensions = ["html", "md"]', "kootable.toml")
    assert "ponds.md:1:1" in cli("lint", ".").stdout


def test_a_baseline_holds_when_lines_move(file, cli):
    text = COMMENT + TABLE.replace("12.5", "12..5")
    file(text)
    cli("lint", "ponds.md", "--write-baseline", "known.json")
    file(f"# Ponds\n\n{text}| Leat | 3..1 | 2026-05-12 |\n")
    shown = cli("lint", "ponds.md", "--baseline", "known.json").stdout
    assert "3..1" in shown and "12..5" not in shown


def test_the_hook_checks_markdown_alone(file, project, tmp_path):
    [hook] = [hook for hook in yaml.safe_load((project / ".pre-commit-hooks.yaml").read_text()) if "mark" in hook["id"]]
    # In this environment, so that nothing has to be installed.
    hook |= {"language": "system", "entry": f"{shlex.quote(sys.executable)} -m {hook['entry']}"}
    file(yaml.safe_dump({"repos": [{"repo": "local", "hooks": [hook]}]}), ".pre-commit-config.yaml")
    file(TABLE)
    file("<table><tr><th>Pond<th>Carp<tr><td>Mill<td>4</table>", "ponds.html")
    for words in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *words], cwd=tmp_path, check=True)
    environment = {**os.environ, "PRE_COMMIT_HOME": str(tmp_path / ".cache")}
    argv = [sys.executable, "-m", "pre_commit", "run", "--color", "never"]
    done = subprocess.run(argv, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 1 and "ponds.md:1:1" in done.stdout and "ponds.html" not in done.stdout


@pytest.mark.parametrize(("last", "words"), [("1O", "'1O'"), ("Failed", "no column has a datatype; put")])
def test_types_are_not_offered_where_a_cell_would_be_hidden_or_lost(last, words):
    text = f"| Plot | Trees |\n|---|---|\n| North | 12 |\n| South | 14 |\n| East | 9 |\n| West | {last} |\n"
    [finding] = kootable.lint(text, select="missing-datatype")
    assert finding.fix is None and words in finding.message and kootable.fix(text, unsafe=True) == text


def test_a_comment_in_a_quotation_is_set_apart_from_its_table():
    fixed = kootable.fix("> ## Plots\n> | Plot | Trees |\n> |---|---|\n> | North | 12 |\n", unsafe=True)
    assert '> <!-- kootable caption="Plots" types="stub integer" -->\n>\n> | Plot' in fixed


def test_a_column_takes_the_unit_that_all_its_cells_print():
    text = "## Rope\n\n| Kind | Price | Length |\n|---|---|---|\n| Hemp | $4.50 | 30 ft |\n| Jute | $6.00 | 45 ft |\n"
    fixed = kootable.fix(text, unsafe=True)
    assert 'types="stub float integer"' in fixed and kootable.lint(fixed) == []
    assert [column.unit for column in kootable.extract(fixed)[0].columns] == [None, "$", "ft"]
    assert [finding.rule for finding in kootable.lint(fixed.replace("30 ft", "30"))] == ["value-mismatch"]
    built = '<!-- kootable types="stub float" --><table><tr><th>Kind<th>Price<tr><td>Hemp<td>$4.50</table>'
    assert '<col class="datatype-float" data-unit="$">' in kootable.fix(built)
