"""From fields to the columns that a user wants: texts, links and images, without labels and decoration."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...page.document import Page
from ...page.rich import tidy
from ...page.text import CELLS
from ...spec.vocabulary import meanings
from .addresses import image_address, images_in, link_of, links_in
from .alignment import Slot
from .captions import captioned_links, icon_links
from .column_types import TextColumn
from .fields import Field
from .markup_names import class_names, icon_name, role_name, stated_name
from .nodes import IMAGE, LINK, TEXT, TIME, Record, TagNode, descendants
from .prices import is_price_field, is_struck
from .tag_tree import stated_value


@dataclass(eq=False, kw_only=True)
class MinedColumn(TextColumn):
    """A column with the field that it comes from, and all that may give it a name."""

    field: Field
    # The column that a link or an alt text goes with.
    owner: MinedColumn | None = None
    # What the page calls it outright, the words that label each value, and the header of its table column.
    name: str = ""
    label: str = ""
    header: str = ""
    # What its classes or tags suggest that it is, and a class that may or may not be a name.
    hint: str = ""
    word: str = ""
    is_struck: bool = False
    # A link that shows the same icon in every record.
    is_icon: bool = False

    def __post_init__(self) -> None:
        self.texts = {row: text for row, text in self.texts.items() if text}
        # Where each value is. These are its field's nodes, and those of any columns that have joined it.
        self.nodes = self.field.nodes
        # The records of a column of nested tables and their columns, and the rare columns that this one stands for.
        self.items: Sequence[Record] = ()
        self.inner: Mapping[str, MinedColumn] = {}
        self.gathered: Sequence[MinedColumn] = ()

    @property
    def constant(self) -> str | None:
        """The one text that several records all have here."""
        texts = set(self.texts.values())
        return texts.pop() if len(texts) == 1 and len(self.texts) > 1 else None

    @property
    def holds_prices(self) -> bool:
        return self.kind == "text" and all(map(is_price_field, self.texts.values()))


def columns_of(field: Field, pages: Sequence[Page], omitted: Collection[TagNode]) -> Iterator[MinedColumn]:
    """`pages` has the page of each record."""
    if field.kind == "link":
        addresses = {row: _resolved(link_of(node), pages[row]) for row, (node,) in field.nodes.items()}
        yield MinedColumn("link", addresses, field=field)
        return
    own = _own_elements(field)
    text = MinedColumn("records" if field.kind == "records" else "text", _texts(field, omitted), field=field)
    hint, word = class_names(tuple(filter(None, map(_names_in_markup, own))))
    if text.texts:
        text.name = stated_name(own)
        text.hint, text.word = hint or role_name([*field.path[1:], *own]), word
        if field.kind == "list":
            text.hint = text.hint or class_names((next(iter(field.nodes.values()))[0].classes,))[0]
            text.hint = meanings("mine.list_names").get(text.hint, text.hint)
        text.is_struck = any(map(is_struck, field.path[1:][-4:]))
        yield text
    if field.kind == "records":
        return
    shapes = "".join([node.shape for nodes in field.nodes.values() for node in nodes])
    if LINK in shapes:
        for row, nodes in field.nodes.items():
            if links := links_in(nodes):
                text.links[row] = tuple(map(pages[row].resolve, links))
    is_free_text = field.path[-1].field_count > 1 or field.path[-1].tag == TEXT
    if text.links and field.kind == "list":
        # Tags lead to the same few pages, and only documents and the like are worth a column.
        listed = [link for links in text.links.values() for link in links]
        if len(set(listed)) == len(listed) and text.hint not in meanings("mine.list_names").values():
            joined = {row: " ".join(links) for row, links in text.links.items()}
            yield MinedColumn("link", joined, field=field, owner=text)
    elif text.links and not is_free_text:
        first_links = {row: links[0] for row, links in text.links.items()}
        link = MinedColumn("link", first_links, field=field, owner=text if text.texts else None)
        yield link
        if not text.texts and (icons := icon_links([nodes[0] for nodes in field.nodes.values()])):
            # The icon only says what the link is, so it has no column.
            link.word = icon_name(icons, hint or word)
            # Two records may share a picture by chance, such as one author's.
            link.is_icon = len(icons) > 3 or _are_captioned(field.siblings)
            if len(icons) > 1 or link.is_icon:
                return
    if IMAGE in shapes and not (is_free_text and text.texts):
        yield from _image_columns(field, pages, stated_name(own))


def _names_in_markup(node: TagNode) -> str:
    return node.classes or node.attr("data-testid") or node.attr("id").rstrip("0123456789_-")


def _are_captioned(slots: Sequence[Slot] | None) -> bool:
    return bool(slots and captioned_links([node for slot in slots for node in slot.values()]))


def _image_columns(field: Field, pages: Sequence[Page], name: str) -> Iterator[MinedColumn]:
    images = {row: found for row, nodes in field.nodes.items() if (found := images_in(nodes))}
    addresses = {row: [_resolved(image_address(each), pages[row]) for each in found] for row, found in images.items()}
    joined = {row: " ".join(filter(None, found)) for row, found in addresses.items()}
    picture = MinedColumn("image", joined, field=field, hint=name)
    yield picture
    if images and any(alts := tidy([found[0].attr("alt") for found in images.values()])):
        yield MinedColumn("alt", dict(zip(images, alts, strict=True)), field=field, owner=picture)


def _resolved(address: str, page: Page) -> str:
    return page.resolve(address) if address else ""


def _texts(field: Field, omitted: Collection[TagNode]) -> dict[int, str]:
    if field.kind == "list":
        items = [[node for node in nodes if node.tag != TEXT and node.size] for nodes in field.nodes.values()]
        texts = ["; ".join(tidy([item.raw_text(omitted) for item in run])) for run in items]
    elif field.kind == "records":
        texts = [" ".join(node.raw_text(omitted) for node in nodes) for nodes in field.nodes.values()]
    else:
        texts = [value_of(nodes, omitted) for nodes in field.nodes.values()]
    return dict(zip(field.nodes, tidy(texts), strict=True))


def value_of(nodes: Sequence[TagNode], omitted: Collection[TagNode] = ()) -> str:
    """The raw text, or what an attribute says instead: the date behind "3 days ago", the rating behind stars."""
    (node,) = nodes
    if not node.size:
        inner = node.innermost
        return "" if inner.element is None or inner.tag in ("img", "a") else stated_value(inner.element)
    if TIME in node.shape:
        inner = node
        while inner.tag != "time" and len(inner.children) == 1:
            inner = inner.children[0]
        if inner.tag == "time" and inner.attr("datetime"):
            return inner.attr("datetime")
    text = node.raw_text(omitted)
    if node.size < 120 and ("…" in text or "..." in text) and is_cut_short(node.text):
        # A name cut short to fit its card is often whole in a tooltip.
        start = node.text.rstrip(".… ")
        return next((whole for each in descendants(nodes) if (whole := each.attr("title")).startswith(start)), text)
    return text


def is_cut_short(text: str) -> bool:
    return text.endswith(("...", "…")) and bool(text.rstrip(".… "))


def _own_elements(field: Field) -> tuple[TagNode, ...]:
    """The nodes that hold this field and little else, the innermost last. The record itself is not among them."""
    inner = [field.path[-1]]
    while field.kind != "records" and len(inner[-1].children) == 1:
        inner.append(inner[-1].children[0])
    outer: Sequence[TagNode] = field.path[1:-1]
    close = [node for node in outer if node.field_count <= inner[0].field_count + 1 and node.tag not in (*CELLS, "tr")]
    return (*close, *inner)
