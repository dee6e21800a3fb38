"""The errors that users are meant to see."""

from .wording import option


class KootableError(Exception):
    """Something the user can mend. The message names the place, the cause and the next step."""


class LimitError(KootableError):
    """Input past one of the stated limits."""


class SchemaMismatchError(KootableError):
    """A table has changed in a way that cannot be absorbed. The message has a line for each change."""


def require_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and count < 0:
            raise KootableError(f"{option(name, count)}: give a number from 0")
