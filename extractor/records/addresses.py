"""The links and image addresses in a field."""

from collections.abc import Sequence

from .tree import IMAGE, LINK, Twig, walk

# Pages that load images lazily keep a placeholder in `src`.
_IMAGE_SOURCES = ("data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset")


def link_of(anchor: Twig) -> str:
    href = anchor.attr("href").strip()
    return "" if href == "#" or href[:11].lower() == "javascript:" else href


def links_in(twigs: Sequence[Twig]) -> list[str]:
    return [link for twig in _holding(twigs, LINK) if twig.tag == "a" and (link := link_of(twig))]


def images_in(twigs: Sequence[Twig]) -> list[Twig]:
    return [twig for twig in _holding(twigs, IMAGE) if twig.tag == "img"]


def _holding(twigs: Sequence[Twig], letter: str) -> list[Twig]:
    return list(walk([twig for twig in twigs if twig.kids or letter in twig.shape]))


def image_address(image: Twig) -> str:
    for name in _IMAGE_SOURCES:
        if (address := image.attr(name).strip()) and not address.startswith("data:"):
            return address.split()[0].rstrip(",") if name.endswith("srcset") else address
    return ""
