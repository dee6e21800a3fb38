"""Keeping a page's text from acting on a terminal."""

import os

_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160)) if code not in (9, 10)}
# Direction overrides can make a line read as something else.
_CONTROLS |= {code: f"\\u{code:04x}" for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}


def inert(text: str) -> str:
    """The text with its control characters spelt out. Tabs and newlines stay."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def inert_json(text: str) -> str:
    """JSON with the same meaning, and the control characters that JSON allows in a string escaped too."""
    return text.translate({code: f"\\u{code:04x}" for code in _CONTROLS})


def allows_colour() -> bool:
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
