"""What a `col` declares about its column: `datatype-kg`, `data-unit`, `data-scale`."""

from functools import lru_cache

from ...page.dom import Element, classes
from ...page.grid import Grid
from ...support.errors import KootableError
from ...support.spelling import closest
from ..measures.units import declared_symbol, factors, is_everyday_unit, simple_unit_names
from .raw import Declaration as Declaration
from .registry import DATATYPES

PREFIX = "datatype-"


def general_types() -> list[str]:
    """The datatypes that are no unit."""
    return [*DATATYPES, "stub"]


@lru_cache(maxsize=1024)
def parse_datatype(name: str) -> Declaration | None:
    """The datatype `name` (without its prefix). A slip of letter case is read if it has one possible meaning."""
    if (lowered := name.lower()) in general_types():
        return Declaration(lowered, "string" if lowered == "stub" else lowered)
    if symbol := declared_symbol(name):
        return Declaration(name, "float", symbol)
    if len(name) > 40:
        return None
    parts = []
    for part in name.split("/"):
        meanings = {known for known in simple_unit_names() if known.lower() == part.lower()}
        if declared_symbol(part) and part in meanings:
            meanings = {part}
        if len({meaning.replace("l", "L") for meaning in meanings}) != 1 or _means_something_else(part, min(meanings)):
            return None
        parts.append(min(meanings))
    mended = "/".join(parts)
    return parse_datatype(mended) if mended != name else None


def _means_something_else(written: str, mended: str) -> bool:
    """`ft` is a foot, which the convention lacks, and no slip for the femtotesla."""
    is_exotic = any(prefix in ("q", "r", "y", "z", "a", "f", *"PEZYRQ") for prefix, _, _ in factors(mended) or ())
    return written != mended and (is_exotic or (is_everyday_unit(written) and factors(written) != factors(mended)))


def suggest_datatype(name: str) -> str | None:
    """The datatype that a misspelt `name` most likely means."""
    known = [*general_types(), *(unit for unit in simple_unit_names() if len(unit) > 3 or unit == "ton")]
    everyday = {"int": "integer", "number": "float", "decimal": "float", "double": "float", "text": "string"}
    word = name.lower()[:40]
    return everyday.get(word) or closest(word, known, 0.7)


def require_datatype(name: str, place: str) -> Declaration:
    """A datatype that a user typed, or an error that starts with `place`."""
    if declaration := parse_datatype(name.removeprefix(PREFIX)):
        return declaration
    suggestion = suggest_datatype(name)
    advice = (
        f"did you mean {suggestion}?" if suggestion else f"use {', '.join(general_types())} or an SI unit such as kg"
    )
    raise KootableError(f"{place}: unknown datatype {name!r}; {advice}")


def datatype_names(element: Element) -> list[str]:
    """The datatypes among an element's classes, as written, without their prefix."""
    return [name[len(PREFIX) :] for name in classes(element) if name.lower().startswith(PREFIX)]


def datatype_carrier(group: Element, col: Element | None) -> Element | None:
    """The `col` if it names a datatype, else its `colgroup` if that does."""
    return next((element for element in (col, group) if element is not None and datatype_names(element)), None)


def parse_scale(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 31 and int(text) else None


def declarations(grid: Grid) -> list[Declaration | None]:
    """What each entry of `grid.cols` declares; None where that is nothing, unknown or contradictory."""
    known = {pair: _declared_by(*pair) for pair in set(grid.cols)}
    return [known[pair] for pair in grid.cols]


def _declared_by(group: Element, col: Element | None) -> Declaration | None:
    carrier = datatype_carrier(group, col)
    named = [parse_datatype(name) for name in datatype_names(carrier)] if carrier else []
    if not named or named[0] is None or any(other is None or other.name != named[0].name for other in named):
        return None
    unit, scale = ((col or group).attr(name, group.attr(name)) for name in ("data-unit", "data-scale"))
    if scale is not None and parse_scale(scale.strip()) is None:
        return None
    base = named[0]
    return Declaration(base.name, base.type, base.unit or (unit and unit.strip()), parse_scale((scale or "").strip()))
