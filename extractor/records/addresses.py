"""The links and image addresses in a field."""

from collections.abc import Sequence

from ...page.dom import Element
from .nodes import IMAGE, LINK, TagNode

# Pages that load images lazily keep a placeholder in `src`.
_IMAGE_SOURCES = ("data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset")


def link_of(anchor: TagNode | Element) -> str:
    href = (anchor.attr("href") or "").strip()
    return "" if href == "#" or href[:11].lower() == "javascript:" else href


def links_in(nodes: Sequence[TagNode]) -> list[str]:
    return [*filter(None, map(link_of, _all(nodes, "a", LINK)))]


def images_in(nodes: Sequence[TagNode]) -> list[TagNode]:
    return _all(nodes, "img", IMAGE)


def _all(nodes: Sequence[TagNode], tag: str, letter: str) -> list[TagNode]:
    found = []
    for node in nodes:
        if node.tag == tag:
            found.append(node)
        elif node.link_size or letter in node.shape:
            found += _all(node.children, tag, letter)
    return found


def image_address(image: TagNode | Element) -> str:
    for name in _IMAGE_SOURCES:
        if (address := (image.attr(name) or "").strip()) and not address.startswith("data:"):
            return address.split()[0].rstrip(",") if name.endswith("srcset") else address
    return ""
