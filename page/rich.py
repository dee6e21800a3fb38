"""The marks in a rich text. `text.py` says what they are for."""

# Control characters that HTML forbids. Being ASCII, they keep Python's string operations on their fast paths.
BREAK, RAISE, LOWER, NESTED_TABLE = "\x01\x02\x03\x04"
TO_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def unmarked(raw: str) -> str:
    """A raw text with a space for each line break, and nothing raised."""
    return raw.replace(RAISE, "").replace(LOWER, "").replace(BREAK, " ")
