"""The errors of HTML's tree construction, by name. Our parser reports none, so html5lib is asked."""

from contextlib import suppress
from typing import Any

import html5lib

Position = tuple[int, int]

# Errors in spelling a tag or a character, or in the prologue, which move nothing in a table.
_NOT_OF_THE_TREE = ("attribute", "entity", "doctype", "codepoint", "comment", "tag-name")


class _StopParsing(Exception):  # noqa: N818
    pass


class _Parser(html5lib.HTMLParser):
    """Stops at the first error past `until`, since it reads ninety times slower than our parser."""

    def __init__(self, until: Position) -> None:
        super().__init__()
        self.until = until
        self.tree_errors: list[tuple[Position, str]] = []

    def parseError(self, errorcode: str = "unnamed-error", datavars: Any = None) -> None:  # noqa: N802
        if not any(word in errorcode for word in _NOT_OF_THE_TREE):
            position = self.tokenizer.stream.position()
            self.tree_errors.append((position, errorcode))
            if position > self.until:
                raise _StopParsing


def tree_errors(text: str, until: Position, *, in_table: bool) -> list[tuple[Position, str]]:
    """Where the token behind each error ends, and the error's name, up to the first that is past `until`."""
    parser = _Parser(until)
    with suppress(_StopParsing):
        if in_table:
            parser.parseFragment(text, container="table")
        else:
            parser.parse(text)
    return parser.tree_errors
