"""A closed pipe, a full disk, Ctrl-C, a read-only file and a non-UTF-8 terminal each end cleanly."""

import os
import pty
import resource
import signal
import subprocess
import sys

import pytest
from tables import headed

KOOTABLE = [sys.executable, "-m", "kootable"]
PRINTING = {
    "lint": ["lint", "page.html", "--unfold"],
    "extract": ["extract", "page.html"],
    "mine": ["mine", "page.html"],
    "generate": ["generate", "data.csv", "--caption", "Towns"],
}
WRITING = {
    "fix": ["lint", "page.html", "--fix"],
    "baseline": ["lint", "page.html", "--write-baseline", "old.json"],
    "extract": ["extract", "page.html", "-o", "old.json"],
    "generate": ["generate", "data.csv", "--caption", "Towns", "-o", "old.html"],
}


@pytest.fixture
def folder(tmp_path):
    rows = [f"東京 {chr(0x4E00 + number)}|{number}" for number in range(3000)]
    (tmp_path / "page.html").write_text(headed("Town|Farms", *rows).replace("<td>", "<td align=left>"), "utf-8")
    (tmp_path / "data.csv").write_text("\n".join(["Town|Farms", *rows]).replace("|", ","), "utf-8")
    (tmp_path / "old.json").write_text('{"kootable-baseline": 1, "pages": {}}')
    (tmp_path / "old.html").write_text("<p>Old")
    return tmp_path


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("verb", PRINTING)
def test_a_closed_pipe_is_silent(folder, verb):
    with subprocess.Popen(
        [*KOOTABLE, *PRINTING[verb]], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.read(10)
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@pytest.mark.parametrize("verb", PRINTING)
def test_stdout_on_a_full_disk_gets_one_line(folder, verb, require):
    require(os.access("/dev/full", os.W_OK), "there is no /dev/full")
    done = subprocess.run(
        ["sh", "-c", '"$@" >/dev/full', "sh", *KOOTABLE, *PRINTING[verb]], cwd=folder, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n"), "No space left" in done.stderr) == (2, 1, True), done.stderr


def test_a_write_cut_short_is_noticed_when_python_is_unbuffered(folder):
    with (folder / "out.html").open("w") as file:
        done = subprocess.run(
            [*KOOTABLE, *PRINTING["generate"]],
            cwd=folder,
            stdout=file,
            env={**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64)),
        )
    assert (done.returncode, b"too large" in done.stderr) == (2, True)


@pytest.mark.parametrize("verb", WRITING)
def test_a_disk_that_fills_leaves_every_file_as_it_was(folder, verb):
    before = contents(folder)
    done = subprocess.run(
        [*KOOTABLE, *WRITING[verb]],
        cwd=folder,
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64)),
    )
    assert (done.returncode, "could not be written" in done.stderr, contents(folder)) == (2, True, before), done.stderr


@pytest.mark.parametrize("verb", WRITING)
def test_a_read_only_file_is_left_alone(folder, verb, cli):
    for file in folder.iterdir():
        file.chmod(0o444)
    before = contents(folder)
    done = cli(*WRITING[verb])
    assert (done.returncode, "read-only" in done.stderr, contents(folder)) == (2, True, before)


@pytest.mark.parametrize("words", [["extract", "-o", "old.json"], ["lint", "--write-baseline", "old.json"]])
def test_ctrl_c_leaves_no_half_written_file(folder, words):
    before = contents(folder)
    os.mkfifo(folder / "slow.html")
    argv = [*KOOTABLE, *words, "--jobs", "1", "page.html", "slow.html"]
    with subprocess.Popen(argv, cwd=folder, stderr=subprocess.PIPE) as child, (folder / "slow.html").open("w"):
        child.send_signal(signal.SIGINT)  # the pipe has opened, so the first page is done
        assert (child.stderr.read(), child.wait()) == (b"", 130)
    (folder / "slow.html").unlink()
    assert contents(folder) == before


@pytest.mark.parametrize("verb", PRINTING)
def test_an_ascii_terminal_gets_escapes(folder, verb):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "PAGER": "cat"}
    with subprocess.Popen(
        [*KOOTABLE, *PRINTING[verb]], cwd=folder, env=environment, stdout=terminal, stderr=terminal
    ) as child:
        os.close(terminal)
        shown = b""
        try:
            while part := os.read(screen, 65536):
                shown += part
        except OSError:  # how Linux says that the other end has closed
            os.close(screen)
    assert (child.returncode in (0, 1), shown.isascii(), b"Traceback" in shown) == (True, True, False)
    assert b"\\u6771" in shown or b"&#" in shown


def test_a_schema_is_never_written_over_its_page(folder, cli):
    before = contents(folder)
    done = cli("schema", "page.html", "-o", "./page.html")
    assert (done.returncode, "page being read" in done.stderr, contents(folder)) == (2, True, before)


@pytest.mark.parametrize("verb", [["schema"], ["extract", "--format", "json"]], ids=lambda verb: verb[0])
def test_a_page_in_a_folder_being_read_is_never_written_over(folder, cli, verb):
    before = contents(folder)
    done = cli(*verb, ".", "-o", "page.html")
    assert (done.returncode, "page being read" in done.stderr, contents(folder)) == (2, True, before)
    assert cli(*verb, ".", "-o", "old.json").returncode == 0


def test_a_terminal_keeps_its_own_stream():
    """On Windows no other stream shows Unicode."""
    code = """import atexit, sys; from kootable.cli.main import run
atexit.register(lambda: print(sys.stdout is sys.__stdout__, file=sys.stderr)); sys.argv[1:] = ["--version"]; run()"""
    screen, terminal = pty.openpty()
    done = subprocess.run([sys.executable, "-c", code], stdout=terminal, stderr=subprocess.PIPE, text=True)
    os.close(screen)
    os.close(terminal)
    assert done.stderr == "True\n"
