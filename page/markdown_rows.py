"""The lines of a pipe table."""

from ..support.patterns import pattern

DELIMITER_ROW = pattern(r"(?m)^(?=.*\|)[ \t>]*+\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||\r?$))++[ \t\r]*+$")
_PIPE = pattern(r"\|(?<!\\\|)")


def cells_of(row: str) -> list[tuple[int, str]]:
    """Each cell's text, and where in the row that starts."""
    cells, offset = [], 0
    for piece in _PIPE.split(row):
        text = piece.strip()
        cells.append((offset + (piece.find(text) if text else 0), text))
        offset += len(piece) + 1
    return cells[not cells[0][1] : len(cells) - (not cells[-1][1])]
