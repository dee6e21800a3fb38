"""Undoing our own flattening: `Lead [qualifier]` goes back into the cells of `Lead`."""

from ...convention.model.table import PATH_SEPARATOR
from ...convention.writing.printing import raised
from ...support.patterns import pattern
from ..flat import COMPANIONS
from .data import Data, Series

_COMPANION = pattern(rf"(.+) \[({'|'.join(COMPANIONS)})\]")


def fold_companions(data: Data) -> None:
    """A companion follows its column, and is named after it."""
    kept: list[Series] = []
    for series in data.columns:
        named = _COMPANION.fullmatch(PATH_SEPARATOR.join(series.path))
        if named and kept and named[1].startswith(PATH_SEPARATOR.join(kept[-1].path).partition(" (")[0]):
            _fold(kept[-1], named[2], series.texts)
        else:
            kept.append(series)
    flags = [text.lower() for text in kept[-1].texts] if len(kept) > 1 and kept[-1].path == ["summary"] else []
    if set(flags) == {"false", "true"} and flags == sorted(flags):
        data.summary_rows = list(range(flags.index("true"), len(flags)))
        kept.pop()
    data.columns = kept


def _fold(series: Series, role: str, additions: list[str]) -> None:
    for row, addition in enumerate(additions):
        text = series.texts[row]
        if addition and role == "links":
            series.links[row] = tuple(addition.split())
        elif addition:
            series.texts[row] = {
                "qualifier": addition + text,
                "uncertainty": f"{text} ± {addition}",
                "unit": f"{text} {addition}",
                "marks": text + raised(addition.split(",")),
                "text": addition,
            }[role]
