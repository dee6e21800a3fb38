"""What a page states for machines: JSON-LD, microdata and OpenGraph, all as items with properties."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from html import unescape
from typing import Any, NamedTuple

from turbohtml import Document, MicrodataItem

from ..support.patterns import pattern
from .document import Page
from .dom import Element, Text

JSON_LD, MICRODATA, OPEN_GRAPH = SYNTAXES = "JSON-LD", "microdata", "OpenGraph"
_LINE_BREAKS = str.maketrans("\n\r\t", "   ")
_SCRIPTS = 'script[type="application/ld+json" i]'
# The parser reads `og:` alone. These are the namespaces of OpenGraph's object types.
_OBJECT_TAGS = ",".join(f'meta[property^="{name}:"][content]' for name in ("product", "book", "article"))
_ABOUT_THE_SITE = ("type", "url", "locale", "site_name")
_VOCABULARY = pattern(r".*[/#:]")
_UNPRINTABLE = pattern(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
# Items that lie deeper say nothing of the page's own.
_DEEPEST = 8


class Literal(NamedTuple):
    """A property's text. It `is_exact` if it was written for machines, and not for the page's readers."""

    text: str
    is_exact: bool = True


@dataclass(eq=False)
class Item:
    """`types` and the names of `properties` lack their vocabulary: `Product`, not `https://schema.org/Product`."""

    syntax: str
    types: list[str] = field(default_factory=list)
    properties: dict[str, list[Literal | Item]] = field(default_factory=dict)

    def text(self, name: str) -> str:
        """The property's first text, if it has one."""
        return next((value.text for value in self.properties.get(name, ()) if isinstance(value, Literal)), "")

    def nested(self, name: str) -> list[Item]:
        return [value for value in self.properties.get(name, ()) if isinstance(value, Item)]

    def add(self, name: str, values: list[Literal | Item]) -> None:
        if kept := [value for value in values if isinstance(value, Item) or value.text]:
            self.properties.setdefault(_term(name), []).extend(kept)


class StructuredData:
    """A page's outermost `items`. `faults` has the element and the cause of whatever could not be read."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.faults: list[tuple[Element, str]] = []
        self.items: list[Item] = []
        if isinstance(root := page.root, Document):
            self.items = [*self._json_ld(root), *self._microdata(root), *_open_graph(root)]

    def _json_ld(self, root: Document) -> list[Item]:
        if not self._scripts:
            return []
        for script in self._scripts:
            # JSON allows no line break in a string, but descriptions have them.
            if len(script) == 1 and type(text := script[0]) is Text:
                text.data = text.data.translate(_LINE_BREAKS)
        blocks = root.json_ld()
        if len(blocks) < len(self._scripts):
            self.faults.append((self._scripts[0], "one of the page's JSON-LD blocks is not valid JSON"))
        return _Graph(blocks).items

    def _microdata(self, root: Document) -> list[Item]:
        if not (scope := root.select_one("[itemscope]")):
            return []
        stating = root.select("[itemprop][content]:not([itemscope])")
        exact = {_cleaned(each.attr("content") or "") for each in stating}
        exact |= {_cleaned(each.attr("value") or "") for each in root.select("[itemprop][value]")}
        # schema.org lets any element state its value in `content`. The HTML standard, and so the parser, only `meta`.
        tags = {element: element.tag for element in stating}
        try:
            for element in tags:
                element.tag = "meta"
            return [_from_microdata(item, exact, 0) for item in root.microdata()]
        except RecursionError:
            self.faults.append((scope, "the page's microdata nests too deep, or refers to itself"))
            return []
        finally:
            for element, tag in tags.items():
                element.tag = tag

    @cached_property
    def _scripts(self) -> list[Element]:
        return [script for script in self._page.root.select(_SCRIPTS) if script.text.strip()]

    def position(self, syntax: str, name: str, text: str) -> tuple[int, int]:
        """Where the element starts that states a property. The parser does not say, so it is looked for."""
        root = self._page.root
        if syntax == JSON_LD:
            named = [script for script in self._scripts if f'{name}"' in script.text]
        else:
            attribute = "itemprop" if syntax == MICRODATA else "property"
            named = [each for each in root.select(f"[{attribute}]") if name in (each.attr(attribute) or "")]
        holder = next((each for each in named if text in (each.attr("content") or each.text)), None)
        return self._page.position(holder or named[0]) if named else (1, 1)


class _Graph:
    """JSON-LD blocks as items. Nodes that share an `@id` are one item, so a reference leads to what it names."""

    def __init__(self, blocks: list[Any]) -> None:
        self._by_id: dict[str, Item] = {}
        self.items = list(dict.fromkeys(self._item(node, 0) for node in self._outermost(blocks)))

    def _outermost(self, nodes: Any) -> Iterator[dict[str, Any]]:
        for node in nodes if isinstance(nodes, list) else [nodes]:
            if isinstance(node, dict):
                yield node
                yield from self._outermost(node.get("@graph"))
            elif isinstance(node, list):
                yield from self._outermost(node)

    def _item(self, node: dict[str, Any], depth: int) -> Item:
        item = Item(JSON_LD)
        if isinstance(identifier := node.get("@id"), str) and identifier:
            known = self._by_id.setdefault(identifier, item)
            # Some sites give one identifier to things of different types.
            item = known if not (known.types and _types(node)) or known.types == _types(node) else item
        item.types = item.types or _types(node)
        for name, value in node.items():
            if not name.startswith("@") and depth < _DEEPEST:
                item.add(name, list(self._values(value, depth + 1)))
        return item

    def _values(self, value: Any, depth: int) -> Iterator[Literal | Item]:
        if isinstance(value, list):
            for each in value:
                yield from self._values(each, depth)
        elif isinstance(value, dict):
            yield from self._values(value["@value"], depth) if "@value" in value else [self._item(value, depth)]
        elif isinstance(value, float):
            yield Literal(f"{Decimal(repr(value)):f}")
        elif value is not None:
            yield Literal(_cleaned(unescape(value)) if isinstance(value, str) else str(value).lower())


def _types(node: dict[str, Any]) -> list[str]:
    types = node.get("@type")
    return [_term(each) for each in (types if isinstance(types, list) else [types]) if isinstance(each, str)]


def _from_microdata(found: MicrodataItem, exact: set[str], depth: int) -> Item:
    item = Item(MICRODATA, [*map(_term, (found.type or "").split())])
    for name, values in found.properties.items() if depth < _DEEPEST else ():
        for value in values:
            if isinstance(value, str):
                item.add(name, [Literal(text := _cleaned(value), text in exact)])
            else:
                item.add(name, [_from_microdata(value, exact, depth + 1)])
    return item


def _open_graph(root: Document) -> list[Item]:
    """One item for the page's object, in schema.org's terms, and one for what it says of itself as an article."""
    tags = {f"og:{name}": content for name, content in root.opengraph().items() if name not in _ABOUT_THE_SITE}
    tags |= {each.attr("property") or "": each.attr("content") or "" for each in root.select(_OBJECT_TAGS)}
    thing, article = Item(OPEN_GRAPH), Item(OPEN_GRAPH, ["Article"])
    for key, content in tags.items():
        namespace, name, part = [*key.split(":"), ""][:3]
        value: Literal | Item = Literal(_cleaned(content))
        if part in ("amount", "value"):
            unit = "currency" if part == "amount" else "units"
            measured = Item(OPEN_GRAPH)
            measured.add("value", [value])
            measured.add("unitText", [Literal(_cleaned(tags.get(f"{namespace}:{name}:{unit}", "")))])
            value = measured
        elif (name, part) == ("price", "currency"):
            name = "priceCurrency"
        elif part:
            continue
        (article if namespace == "article" else thing).add(name, [value])
    if "sale_price" in thing.properties:
        thing.properties["price"] = thing.properties.pop("sale_price")
    return [item for item in (thing, article) if item.properties]


def canonical_url(page: Page) -> str | None:
    link = page.root.select_one("link[rel~=canonical i][href]")
    return page.resolve(link.attr("href") or "") if link else None


def _term(name: str) -> str:
    return _VOCABULARY.sub("", name[:200])


def _cleaned(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))
