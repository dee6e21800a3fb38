"""The errors that users are meant to see."""


class KootableError(Exception):
    """Something the user can mend. The message names the place, the cause and the next step."""


class LimitError(KootableError):
    """Input past one of the stated limits."""


def require_counts(options: dict[str, int | None]) -> None:
    for option, count in options.items():
        if count is not None and count < 0:
            raise KootableError(f"{option} {count}: give a number from 0")
