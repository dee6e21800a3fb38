"""`kootable server`."""

import argparse
import sys
from functools import partial
from pathlib import Path

from ..convention.model.profiles import PROFILES
from ..formats.extras import require_extra
from ..validator.project import Project
from .console import FINE

EXAMPLE = "kootable server --profile html < /dev/null"
# The protocol's status for a server that was not asked to shut down.
_CUT_OFF = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", choices=PROFILES, help="instead of the configuration's")
    parser.add_argument("--config", type=Path, metavar="FILE", help="instead of each page's nearest configuration")
    parser.add_argument("--stdio", action="store_true", help="changes nothing; some editors pass it")


def run(arguments: argparse.Namespace) -> int:
    require_extra("pygls.lsp.server", "lsp")
    from ..validator.lsp.server import Server

    server = Server(partial(Project, arguments.profile, config=arguments.config, find_config=True))
    # pygls closes the stream that it writes to.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.lsp.start_io(stdout=output)
    return FINE if server.was_shut_down else _CUT_OFF
