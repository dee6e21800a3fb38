"""From fields to the columns that a user wants: texts, links and images, without labels and decoration."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence

from ...page.document import Page
from ...page.dom import Element
from ...page.text import tidy
from .addresses import image_address, images_in, link_of, links_in
from .fields import Field
from .hints import class_names, role_name, stated_name
from .prices import is_price, is_struck, price_in_parts
from .tree import stated_value
from .twigs import CELLS, IMAGE, LINK, TEXT, TIME, Twig, text_of, walk


class Lane:
    """A column before it is typed: a rich text for each record that has one, and the links in it.

    `kind` is "text", "records", "link", "image" or "alt". `name` is what the page calls it outright, `hint` what
    its classes or tags suggest, and `word` a class that may or may not be a name. A link or an alt text belongs to
    its `owner`.
    """

    def __init__(self, kind: str, field: Field, texts: Mapping[int, str], owner: Lane | None = None) -> None:
        self.kind, self.field, self.owner = kind, field, owner
        self.texts = {row: text for row, text in texts.items() if text}
        self.links: dict[int, tuple[str, ...]] = {}
        self.name = self.hint = self.word = ""
        self.is_struck = False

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
        return self.kind == "text" and all(map(is_price, self.texts.values()))


def lanes_of(field: Field, page: Page, unshown: Container[Element]) -> Iterator[Lane]:
    if field.kind == "link":
        yield Lane("link", field, {row: _resolved(link_of(twig), page) for row, (twig,) in field.parts.items()})
        return
    own = _own_elements(field)
    text = Lane("records" if field.kind == "records" else "text", field, _texts(field, unshown))
    if text.texts:
        text.name = stated_name(own)
        hint, text.word = class_names(tuple([twig.classes for twig in own if twig.classes]))
        text.hint = hint or role_name([*field.trail[1:], *own])
        text.is_struck = any(map(is_struck, field.trail[1:][-4:]))
        yield text
    if field.kind == "records":
        return
    shapes = "".join([twig.shape for twigs in field.parts.values() for twig in twigs])
    if LINK in shapes:
        for row, twigs in field.parts.items():
            if links := links_in(twigs):
                text.links[row] = tuple(map(page.resolve, links))
    is_free_text = field.trail[-1].fields > 1 or field.trail[-1].tag == TEXT
    if text.links and field.kind != "list" and not is_free_text:
        yield Lane("link", field, {row: links[0] for row, links in text.links.items()}, text if text.texts else None)
    if IMAGE in shapes and not (is_free_text and text.texts):
        yield from _image_lanes(field, page, stated_name(own))


def _image_lanes(field: Field, page: Page, name: str) -> Iterator[Lane]:
    images = {row: found for row, twigs in field.parts.items() if (found := images_in(twigs))}
    addresses = {row: [_resolved(image_address(image), page) for image in found] for row, found in images.items()}
    picture = Lane("image", field, {row: " ".join(filter(None, found)) for row, found in addresses.items()})
    picture.hint = name
    yield picture
    if any(alts := tidy([found[0].attr("alt") for found in images.values()])):
        yield Lane("alt", field, dict(zip(images, alts, strict=True)), picture)


def _resolved(address: str, page: Page) -> str:
    return page.resolve(address) if address else ""


def _texts(field: Field, unshown: Container[Element]) -> dict[int, str]:
    if field.kind == "list":
        items = [[twig for twig in twigs if twig.element is not None and twig.size] for twigs in field.parts.values()]
        texts = ["; ".join(tidy([text_of([item], unshown) for item in run])) for run in items]
    elif field.kind == "records":
        texts = [text_of(twigs, unshown) for twigs in field.parts.values()]
    else:
        texts = [_value(twigs, unshown) for twigs in field.parts.values()]
    return dict(zip(field.parts, tidy(texts), strict=True))


def _value(twigs: Sequence[Twig], unshown: Container[Element]) -> str:
    """The raw text, or what an attribute says instead: the date behind "3 days ago", the rating behind stars."""
    (twig,) = twigs
    if not twig.size:
        inner = twig.core
        return "" if inner.element is None or inner.tag == "img" else stated_value(inner.element)
    if TIME in twig.shape:
        inner = twig
        while inner.tag != "time" and len(inner.kids) == 1:
            inner = inner.kids[0]
        if inner.tag == "time" and inner.attr("datetime"):
            return inner.attr("datetime")
    text = (twig.size < 16 and price_in_parts(twig)) or text_of(twigs, unshown)
    if twig.size < 120 and text.endswith(("...", "…")) and (start := text.rstrip(".… ").lstrip()):
        # A name cut short to fit its card is often whole in a tooltip.
        return next((whole for each in walk(twigs) if (whole := each.attr("title")).startswith(start)), text)
    return text


def _own_elements(field: Field) -> tuple[Twig, ...]:
    """The twigs that hold this field and little else, the innermost last. The record itself is not among them."""
    inner = [field.trail[-1]]
    while field.kind != "records" and len(inner[-1].kids) == 1:
        inner.append(inner[-1].kids[0])
    outer: Sequence[Twig] = field.trail[1:-1]
    close = [twig for twig in outer if twig.fields <= inner[0].fields + 1 and twig.tag not in (*CELLS, "tr")]
    return (*close, *inner)
