import os
import subprocess
import sys
from pathlib import Path

import kootable
import pytest
from kootable.support.limits import MAX_PAGE_BYTES
from servers import table


@pytest.fixture
def write(tmp_path):
    def files(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(table())

    return files


def sources(done):
    return [found["source"] for found in done.json["tables"]]


def test_a_folder_means_its_pages_in_order(cli, write, tmp_path):
    write("site/b.HTM", "site/a/c.xhtml", "site/a.html", "site/d.txt", "site/node_modules/e.html", "site/f.html.j2")
    assert sources(cli("extract", "site")) == ["site/a/c.xhtml", "site/a.html", "site/b.HTM"]
    assert sources(cli("extract", "site", "--extensions", "TXT, .html.j2")) == ["site/d.txt", "site/f.html.j2"]
    assert len(kootable.extract(tmp_path / "site")) == 3


def test_what_git_ignores_is_left_out_unless_named(cli, write, tmp_path):
    write(
        ".git/info/exclude", "build/a.html", "docs/a.tmp.html", "docs/keep.tmp.html", "docs/local.html", "docs/z.html"
    )
    (tmp_path / ".git/info/exclude").write_text("local.html\n")
    (tmp_path / ".gitignore").write_text("\ufeff/build/\r\n*.tmp.html\r\n", "utf-8")
    (tmp_path / "docs/.gitignore").write_text("!keep.tmp.html\n")
    assert sources(cli("extract", ".")) == sources(cli("extract", "docs")) == ["docs/keep.tmp.html", "docs/z.html"]
    assert sources(cli("extract", "build", "docs/a.tmp.html")) == ["build/a.html", "docs/a.tmp.html"]


def test_no_symbolic_link_in_a_folder_is_followed(cli, write, tmp_path):
    write("site/a.html", "outside/b.html")
    for name, target in (("file.html", "../outside/b.html"), ("folder", "../outside"), ("loop", "."), ("x.html", "no")):
        (tmp_path / "site" / name).symlink_to(target)
    assert sources(cli("extract", "site")) == ["site/a.html"]
    assert sources(cli("extract", "site/file.html")) == ["site/file.html"]


def test_stdin_and_pipes_are_read(cli):
    assert sources(cli("extract", "-", stdin=table())) == ["-"]
    assert sources(cli("extract", "/dev/stdin", stdin=table())) == ["/dev/stdin"]
    assert cli("lint", "-").returncode == 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_bad_source_gets_one_line_and_the_rest_still_run(cli, write, tmp_path, jobs):
    write("first.html", "last.html")
    (tmp_path / "empty").mkdir()
    (tmp_path / "binary.html").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1")
    with (tmp_path / "huge.html").open("wb") as file:
        file.truncate(MAX_PAGE_BYTES + 1)
    causes = {
        "missing.html": "No such file",
        "missing.warc.gz": "No such file",
        "www.site.test": "https://",
        "x" * 300: "too long",
        "empty": "--extensions",
        "binary.html": "binary file",
        "huge.html": "limit of 128 MiB",
        "/dev/zero": "limit of 128 MiB",
    }
    done = cli("extract", "first.html", *causes, "last.html", "--jobs", jobs)
    assert done.returncode == 2 and sources(done) == ["first.html", "last.html"]
    for line, (name, cause) in zip(done.stderr.splitlines(), causes.items(), strict=True):
        assert line.startswith(f"kootable: {name}: ") and cause in line


def test_a_subfolder_that_cannot_be_listed_costs_no_other_page(write, tmp_path, monkeypatch):
    write("a/1.html", "locked/2.html", "z/3.html")
    listing = os.scandir

    def refusing(folder):  # permissions would not stop root
        if Path(folder).name == "locked":
            raise PermissionError(13, "Permission denied")
        return listing(folder)

    with monkeypatch.context() as patch, pytest.warns(UserWarning, match="locked: Permission denied"):
        patch.setattr(os, "scandir", refusing)
        assert len(kootable.extract(tmp_path)) == 2


@pytest.mark.parametrize("words", [["--jobs", "0"], ["--encoding", "klingon"]])
def test_a_bad_option_is_said_once(cli, write, words):
    write("a.html", "b.html")
    done = cli("extract", ".", *words)
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1 and words[1] in done.stderr


def test_python_reads_text_as_html_and_only_a_path_as_a_file(write, tmp_path):
    write("a.html")
    path = tmp_path / "a.html"
    with path.open() as text, path.open("rb") as binary:
        assert [len(kootable.extract(given)) for given in (path, text, binary, table(), table().encode())] == [1] * 5
    assert kootable.extract(bytes(path)) == []
    with pytest.raises(kootable.KootableError, match=r"pathlib\.Path"):
        kootable.extract(str(path))
    with pytest.raises(kootable.KootableError, match="No such file"):
        kootable.extract(tmp_path / "missing.html")


@pytest.mark.parametrize("verb", ["lint", "extract"])
def test_a_few_local_files_load_no_network_or_pool_library(write, tmp_path, verb):
    write("a.html", "b.html")
    code = f"import sys; from kootable.cli.main import main; main(['{verb}', 'a.html', 'b.html']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "b.html" in done.stdout and "kootable.sources.named" in loaded
    assert not loaded & {"aiohttp", "asyncio", "warcio", "multiprocessing", "concurrent.futures", "rich"}
