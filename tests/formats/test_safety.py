"""Page text stays text, and files appear whole or not at all."""

import csv
import html
import io
import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, suppress

import kootable
import openpyxl
import pytest
from kootable import write
from ponds import PONDS, page
from test_formats import query, sheet_rows

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@SUM(A1)", "＝1+1"]
PLAIN = ["-5", "+3.5%", "-", "a=b", "<r><t>x</t></r>", "{=1}", "https://example.org/", "_x0041_"]
ACTIVE = page({"=A1": "string"}, [[html.escape(text)] for text in FORMULAS + PLAIN])
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")


def test_csv_guards_formulas_and_counts_them(cli):
    def cells(done):
        return [row[0] for row in csv.reader(io.StringIO(done.stdout))]

    done = cli("extract", "-", "--format", "csv", stdin=ACTIVE)
    assert cells(done) == ["'=A1", *(f"'{text}" for text in FORMULAS), *PLAIN]
    assert "6 cells given a leading '" in done.stderr
    done = cli("extract", "-", "--format", "csv", "--no-formula-guard", stdin=ACTIVE)
    assert (cells(done), done.stderr) == (["=A1", *FORMULAS, *PLAIN], "")


def test_xlsx_holds_text_and_no_formula(tmp_path):
    write(kootable.extract(ACTIVE), tmp_path / "out.xlsx")
    assert sheet_rows(tmp_path / "out.xlsx") == [[text] for text in ["=A1", *FORMULAS, *PLAIN]]
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        assert b"<f" not in book.read("xl/worksheets/sheet1.xml")


def test_sheet_names_are_legal_and_unique(tmp_path):
    captions = ["Notes", "history", "'a/b:[c]*?'", "x" * 40, "X" * 40, "///", "🌱" * 20 + "z"]
    write(kootable.extract("".join(page({"A": "integer"}, [["1"]], caption=c) for c in captions)), tmp_path / "o.xlsx")
    names = ["Notes 2", "history 2", "a b c", "x" * 31, "X" * 29 + " 2", "Table", "z", "Notes"]
    assert openpyxl.load_workbook(tmp_path / "o.xlsx").sheetnames == names


@pytest.mark.parametrize(
    ("name", "columns", "cell", "message"),
    [("o.xlsx", 1, "x" * 40_000, "40,000 characters in a cell"), ("o.db", 2001, "x", "2,001 columns and SQLite holds")],
    ids=["xlsx", "sqlite"],
)
def test_what_does_not_fit_is_refused(cli, tmp_path, name, columns, cell, message):
    source = page({f"C{x}": "string" for x in range(columns)}, [[cell] * columns])
    done = cli("extract", "-", "-o", name, stdin=source)
    assert done.returncode == 2
    assert message in done.stderr
    assert not [*tmp_path.iterdir()]


def test_sqlite_takes_any_header(tmp_path):
    headers = ['x"); DROP TABLE mine; --', "Name", "NAME", "select", "?"]
    source = page(dict.fromkeys(headers, "string"), [["a", "b", "c", "d", "e"]], caption="sqlite_master")
    write(kootable.extract(source), tmp_path / "o.db")
    names = [row[1] for row in query(tmp_path / "o.db", "PRAGMA table_info(table_sqlite_master)")]
    assert names == [headers[0], "Name", "NAME 2", "select", "?"]


def test_sqlite_replaces_only_its_own_earlier_copy(cli, tmp_path):
    path = tmp_path / "o.db"
    (tmp_path / "p.html").write_text(PONDS, encoding="utf-8")

    def change(script):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)

    def tables():
        return [name for (name,) in query(path, "SELECT name FROM sqlite_master WHERE name LIKE 'ponds%' ORDER BY 1")]

    change("CREATE TABLE Ponds (own); INSERT INTO Ponds VALUES (1)")
    cli("extract", "p.html", "-o", path)
    assert "1 table replaced" in cli("extract", "p.html", "-o", path).stderr
    assert tables() == ["Ponds", "ponds_2"]
    assert query(path, "SELECT (SELECT own FROM Ponds), count(*) FROM ponds_2") == [[1, 3]]
    change("ALTER TABLE ponds_2 ADD COLUMN checked")
    cli("extract", "p.html", "-o", path)
    for _ in range(2):
        cli("extract", "-", "-o", path, stdin=PONDS)
    assert tables() == ["Ponds", "ponds_2", "ponds_3", "ponds_4", "ponds_5"]


def test_a_file_that_is_no_database_is_left_alone(cli, tmp_path):
    (tmp_path / "o.db").write_text("my shopping list, " * 20)
    done = cli("extract", "-", "-o", "o.db", stdin=PONDS)
    assert (done.returncode, (tmp_path / "o.db").read_text()) == (2, "my shopping list, " * 20)
    assert "o.db: file is not a database" in done.stderr


@pytest.mark.parametrize("name", ["o.json", "o.csv", "o.parquet", "o.xlsx", "o.db", "o.zip", "datapackage.json"])
class TestAnExistingFileSurvives:
    @pytest.fixture
    def before(self, tmp_path, name):
        write(kootable.extract(PONDS), tmp_path / name)
        return self.contents(tmp_path)

    @staticmethod
    def contents(folder):
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    @posix
    def test_a_full_disk(self, tmp_path, name, before):
        import resource

        rows = [[os.urandom(100).hex()] for _ in range(2000)]
        done = subprocess.run(
            [sys.executable, "-m", "kootable", "extract", "-", "-o", name],
            input=page({"A": "string"}, rows),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
            capture_output=True,
            text=True,
            cwd=tmp_path,
        )
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
        assert "internal" not in done.stderr
        assert self.contents(tmp_path) == before

    def test_ctrl_c(self, tmp_path, name, before):
        def tables():
            yield from kootable.extract(page({"A": "integer"}, [["1"]]))
            raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            write(tables(), tmp_path / name)
        assert self.contents(tmp_path) == before

    def test_being_read_only(self, tmp_path, name, before):
        (tmp_path / name).chmod(0o444)
        with pytest.raises(kootable.KootableError, match="read-only"):
            write(kootable.extract(page({"A": "integer"}, [["1"]])), tmp_path / name)
        assert self.contents(tmp_path) == before

    def test_a_page_without_tables(self, cli, tmp_path, name, before):
        done = cli("extract", "-", "-o", name, stdin="<p>Closed today.")
        assert (done.returncode, self.contents(tmp_path)) == (1, before)
        assert f"{name} is not written" in done.stderr


def test_file_names_come_from_the_source_and_never_collide(cli, tmp_path):
    for name in ("a b.html", "A-B.html"):
        (tmp_path / name).write_text(page({"A": "integer"}, [["1"]], caption="../../x"))
    cli("extract", "a b.html", "A-B.html", "-o", "out/")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a-b-0-2.csv", "a-b-0.csv"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
@pytest.mark.parametrize("name", ["o.json", "o.parquet", "o.xlsx", "o.db", "o.zip"])
def test_a_source_whose_name_is_not_utf8(cli, tmp_path, name):
    (tmp_path / os.fsdecode(b"caf\xe9.html")).write_text(PONDS, encoding="utf-8")
    assert cli("extract", ".", "--merge", "-o", name).returncode == 0


def on_terminal(folder, source, *options, **environment):
    """What a terminal receives on stdout."""
    import pty

    (folder / "p.html").write_text(source, encoding="utf-8")
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8", **environment}
    argv = [sys.executable, "-m", "kootable", "extract", "p.html", *options]
    with subprocess.Popen(argv, stdout=theirs, stderr=subprocess.DEVNULL, cwd=folder, env=environment):
        os.close(theirs)
        shown = b""
        with os.fdopen(ours, "rb", buffering=0) as screen, suppress(OSError):
            while chunk := screen.read(4096):
                shown += chunk
    return shown.decode().replace("\r\n", "\n")


@posix
@pytest.mark.parametrize("format", ["table", "json", "jsonl", "csv"])
def test_no_escape_reaches_a_terminal(tmp_path, format):
    text = "a\x1b[31mb\x9b31mc\u202ed"
    source = page({text: "string"}, [[text]], caption=text, note=text)
    shown = on_terminal(tmp_path, source, "--format", format, NO_COLOR="1")
    assert "31m" in shown
    assert not {"\x1b", "\x9b", "\u202e"} & set(shown)
    if format == "jsonl":
        assert json.loads(shown)["values"] == kootable.extract(source)[0].records[0].values


@posix
def test_a_terminal_gets_a_table_and_no_binary(tmp_path):
    shown = on_terminal(tmp_path, PONDS)
    assert all(text in shown for text in ("\x1b[1mPonds", "float mg", "4.50 [*]", "<0.1", "7.2 ± 0.3", "After rain."))
    assert on_terminal(tmp_path, PONDS, "--format", "parquet") == ""
    assert "-----" in on_terminal(tmp_path, PONDS, PYTHONIOENCODING="ascii")


@posix
def test_a_narrow_terminal_cuts_no_value(tmp_path):
    numbers = [str(10**14 + x) for x in range(6)]
    head = {"Name": "stub", "Story": "string"} | {f"N{x}": "integer" for x in range(6)}
    shown = on_terminal(tmp_path, page(head, [["東京", "word " * 30, *numbers]]), COLUMNS="40", NO_COLOR="1")
    assert max(map(len, shown.splitlines())) <= 40
    assert all(number in shown for number in numbers)
    assert (shown.count("word"), shown.count("東京")) == (30, 4)
