"""Jobs for workers, in a module of their own so that any process can import them."""

import os
import signal
import time
from pathlib import Path


def content_and_worker(source):
    """A page's text says what its worker does: die, die once, fail or be slow."""
    content = source.read()
    content = content if isinstance(content, str) else content.decode()
    if content == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if content == "fail":
        raise ValueError("a fault of ours")
    if content == "slow":
        time.sleep(0.3)
    if content.startswith("die once ") and (flag := Path(content.removeprefix("die once "))).exists():
        flag.unlink()
        os.kill(os.getpid(), signal.SIGKILL)
    return (lambda: None) if content == "unpicklable" else (content, os.getpid())
