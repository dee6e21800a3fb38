"""`kootable lint`, `kootable.lint` and `kootable.fix`: choosing rules, ignore comments, and where fixes go."""

import io
import os
import pty
import stat
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import kootable
import pytest

TABLE = """<table>
  <tr><th>Fruit</th><th>Crates</th></tr>
  <tr><td>Apple</td><td>12</td></tr>
  <tr><td>Pear</td><td>7</td></tr>
</table>
"""
SCOPED = TABLE.replace("<th>", '<th scope="col">')
SCOPE = ("--select", "missing-scope")


def rules(done):
    return {finding["rule"] for finding in done.json["findings"]}


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.html"
    path.write_text(TABLE)
    return path


def test_exit_status(cli, project, page, tmp_path):
    (tmp_path / "empty.html").touch()
    assert cli("lint", project / "examples/harvest.html", "empty.html").returncode == 0
    assert cli("lint", page).returncode == 1
    done = cli("lint", "missing.html", page, "--format", "json")
    assert done.returncode == 2 and "missing.html" in done.stderr and "missing-caption" in rules(done)


def test_choosing_rules(cli, page):
    lint = partial(cli, "lint", page, "--format", "json")
    assert "missing-datatype" in rules(lint()) - rules(lint("--profile", "html"))
    assert rules(lint(*SCOPE, "--select", "missing-caption, missing-tfoot", "--ignore", "missing-tfoot")) == {
        "missing-scope",
        "missing-caption",
    }
    assert rules(lint("--profile", "html", "--select", "missing-tfoot")) == {"missing-tfoot"}


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--select", "missing-scpoe"], "did you mean missing-scope?"),
        (["--ignore", "zzz"], "`kootable rules`"),
        (["--profile", "strict"], "paper"),
        (["--diff", "--format", "json"], "give one of them"),
        (["--fix", "-"], "only source"),
        (["--schema", "absent.json"], "absent.json"),
        (["--config", "absent.toml"], "absent.toml"),
        (["--baseline", "absent.json"], "--write-baseline"),
    ],
)
def test_bad_options_get_one_line(cli, page, options, advice):
    done = cli("lint", page, *options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert advice in done.stderr


def test_api_and_command_agree(cli, page):
    listed = cli("lint", page, "--format", "json").json["findings"]
    assert listed and listed == [{key: getattr(found, key) for key in listed[0]} for found in kootable.lint(page)]
    assert len(kootable.lint(TABLE)) == len(kootable.lint(TABLE.encode())) == len(listed)
    with pytest.raises(kootable.KootableError, match="no profile"):
        kootable.lint(TABLE, profile="strict")


def test_schema(cli, page, tmp_path):
    (tmp_path / "schema.json").write_text(cli("schema", page).stdout)
    options = ("--schema", "schema.json", "--select", "schema-mismatch")
    assert cli("lint", page, *options).returncode == 0
    page.write_text(TABLE.replace("Crates", "Price"))
    assert rules(cli("lint", page, *options, "--format", "json")) == {"schema-mismatch"}
    assert kootable.lint(page, schema=tmp_path / "schema.json", select="schema-mismatch")


def test_a_plain_run_imports_nothing_heavy(cli, project, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[project]\ndependencies = ["kootable"]\n[tool.ruff]\n')
    (tmp_path / "page.html").write_bytes((project / "examples/harvest.html").read_bytes())
    done = cli("lint", "page.html", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "turbohtml" in loaded
    assert not loaded & {"jsonschema", "pathspec", "rapidfuzz", "difflib", "multiprocessing", "rich"}


# Ignore comments


def found(html, select="missing-caption,missing-scope,unused-ignore"):
    return [(finding.rule, finding.line) for finding in kootable.lint(html, select=select)]


@pytest.mark.parametrize(
    "comment",
    [
        "<!-- kootable-ignore missing-caption missing-scope -->",
        "<!--kootable-ignore: missing-caption,missing-scope-->",
        "<!-- kootable-ignore missing-caption, missing-scope: the heading names it -->",
        "<!-- kootable-ignore missing-caption missing-scope -- legacy -->",
        "<!-- kootable-ignore missing-caption --><!-- kootable-ignore missing-scope -->",
        "<title>In the head</title><!-- kootable-ignore --><div class=wide>",
    ],
)
def test_a_comment_covers_the_next_table_only(comment):
    assert found(f"{comment}\n{TABLE}{SCOPED}") == [("missing-caption", 7)]


def test_a_comment_covers_only_its_rules():
    assert found(f"<!-- kootable-ignore missing-scope -->\n{TABLE}") == [("missing-caption", 2)]


def test_a_comment_covers_nested_tables_and_partials():
    nested = TABLE.replace("<td>7", f"<td>{TABLE}")
    assert len(found(nested, "missing-scope")) == 4
    assert found(f"<!-- kootable-ignore missing-scope -->{nested}", "missing-scope,unused-ignore") == []
    row = '<tr><td colspan="x">1</td><td>2</td></tr>'
    assert found(row, "invalid-span") == [("invalid-span", 1)]
    assert found(f"<!-- kootable-ignore invalid-span -->\n{row}", "invalid-span,unused-ignore") == []


@pytest.mark.parametrize(
    ("html", "place", "words"),
    [
        (f"<p>\n  <!-- kootable-ignore missing-scope -->{SCOPED}", (2, 3), "no missing-scope finding"),
        (f"<!-- kootable-ignore missing-scpoe -->{SCOPED}", (1, 1), "did you mean missing-scope?"),
        (f"{SCOPED}<!-- kootable-ignore missing-scope -->", (6, 1), "no table follows"),
        (SCOPED.replace("<table>", "<table><!-- kootable-ignore -->") + SCOPED, (1, 8), "no table follows"),
    ],
)
def test_unused_comments(html, place, words):
    [finding] = kootable.lint(html, select="missing-scope,unused-ignore")
    assert (finding.rule, finding.severity, (finding.line, finding.column)) == ("unused-ignore", "warning", place)
    assert words in finding.message


def test_a_comment_for_a_rule_that_did_not_run_is_not_unused():
    html = f"<!-- kootable-ignore missing-tfoot -->{SCOPED}"
    assert "unused-ignore" not in {finding.rule for finding in kootable.lint(html, profile="html")}


def test_only_a_comment_ignores():
    assert ("missing-caption", 2) in found(f"<script>'<!-- kootable-ignore -->'</script>\n{SCOPED}")


# Fixing


def test_fix_keeps_the_mode_and_a_second_run_writes_nothing(cli, page, tmp_path):
    page.chmod(0o640)
    done = cli("lint", page, "--fix", *SCOPE)
    assert (done.returncode, done.stderr, page.read_text()) == (0, "Fixed 2 findings in 1 page.\n", SCOPED)
    written = page.stat()
    assert stat.S_IMODE(written.st_mode) == 0o640 and list(tmp_path.iterdir()) == [page]
    cli("lint", page, "--fix", *SCOPE)
    assert (page.stat().st_ino, page.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)


def test_fix_reports_what_is_left_where_it_now_is(cli, page):
    left = cli("lint", page, "--fix", "--format", "json")
    assert left.returncode == 1 and left.json == cli("lint", page, "--format", "json").json
    assert "missing-caption" in rules(left) and "missing-scope" not in rules(left)


def test_unsafe_fixes_need_both_options(cli, page):
    assert "add --fix" in cli("lint", page, "--unsafe-fixes").stderr and page.read_text() == TABLE
    cli("lint", page, "--fix")
    assert "datatype-" not in page.read_text()
    cli("lint", page, "--fix", "--unsafe-fixes")
    assert "datatype-integer" in page.read_text()


def test_a_read_only_file_is_refused_and_the_rest_are_fixed(cli, page, tmp_path):
    locked = tmp_path / "locked.html"
    locked.write_text(TABLE)
    locked.chmod(0o444)
    done = cli("lint", ".", "--fix", *SCOPE)
    assert done.returncode == 2 and "read-only" in done.stderr
    assert (locked.read_text(), page.read_text()) == (TABLE, SCOPED)


@pytest.mark.parametrize(("given", "wanted"), [(TABLE, SCOPED), (SCOPED, SCOPED), ("", "")])
def test_fix_from_stdin_to_stdout(cli, given, wanted):
    done = cli("lint", "-", "--fix", *SCOPE, stdin=given)
    assert (done.returncode, done.stdout) == (0, wanted)


def test_fix_leaves_ignored_tables_alone():
    comment = "<!-- kootable-ignore missing-scope -->"
    assert kootable.fix(comment + TABLE + TABLE, select="missing-scope") == comment + TABLE + SCOPED


def test_api_fix_returns_what_it_was_given_and_writes_nothing(page, tmp_path):
    fix = partial(kootable.fix, select=["missing-scope"])
    assert fix(TABLE) == fix(io.StringIO(TABLE)) == SCOPED
    assert fix(TABLE.encode()) == fix(page) == SCOPED.encode()
    assert page.read_text() == TABLE
    (tmp_path / "other.html").write_text(TABLE)
    with pytest.raises(kootable.KootableError, match="one page"):
        fix(tmp_path)


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode(),
        ("<p>text\n" * 9 + TABLE + "<p>text\n" * 9 + TABLE).replace("\n", "\r\n").encode(),
        TABLE.replace("\n", "").encode(),
        ("<meta charset=windows-1252>\n" + TABLE.replace("Apple", "Pêche")).encode("cp1252"),
    ],
    ids=["plain", "crlf", "one-line", "cp1252"],
)
def test_the_diff_applies_and_gives_the_fixed_page(content, tmp_path):
    page = tmp_path / "a page.html"
    page.write_bytes(content)
    argv = [sys.executable, "-m", "kootable", "lint", page.name, "--diff", "--unsafe-fixes"]
    done = subprocess.run(argv, cwd=tmp_path, capture_output=True)
    assert done.returncode == 1 and page.read_bytes() == content
    subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=done.stdout, cwd=tmp_path, check=True)
    assert page.read_bytes() == kootable.fix(content, unsafe=True) != content


def test_no_diff_for_a_clean_page(cli, project):
    done = cli("lint", project / "examples/harvest.html", "--diff")
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(("option", "is_coloured"), [("--diff", False), ("--unfold", True)])
def test_a_page_cannot_drive_the_terminal(page, option, is_coloured):
    page.write_text(TABLE.replace("Fruit", "\x1b]0;title\x07"))
    ours, theirs = pty.openpty()
    argv = [sys.executable, "-m", "kootable", "lint", page, option, *SCOPE]
    subprocess.run(argv, stdout=theirs, env={**os.environ, "TERM": "xterm", "NO_COLOR": ""})
    os.close(theirs)
    shown = os.read(ours, 10_000)
    os.close(ours)
    assert b"\\x1b]0;title\\x07" in shown and b"\x1b]" not in shown
    assert (b"\x1b[1;31m" in shown) == is_coloured


def test_a_url_has_a_diff_but_is_not_fixed_in_place(cli, page, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/page.html"
        refused, diff = cli("lint", url, "--fix"), cli("lint", url, "--diff")
        server.shutdown()
    assert refused.returncode == 2 and "--diff" in refused.stderr
    assert 'scope="col"' in diff.stdout


def test_jobs_change_nothing(cli, tmp_path):
    for number in range(40):
        (tmp_path / f"{number}.html").write_text(TABLE.replace("Apple", f"Apple {number}") * 5)
    (tmp_path / "kootable.toml").write_text('[per-file-ignores]\n"1*.html" = ["missing-scope"]')
    cli("lint", ".", "--select", "missing-caption", "--write-baseline", "known.json")
    one, two = (cli("lint", ".", "--baseline", "known.json", "--jobs", jobs).stdout for jobs in (1, 2))
    assert one == two and "hides 200 known" in one
