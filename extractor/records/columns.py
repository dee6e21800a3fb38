"""From fields to the columns that a user wants: texts, links and images, without labels and decoration."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ...page.document import Page
from ...page.text import CELLS, tidy
from .addresses import image_address, images_in, link_of, links_in
from .fields import Field
from .markup_names import class_names, role_name, stated_name
from .nodes import IMAGE, LINK, TEXT, TIME, TagNode, descendants
from .prices import is_price_field, is_struck, price_in_parts
from .tag_tree import stated_value


@dataclass(eq=False)
class MinedColumn:
    """A column before it is typed: a rich text for each record that has one, and the links in it."""

    kind: Literal["text", "records", "link", "image", "alt"]
    field: Field
    texts: dict[int, str]
    # The column that a link or an alt text goes with.
    owner: MinedColumn | None = None
    # What the page calls it outright, and the header of the table column that it lies in.
    name: str = ""
    header: str = ""
    # What its classes or tags suggest that it is, and a class that may or may not be a name.
    hint: str = ""
    word: str = ""
    is_struck: bool = False

    def __post_init__(self) -> None:
        self.texts = {row: text for row, text in self.texts.items() if text}
        self.links: dict[int, tuple[str, ...]] = {}

    @property
    def is_text(self) -> bool:
        return self.kind in ("text", "records")

    @property
    def constant(self) -> str | None:
        """The one text that several records all have here."""
        texts = set(self.texts.values())
        return texts.pop() if len(texts) == 1 and len(self.texts) > 1 else None

    @property
    def is_address(self) -> bool:
        return self.kind in ("link", "image")

    @property
    def holds_prices(self) -> bool:
        return self.kind == "text" and all(map(is_price_field, self.texts.values()))


def columns_of(field: Field, page: Page, omitted: Collection[TagNode]) -> Iterator[MinedColumn]:
    if field.kind == "link":
        yield MinedColumn("link", field, {row: _resolved(link_of(node), page) for row, (node,) in field.nodes.items()})
        return
    own = _own_elements(field)
    text = MinedColumn("records" if field.kind == "records" else "text", field, _texts(field, omitted))
    if text.texts:
        text.name = stated_name(own)
        hint, text.word = class_names(tuple([node.classes for node in own if node.classes]))
        text.hint = hint or role_name([*field.path[1:], *own])
        text.is_struck = any(map(is_struck, field.path[1:][-4:]))
        yield text
    if field.kind == "records":
        return
    shapes = "".join([node.shape for nodes in field.nodes.values() for node in nodes])
    if LINK in shapes:
        for row, nodes in field.nodes.items():
            if links := links_in(nodes):
                text.links[row] = tuple(map(page.resolve, links))
    is_free_text = field.path[-1].field_count > 1 or field.path[-1].tag == TEXT
    if text.links and field.kind != "list" and not is_free_text:
        first_links = {row: links[0] for row, links in text.links.items()}
        yield MinedColumn("link", field, first_links, text if text.texts else None)
    if IMAGE in shapes and not (is_free_text and text.texts):
        yield from _image_columns(field, page, stated_name(own))


def _image_columns(field: Field, page: Page, name: str) -> Iterator[MinedColumn]:
    images = {row: found for row, nodes in field.nodes.items() if (found := images_in(nodes))}
    addresses = {row: [_resolved(image_address(image), page) for image in found] for row, found in images.items()}
    joined = {row: " ".join(filter(None, found)) for row, found in addresses.items()}
    picture = MinedColumn("image", field, joined, hint=name)
    yield picture
    if any(alts := tidy([found[0].attr("alt") for found in images.values()])):
        yield MinedColumn("alt", field, dict(zip(images, alts, strict=True)), picture)


def _resolved(address: str, page: Page) -> str:
    return page.resolve(address) if address else ""


def _texts(field: Field, omitted: Collection[TagNode]) -> dict[int, str]:
    if field.kind == "list":
        items = [[node for node in nodes if node.element is not None and node.size] for nodes in field.nodes.values()]
        texts = ["; ".join(tidy([item.raw_text(omitted) for item in run])) for run in items]
    elif field.kind == "records":
        texts = [" ".join(node.raw_text(omitted) for node in nodes) for nodes in field.nodes.values()]
    else:
        texts = [_value(nodes, omitted) for nodes in field.nodes.values()]
    return dict(zip(field.nodes, tidy(texts), strict=True))


def _value(nodes: Sequence[TagNode], omitted: Collection[TagNode]) -> str:
    """The raw text, or what an attribute says instead: the date behind "3 days ago", the rating behind stars."""
    (node,) = nodes
    if not node.size:
        inner = node.innermost
        return "" if inner.element is None or inner.tag == "img" else stated_value(inner.element)
    if TIME in node.shape:
        inner = node
        while inner.tag != "time" and len(inner.children) == 1:
            inner = inner.children[0]
        if inner.tag == "time" and inner.attr("datetime"):
            return inner.attr("datetime")
    text = (node.size < 16 and price_in_parts(node)) or node.raw_text(omitted)
    if node.size < 120 and ("…" in text or "..." in text) and (start := _cut_short(node.text)):
        # A name cut short to fit its card is often whole in a tooltip.
        return next((whole for each in descendants(nodes) if (whole := each.attr("title")).startswith(start)), text)
    return text


def _cut_short(text: str) -> str:
    """What stands before the ellipsis that a text ends with; empty if it has none."""
    return text.rstrip(".… ") if text.endswith(("...", "…")) else ""


def _own_elements(field: Field) -> tuple[TagNode, ...]:
    """The nodes that hold this field and little else, the innermost last. The record itself is not among them."""
    inner = [field.path[-1]]
    while field.kind != "records" and len(inner[-1].children) == 1:
        inner.append(inner[-1].children[0])
    outer: Sequence[TagNode] = field.path[1:-1]
    close = [node for node in outer if node.field_count <= inner[0].field_count + 1 and node.tag not in (*CELLS, "tr")]
    return (*close, *inner)
