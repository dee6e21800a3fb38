"""The `kootable` command: picks the verb, and turns every way of ending into an exit status."""

import argparse
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn

from ..support.errors import KootableError
from ..support.wording import command_line_wording
from .console import COULD_NOT_RUN, complain

# Each verb is a module of this package with EXAMPLE, add_arguments(parser) and run(arguments) -> exit status.
VERBS = {
    "lint": "check tables, and fix them",
    "rules": "list the lint rules, or explain one",
    "server": "serve findings and fixes to an editor",
    "extract": "read tables as typed records",
    "generate": "write a compliant table from data, or a blank one",
    "schema": "print a table's JSON Schema",
    "mine": "find repeated records on any page",
    "find": "find the values of a domain model's concepts",
    "crawl": "save a site as a WARC archive",
}
_SIGNALLED, _INTERRUPTED, _PIPE_CLOSED = 128, 130, 141


class _Terminated(KeyboardInterrupt):
    """A signal to stop, whose number is the argument. It unwinds like Ctrl-C, so that no temporary file stays."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise KootableError(f"{message}; see `{self.prog} --help`")


def _overview() -> str:
    verbs = "\n".join(f"  {verb:10}{summary}" for verb, summary in VERBS.items())
    return (
        f"usage: kootable VERB [options]\n\nHTML tables as trustworthy data.\n\n{verbs}\n\n"
        "`kootable VERB --help` shows a verb's options and an example; `kootable --version` the version."
    )


def _dispatch(words: Sequence[str]) -> int:
    verb = words[0] if words else None
    if verb in (None, "-h", "--help"):
        print(_overview(), file=sys.stdout if verb else sys.stderr)
        return 0 if verb else COULD_NOT_RUN
    if verb == "--version":
        from importlib.metadata import version

        print("kootable", version("kootable"))
        return 0
    if verb not in VERBS:
        raise KootableError(f"unknown verb {verb!r}; use one of {', '.join(VERBS)}")
    # The few cycles that we make are not worth scanning the modules, or every cell of a large table, again and again.
    gc.set_threshold(50_000, 5, 5)
    module = import_module(f"{__package__}.{verb}")
    gc.freeze()
    parser = _Parser(
        prog=f"kootable {verb}",
        description=f"{VERBS[verb][0].upper()}{VERBS[verb][1:]}.",
        epilog=f"example:\n  {module.EXAMPLE}",
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, max_help_position=30, width=100),
        allow_abbrev=False,
    )
    module.add_arguments(parser)
    try:
        arguments = parser.parse_intermixed_args(words[1:])
    except SystemExit:  # after --help
        return 0
    with command_line_wording(frozenset(parser._option_string_actions)):
        status: int = module.run(arguments)
    return status


def main(words: Sequence[str]) -> int:
    try:
        status = _dispatch(words)
        sys.stdout.flush()
    except KootableError as error:
        complain(error)
        return COULD_NOT_RUN
    except _Terminated as stop:
        return _SIGNALLED + int(stop.args[0])
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except OSError as error:
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror or error
        complain(f"{error.filename or 'the output'}: {cause}")
        return COULD_NOT_RUN
    except Exception as error:
        complain(f"internal error ({error!r}); please report it with this command")
        return COULD_NOT_RUN
    return status


def _prepare_streams() -> None:
    # Where the shell has closed one, messages go nowhere and data cannot be written.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if not sys.stdout.isatty():
        # Buffered even under PYTHONUNBUFFERED, where a write that a full disk cuts short would pass unnoticed.
        binary = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(binary, "utf-8", "backslashreplace")
    elif isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal keeps its stream, which on Windows is the only one that shows Unicode.
        sys.stdout.reconfigure(errors="backslashreplace")


def _terminate(number: int, _: object) -> NoReturn:
    raise _Terminated(number)


def run() -> NoReturn:
    _prepare_streams()
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:  # nohup ignores one
            signal.signal(number, _terminate)
    status = main(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # Already reported. Python would flush again on its way out, and report it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = status or COULD_NOT_RUN
    gc.freeze()  # or Python collects once more on its way out
    sys.exit(status)
