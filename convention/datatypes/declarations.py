"""What a `col` declares about its column: `datatype-kg`, `data-unit`, `data-scale`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...page.dom import Comment, Element, Node, Text, classes
from ...page.grid import Grid
from ...support.errors import KootableError
from ...support.patterns import pattern
from ...support.spelling import closest
from ..measures.symbols import Measure
from ..measures.units import declared_symbol, factors, is_everyday_unit, simple_unit_names
from .raw import Declaration as Declaration
from .registry import DATATYPES

PREFIX = "datatype-"
_COMMENT = pattern(r"(?i)\s*+kootable\s")
# Editors that curl quotes are allowed for.
_ATTRIBUTE = pattern(r"""(\w++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|[“”]([^“”]*+)[“”]|([^\s"']++))""")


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
        return replace(declaration, is_option=True)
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
    """What is declared for each column, by `grid.cols` or else by comment. None is nothing, or nothing known."""
    known = {pair: _declared_by_col(*pair) for pair in set(grid.cols)}
    if not any(known.values()) and (comment := declaring_comment(grid.element)):
        named = (parse_datatype(name.removeprefix(PREFIX)) for name in comment.types)
        return [each and replace(each, is_by_comment=True) for each in named]
    return [known[pair] for pair in grid.cols]


def _declared_by_col(group: Element, col: Element | None) -> Declaration | None:
    carrier = datatype_carrier(group, col)
    return declared_by(carrier, (col or group, group)) if carrier else None


def declared_by(element: Element, measured: Sequence[Element] = ()) -> Declaration | None:
    """An element's datatype, with the unit and scale on it, or on the first of `measured` that has each."""
    named = [parse_datatype(name) for name in datatype_names(element)]
    if not named or named[0] is None or any(other is None or other.name != named[0].name for other in named):
        return None
    measure, base = declared_measure(*measured or [element]), named[0]
    return measure and Declaration(base.name, base.type, base.unit or measure.unit, measure.scale)


def declared_measure(*elements: Element) -> Measure | None:
    """`data-unit` and `data-scale`, each from the first element that has it. None if the scale is no whole number."""
    unit, scale = (
        next((value.strip() for element in elements if (value := element.attr(name)) is not None), None)
        for name in ("data-unit", "data-scale")
    )
    return None if scale is not None and parse_scale(scale) is None else Measure(unit, parse_scale(scale or ""))


class DeclaringComment(NamedTuple):
    """`<!-- kootable caption="Harvest" types="stub kg date" -->`, just before a table."""

    node: Comment
    caption: str
    types: tuple[str, ...]


def declaring_comment(table: Element) -> DeclaringComment | None:
    for before in _nodes_before(table):
        if type(before) is Comment:
            if comment := parse_comment(before):
                return comment
        elif type(before) is not Text or not before.data.isspace():
            break
    return None


def _nodes_before(node: Node) -> Iterator[Node]:
    """The nearest first. Site builders wrap a table in an element or two, which the comment then stands before."""
    for _ in range(3):
        yield from node.previous_siblings
        parent = node.parent
        if type(parent) is not Element or parent.tag not in ("div", "figure", "body"):
            return
        if parent.tag == "body":
            # Where a page leaves out `<body>`, the parser puts a leading comment in the head, or before that.
            for before in parent.previous_siblings:
                yield from reversed(before.children) if type(before) is Element else [before]
            yield from parent.parent.previous_siblings if parent.parent else ()
            return
        node = parent


def parse_comment(node: Comment) -> DeclaringComment | None:
    from html import unescape

    opening = _COMMENT.match(node.data)
    attributes = _ATTRIBUTE.findall(node.data, opening.end()) if opening else []
    values = {name.lower(): unescape("".join(quoted)) for name, *quoted in attributes}
    if "caption" not in values and "types" not in values:
        return None
    return DeclaringComment(
        node, " ".join(values.get("caption", "").split()), tuple(values.get("types", "").replace(",", " ").split())
    )
