"""Links that are known by a caption: the same word or icon in many records, each time to another address."""

from collections.abc import Iterable, Sequence

from .addresses import image_address, images_in, link_of
from .nodes import IMAGE, LINK, TagNode

_LONGEST_CAPTION = 24


def lone_link(node: TagNode) -> TagNode | None:
    """The link that is all that a node shows."""
    while node.tag != "a" and len(node.children) == 1:
        node = node.children[0]
    return node if node.tag == "a" and node.field_count == 1 else None


def caption_of(link: TagNode) -> str:
    """A link's words, or else what identifies its icon."""
    if link.size:
        return link.text
    if images := images_in(link.children):
        return image_address(images[0])
    if (drawn := link.dom.select_one("svg use, svg path")) is not None:
        return drawn.attr("href") or drawn.attr("xlink:href") or drawn.attr("d") or ""
    icon = link.dom.select_one("[class]")
    return f"{link.classes} {'' if icon is None else icon.attr('class')}".strip() or link.attr("title")


def captioned_links(nodes: Iterable[TagNode]) -> dict[TagNode, str]:
    """The caption of each node that is such a link; none unless most of the links among the nodes are."""
    by_caption: dict[str, dict[TagNode, str]] = {}
    for node in nodes:
        is_small = node.field_count == 1 and node.size <= _LONGEST_CAPTION and LINK in node.shape
        if is_small and (link := lone_link(node)) and (address := link_of(link)):
            by_caption.setdefault(caption_of(link), {})[node] = address
    # A tag comes back too, but always with the same address.
    repeated = sum(len(links) for links in by_caption.values() if len(set(links.values())) > 1)
    if len(by_caption) < 2 or repeated * 4 < sum(map(len, by_caption.values())) * 3:
        return {}
    return {node: caption for caption, links in by_caption.items() for node in links}


def icon_links(nodes: Sequence[TagNode]) -> list[TagNode]:
    """The nodes' links, if each node is a link that holds only the same icon."""
    links = [link for node in nodes if IMAGE in node.shape and not node.size and (link := lone_link(node))]
    return links if len(links) == len(nodes) and len({*map(caption_of, links)}) == 1 else []
