import gzip
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from jobs import content_and_worker
from kootable.page.source import Source
from kootable.sources.batches import in_order
from kootable.sources.cluster import Cluster
from servers import table
from test_warc import numbered

# Everything listens on loopback, and no dashboard is served.
SCHEDULER = """
import asyncio
from distributed import Scheduler

async def main():
    async with Scheduler(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0",
                         allowed_failures=0) as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()

asyncio.run(main())
"""
WORKER = """
import asyncio, sys
from distributed import Worker

async def main():
    async with Worker(sys.argv[1], host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0") as w:
        print(w.address, flush=True)
        await w.finished()

asyncio.run(main())
"""


@contextmanager
def started(code, *words, cwd):
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1]), "DASK_TEMPORARY_DIRECTORY": str(cwd)}
    argv = [sys.executable, "-c", code, *words]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=cwd, env=environment) as child:
        try:
            child.address = child.stdout.readline().decode().strip()
            assert child.address.startswith("tcp://127.0.0.1:")
            yield child
        finally:
            child.kill()


@pytest.fixture
def cluster(tmp_path_factory):
    """A scheduler and two workers, each a process, in a folder other than the command's."""
    elsewhere = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        scheduler = stack.enter_context(started(SCHEDULER, cwd=elsewhere))
        yield scheduler, [stack.enter_context(started(WORKER, scheduler.address, cwd=elsewhere)) for _ in range(2)]


def test_a_killed_worker_does_not_change_the_output(cli, cluster, tmp_path):
    scheduler, workers = cluster
    (tmp_path / "page.html").write_text(table())
    (tmp_path / "empty.html").touch()
    (tmp_path / "kootable.toml").write_text('ignore = ["missing-caption"]\n')
    (tmp_path / "a.warc.gz").write_bytes(b"".join(map(gzip.compress, numbered(1500))))
    (tmp_path / "cut.warc").write_bytes(b"".join(numbered(50))[:-30])
    words = ["extract", "page.html", "a.warc.gz", "missing.html", "empty.html", "cut.warc"]
    local = cli(*words, "--jobs", "1")
    assert len(local.json["tables"]) == 1550

    argv = [sys.executable, "-m", "kootable", *words, "--dask", scheduler.address]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=tmp_path, bufsize=0) as child:
        # The pipe holds little, so the run is under way, and far from done, when the worker is killed.
        start = child.stdout.read(1000)
        workers[0].kill()
        rest, said = child.communicate(timeout=120)
    assert (child.returncode, (start + rest).decode(), said.decode()) == (2, local.stdout, local.stderr)

    words = ["lint", "page.html", "cut.warc"]
    linted = cli(*words, "--dask", scheduler.address).stdout
    assert linted == cli(*words).stdout and "page.html" in linted and "missing-caption" not in linted


def test_a_worker_that_dies_in_a_batch_loses_no_page(cluster, tmp_path):
    (tmp_path / "flag").touch()
    contents = [*map(str, range(60)), f"die once {tmp_path / 'flag'}", *map(str, range(20))]
    with Cluster(cluster[0].address, content_and_worker, []) as workers:
        results = list(in_order(workers, [Source("page", content=text) for text in contents]))
    assert [text for text, _ in results] == contents
    assert {pid for _, pid in results} == {worker.pid for worker in cluster[1]}
    assert [worker.poll() for worker in cluster[1]].count(None) == 1


def test_a_scheduler_that_goes_ends_the_run_with_one_line(cluster, tmp_path):
    (tmp_path / "a.warc").write_bytes(b"".join(numbered(3000)))
    argv = [sys.executable, "-m", "kootable", "extract", "a.warc", "--dask", cluster[0].address]
    environment = {**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s"}
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=tmp_path, env=environment) as child:
        child.stdout.read(1000)
        cluster[0].kill()
        _, said = child.communicate(timeout=120)
    assert child.returncode == 2 and len(said.splitlines()) == 1 and b"check that the scheduler runs" in said


def test_a_bad_address_or_a_missing_extra_gets_one_line(cli, tmp_path):
    done = cli("extract", "-", "--dask", "nonsense://127.0.0.1:x")
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1 and "tcp://host:port" in done.stderr
    (tmp_path / "distributed.py").write_text("raise ImportError('not installed')")
    assert "pip install '.[dask]'" in cli("extract", "-", "--dask", "x", env={"PYTHONPATH": str(tmp_path)}).stderr
