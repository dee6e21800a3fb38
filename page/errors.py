"""The errors that users are meant to see."""


class KootableError(Exception):
    """Something the user can mend. The message names the place, the cause and the next step."""


class LimitError(KootableError):
    """Input past one of the stated limits."""
