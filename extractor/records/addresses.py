"""The links and image addresses in a field."""

from collections.abc import Sequence

from .twigs import IMAGE, LINK, Twig

# Pages that load images lazily keep a placeholder in `src`.
_IMAGE_SOURCES = ("data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset")


def link_of(anchor: Twig) -> str:
    href = anchor.attr("href").strip()
    return "" if href == "#" or href[:11].lower() == "javascript:" else href


def links_in(twigs: Sequence[Twig]) -> list[str]:
    return [*filter(None, map(link_of, _all(twigs, "a", LINK)))]


def images_in(twigs: Sequence[Twig]) -> list[Twig]:
    return _all(twigs, "img", IMAGE)


def _all(twigs: Sequence[Twig], tag: str, letter: str) -> list[Twig]:
    found = []
    for twig in twigs:
        if twig.tag == tag:
            found.append(twig)
        elif twig.linked or letter in twig.shape:
            found += _all(twig.kids, tag, letter)
    return found


def image_address(image: Twig) -> str:
    for name in _IMAGE_SOURCES:
        if (address := image.attr(name).strip()) and not address.startswith("data:"):
            return address.split()[0].rstrip(",") if name.endswith("srcset") else address
    return ""
