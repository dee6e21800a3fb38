"""Worker processes on this machine.

The standard pools answer one worker's death by hanging, or by killing the others in the middle of their writes.
"""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection, wait
from typing import Self, cast

from ..page.source import Source
from .batches import Batch, PickledResults, run_batch

_SECONDS_TO_STOP = 2


class Pool:
    """Up to `count` processes, started as they are needed and replaced when they die. Each has one batch at a time."""

    def __init__(self, job: Callable[[Source], object], processes: int) -> None:
        self._job, self.count = job, processes
        self._processes: dict[Connection, multiprocessing.Process] = {}
        self._busy: dict[Connection, int] = {}
        self._waiting: deque[tuple[int, Batch]] = deque()
        self._done: dict[int, PickledResults | None] = {}
        self._tickets = count()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pipe, process in self._processes.items():
            pipe.close()
            if pipe in self._busy:
                process.terminate()
        for pipe in list(self._processes):
            self._retire(pipe)

    def submit(self, batch: Batch) -> int:
        ticket = next(self._tickets)
        self._waiting.append((ticket, batch))
        self._exchange(timeout=0)
        return ticket

    def collect(self, ticket: int) -> PickledResults | None:
        while ticket not in self._done:
            self._exchange(timeout=None)
        return self._done.pop(ticket)

    def _exchange(self, timeout: float | None) -> None:
        for pipe in cast("list[Connection]", wait(list(self._busy), timeout) if self._busy else []):
            ticket = self._busy.pop(pipe)
            try:
                self._done[ticket] = pipe.recv()
            except (EOFError, OSError):
                self._done[ticket] = None
                self._retire(pipe)
        while self._waiting and len(self._busy) < self.count:
            idle = self._processes.keys() - self._busy.keys()
            pipe = idle.pop() if idle else self._start()
            self._busy[pipe], batch = self._waiting.popleft()
            with suppress(OSError):  # a dead worker shows when its answer is due
                pipe.send(batch)

    def _start(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.Process(
            target=_serve, args=(self._job, theirs, [ours, *self._processes]), daemon=True
        )
        process.start()
        theirs.close()
        self._processes[ours] = process
        return ours

    def _retire(self, pipe: Connection) -> None:
        pipe.close()
        process = self._processes.pop(pipe)
        process.join(_SECONDS_TO_STOP)
        process.kill()
        process.join()


def _serve(job: Callable[[Source], object], pipe: Connection, parents_ends: list[Connection]) -> None:
    # Ctrl-C and a hang-up are the parent's to handle. Its request to stop unwinds the job, so no half file stays.
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGHUP"):
            signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    # With no copy of them left open here, the parent's end is noticed however it comes.
    for end in parents_ends:
        end.close()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(run_batch(job, pipe.recv()))
