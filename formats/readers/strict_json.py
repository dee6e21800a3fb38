"""JSON that people have edited."""

from typing import Any


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object's members. JSON parsers keep the last of two equal keys, which would drop a value in silence."""
    members = dict(pairs)
    for key, value in pairs if len(members) < len(pairs) else ():
        if members[key] != value:
            raise ValueError(f"the key {key!r} is given twice")
    return members
