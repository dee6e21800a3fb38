"""Timing: CPU seconds, the best of several turns, with us and the peer taking turns in one run."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

KOOTABLE = str(Path(sys.executable).with_name("kootable"))
SHARED = Path(__file__).resolve().parents[2] / "shared"
# A child's peak memory starts at its parent's, so a small process starts the one that we measure.
_LAUNCH = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
Timer = Callable[[], float]


@dataclass(frozen=True)
class Result:
    """`ours` and `theirs` are costs in `unit`; `target` is the least `theirs / ours` that we aim for."""

    name: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None
    unit: str = "s"

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


class Unavailable(Exception):  # noqa: N818
    """A peer or an input that this machine lacks. The message says how to get it."""


def call(function: Callable[[], object]) -> Timer:
    def timer() -> float:
        start = time.process_time()
        function()
        return time.process_time() - start

    return timer


def usage(argv: Sequence[str | Path], statuses: Sequence[int] = (0, 1)) -> tuple[float, float]:
    """CPU seconds and peak megabytes of a whole process. Status 1 only means that the pages have errors."""
    # An installed package has its bytecode compiled.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    launcher = [sys.executable, "-IS", "-c", _LAUNCH, *argv]
    status, seconds, kilobytes = subprocess.run(
        launcher, capture_output=True, env=environment, check=True
    ).stdout.split()
    if int(status) not in statuses or (int(status) and "-c" in argv):
        raise RuntimeError(f"{' '.join(map(str, argv))[:200]} exited {int(status)}")
    return float(seconds), int(kilobytes) / 1024


def process(*argv: str | Path) -> Timer:
    return lambda: usage(argv)[0]


def race(name: str, ours: Timer, peer: str, theirs: Timer, target: float | None = None, turns: int = 3) -> Result:
    times = [(ours(), theirs()) for _ in range(turns)]
    return Result(name, min(own for own, _ in times), peer, min(other for _, other in times), target)
