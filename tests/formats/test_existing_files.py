"""What is already at the output's place, or is being written there by another run, is not lost."""

import os
import signal
import subprocess
import sys

import kootable
import pytest
from ponds import PONDS, page
from test_formats import query

KOOTABLE = [sys.executable, "-m", "kootable"]
UNTIDY = "<table><tr><th>Town<th>Farms<tr><td>Aue<td>3<tr><td>Ulm<td>4</table>"


def birds(name, caption="Birds"):
    return page({"Bird": "stub", "Count": "integer"}, [[name, "4"]], caption=caption)


def shell(folder, line):
    return subprocess.run(["sh", "-c", line, "sh", *KOOTABLE], cwd=folder, capture_output=True, text=True)


def test_two_runs_at_once_both_fill_a_new_database(tmp_path):
    runs = []
    for name in "ab":
        (tmp_path / f"{name}.html").write_text(birds(name, name))
        os.mkfifo(tmp_path / f"{name}.pipe")
        words = ["extract", f"{name}.html", f"{name}.pipe", "-o", "new.db", "--jobs", "1"]
        runs.append(subprocess.Popen([*KOOTABLE, *words], cwd=tmp_path))
    # Once both pipes have opened, both runs are past their first table.
    with (tmp_path / "a.pipe").open("w") as one, (tmp_path / "b.pipe").open("w") as other:
        one.write(birds("c", "c"))
        other.write(birds("d", "d"))
    assert [run.wait() for run in runs] == [0, 0]
    assert [query(tmp_path / "new.db", f"SELECT Bird FROM {name}") for name in "abcd"] == [[[name]] for name in "abcd"]


def test_a_database_tells_pages_by_where_they_are_not_by_how_they_were_named(cli, tmp_path):
    for name in ("north", "south"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "index.html").write_text(birds(name))
        cli("extract", "index.html", "-o", "../all.db", cwd=tmp_path / name)
    (tmp_path / "south/index.html").write_text(birds("changed"))
    assert "1 table replaced" in cli("extract", "south/index.html", "-o", "all.db").stderr
    assert query(tmp_path / "all.db", "SELECT Bird FROM birds UNION ALL SELECT Bird FROM birds_2") == [
        ["north"],
        ["changed"],
    ]


def test_one_page_does_not_replace_a_merged_table_that_starts_with_it(cli, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.html").write_text(birds(name))
    for words in (["a.html", "b.html", "--merge"], ["a.html"], ["a.html", "b.html", "--merge"]):
        cli("extract", *words, "-o", "all.db")
    assert query(tmp_path / "all.db", "SELECT table_name FROM kootable_tables ORDER BY 1") == [["birds"], ["birds_2"]]
    assert query(tmp_path / "all.db", "SELECT Bird FROM birds") == [["a"], ["b"]]


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
@pytest.mark.parametrize("redirection", [">>log", "| cat >>log"])
def test_a_named_stdout_is_written_where_the_shell_put_it(tmp_path, name, redirection):
    (tmp_path / "p.html").write_text(birds("Rook"))
    (tmp_path / "log").write_text("old\n")
    shell(tmp_path, f'{{ "$@" extract p.html --format csv -o {name}; echo end; }} {redirection}')
    assert (tmp_path / "log").read_text() == "old\nBird,Count\nRook,4\nend\n"


@pytest.mark.parametrize(
    "words",
    [
        "extract p.html --schema s.json -o s.json",
        "extract p.html --schema s.json -o link.json",
        "extract - --format json -o p.html <p.html",
        "lint p.html --schema s.json --write-baseline s.json",
        "find model.toml p.html --format json -o model.toml",
        "generate data.csv --caption T -o data.csv",
    ],
)
def test_no_input_is_written_over(cli, tmp_path, project, words):
    (tmp_path / "p.html").write_text(birds("Rook"))
    (tmp_path / "data.csv").write_text("Bird,Count\nRook,4\n")
    (tmp_path / "model.toml").write_bytes((project / "examples/computer.toml").read_bytes())
    cli("schema", "p.html", "-o", "s.json")
    (tmp_path / "link.json").hardlink_to(tmp_path / "s.json")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    done = shell(tmp_path, f'"$@" {words}')
    assert (done.returncode, done.stderr.count("\n"), "internal" in done.stderr) == (2, 1, False)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("format", ["csv", "datapackage"])
def test_the_file_of_a_table_that_has_gone_is_named(cli, tmp_path, format):
    pages = {"a.html": birds("x") + PONDS, "b.html": PONDS, "other.html": PONDS}
    for name, html in pages.items():
        (tmp_path / name).write_text(html, encoding="utf-8")
    output = "-o", "out/", "--format", format
    cli("extract", *pages, *output)
    assert "earlier run" not in cli("extract", *pages, *output).stderr
    (tmp_path / "a.html").write_text(birds("x"))
    (tmp_path / "b.html").write_text("<p>Closed.")
    assert "not written by this one: out/a-1.csv, out/b-0.csv\n" in cli("extract", "a.html", "b.html", *output).stderr
    tables = kootable.extract(tmp_path / "a.html")
    tables[0].source = "a.html"
    assert kootable.write(tables, tmp_path / "out", format)[0].endswith("a-1.csv")


@pytest.mark.parametrize("has_link", [False, True])
def test_a_fix_keeps_the_owner_the_attributes_and_the_links(cli, tmp_path, has_link):
    file, link = tmp_path / "p.html", tmp_path / "link"
    file.write_text(UNTIDY)
    if os.geteuid() == 0:
        os.chown(file, 1234, 5678)
    file.chmod(0o640)
    try:
        os.setxattr(file, "user.origin", b"survey")
    except (OSError, AttributeError):
        pytest.skip("this file system has no extended attributes")
    if has_link:
        link.hardlink_to(file)
    before = file.stat()
    cli("lint", "p.html", "--fix", "--unsafe-fixes")
    after = file.stat()
    assert "scope" in file.read_text() and os.getxattr(file, "user.origin") == b"survey"
    assert (after.st_uid, after.st_gid, after.st_mode) == (before.st_uid, before.st_gid, before.st_mode)
    assert len([*tmp_path.iterdir()]) == after.st_nlink == 1 + has_link


def test_a_linked_file_may_become_shorter(tmp_path):
    (tmp_path / "o.csv").write_text("old " * 1000)
    (tmp_path / "link").hardlink_to(tmp_path / "o.csv")
    kootable.write(kootable.extract(birds("Rook")), tmp_path / "o.csv")
    assert (tmp_path / "link").read_text() == "Bird,Count\nRook,4\n"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_stop_leaves_no_temporary_file(tmp_path, number):
    (tmp_path / "p.html").write_text(birds("Rook"))
    os.mkfifo(tmp_path / "slow")
    argv = [*KOOTABLE, "extract", "p.html", "slow", "-o", "o.json", "--jobs", "1"]
    with (
        subprocess.Popen(
            argv, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
        ) as child,
        (tmp_path / "slow").open("w"),
    ):
        assert [*tmp_path.glob(".*.part")]
        child.send_signal(number)
        assert (child.stderr.read(), child.wait()) == (b"", 128 + number)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["p.html", "slow"]


def test_closed_streams_matter_only_where_data_is_printed(tmp_path):
    (tmp_path / "p.html").write_text(PONDS, encoding="utf-8")
    done = shell(tmp_path, '"$@" extract p.html >&-')
    assert (done.returncode, done.stderr) == (2, "kootable: the output: it is closed\n")
    assert shell(tmp_path, '"$@" extract p.html -o o.csv >&- 2>&-').returncode == 0
    assert (tmp_path / "o.csv").read_text("utf-8").count("\n") == 4


def test_a_linked_file_stays_whole_when_it_cannot_grow(tmp_path):
    target, finished = tmp_path / "old", tmp_path / "new"
    target.write_bytes(b"o" * 100)
    finished.write_bytes(b"n" * 100_000)
    (tmp_path / "link").hardlink_to(target)
    code = """import pathlib, resource; from kootable.formats.files import put_in_place
resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)); put_in_place(pathlib.Path("new"), pathlib.Path("old"))"""
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert ("File too large" in done.stderr, target.read_bytes()) == (True, b"o" * 100)
