"""Messages for the user, on stderr."""

import sys

from ..formats.terminal import inert

FINE, PAGES_HAVE_ERRORS, COULD_NOT_RUN = 0, 1, 2


def say(message: object) -> None:
    sys.stderr.write(f"{inert(str(message))}\n")


def complain(error: object) -> None:
    say(f"kootable: {error}")
