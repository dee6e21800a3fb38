import gzip
import itertools
import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest
from jobs import content_and_worker
from kootable.page.source import Source
from kootable.sources.jobs import run_job
from servers import Site, table
from test_warc import response

COMMAND = [sys.executable, "-m", "kootable"]


def run(contents, jobs=2):
    return run_job(content_and_worker, (Source(f"page {n}", content=text) for n, text in enumerate(contents)), jobs)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for number in range(500):
        (folder / f"{number:03}.html").write_text(table(f"{number}.50") if number % 97 else "\0\0\0")
    return folder


@pytest.mark.parametrize("words", [["lint"], ["lint", "--format", "json"], ["extract"], ["extract", "--merge"]])
def test_output_does_not_depend_on_jobs(cli, folder, words):
    alone, *pooled = (cli(*words, folder, *jobs) for jobs in (["--jobs", "1"], ["--jobs", "3"], []))
    # The text report folds the findings that pages share.
    assert ("in 494 pages" if words == ["lint"] else "499.html") in alone.stdout
    assert alone.stderr.count("binary file") == 6
    for done in pooled:
        assert (done.returncode, done.stdout, done.stderr) == (alone.returncode, alone.stdout, alone.stderr)


def test_results_keep_their_order_behind_a_slow_page():
    contents = ["slow", *map(str, range(300))]
    texts, workers = zip(*run(contents), strict=True)
    assert list(texts) == contents and len(set(workers) - {os.getpid()}) == 2
    assert not multiprocessing.active_children()


def test_the_pool_starts_only_when_it_pays():
    assert {worker for _, worker in run(["a"] * 20, None)} == {os.getpid()}
    is_pooled = os.getpid() not in {worker for _, worker in run(["a"] * 2000, None)}
    assert is_pooled == (len(os.sched_getaffinity(0)) > 1)


def test_an_endless_input_is_read_only_a_little_ahead():
    taken = itertools.count()
    with closing(run("x" * 100_000 for _ in taken)) as results:
        assert len(list(itertools.islice(results, 500))) == 500
    assert next(taken) < 600 and not multiprocessing.active_children()


def test_a_page_that_fails_or_kills_its_worker_costs_no_other(tmp_path):
    (tmp_path / "flag").touch()
    contents = [*map(str, range(200))]
    contents[0] = contents[150] = contents[151] = "die"
    contents[60], contents[70], contents[80] = "fail", "unpicklable", f"die once {tmp_path / 'flag'}"
    results = list(run(contents))
    errors = {n: str(result) for n, result in enumerate(results) if isinstance(result, Exception)}
    assert list(errors) == [0, 60, 70, 150, 151]
    assert errors[150].startswith("page 150: its worker died") and "a fault of ours" in errors[60]
    assert all(result[0] == contents[n] for n, result in enumerate(results) if n not in errors)


@pytest.mark.parametrize(("ending", "status"), [("ctrl-c", 130), ("closed pipe", 141), ("kill", -signal.SIGKILL)])
def test_no_worker_outlives_the_command(folder, ending, status):
    words = [*COMMAND, "extract", *[folder] * 50, "--jobs", "2"]
    child = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)
    child.stdout.read(100_000)
    if ending == "ctrl-c":
        os.killpg(child.pid, signal.SIGINT)
    elif ending == "kill":
        child.kill()
    else:
        child.stdout.close()
    # The workers hold stderr too, so it ends only when they all have.
    _, said = child.communicate(timeout=30)
    assert child.returncode == status and all(b"binary file" in line for line in said.splitlines())


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_memory_stays_level_over_an_archive(tmp_path, jobs):
    # A small process starts the command, since a child's peak includes that of the process that it was forked from.
    peak = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL, check=True);"
    peak += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    record = gzip.compress(response(table(before="<p>Some <b>prose</b>" * 1000)))
    peaks = []
    for pages in (300, 1500):
        (tmp_path / "a.warc.gz").write_bytes(record * pages)
        argv = [sys.executable, "-c", peak, *COMMAND, "extract", tmp_path / "a.warc.gz", "--jobs", jobs]
        peaks.append(int(subprocess.run(argv, capture_output=True, check=True).stdout))
    assert peaks[1] < 1.15 * peaks[0]


def test_workers_need_not_be_forked(cli, folder):
    code = "import multiprocessing as m; m.set_start_method('spawn'); from kootable.cli.main import run; run()"
    for verb in ("lint", "extract"):
        done = subprocess.run([sys.executable, "-c", code, verb, folder, "--jobs", "2"], capture_output=True)
        assert done.stdout.decode() == cli(verb, folder, "--jobs", "1").stdout


def on_a_terminal(*words, cwd):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.DEVNULL, stderr=theirs, cwd=cwd, env=environment):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while block := os.read(ours, 4096):
                shown += block
    os.close(ours)
    return shown.decode()


def test_progress_shows_on_a_terminal_only_and_is_erased(cli, tmp_path):
    with Site({"/": lambda _: time.sleep(0.6) or table()}) as site:
        shown = on_a_terminal("extract", site.url(), site.url(), "--jobs", "1", cwd=tmp_path)
        assert "[############------------]  50%  1 page" in shown and shown.endswith("\x1b[J")
        shown = on_a_terminal("crawl", site.url(), "-o", "a.warc.gz", "--delay", "0", cwd=tmp_path)
        assert "100%  1 saved" in shown and shown.endswith("\x1b[Ja.warc.gz: 1 saved, 0 skipped, 0 failed\r\n")
        assert cli("extract", site.url()).stderr == ""
