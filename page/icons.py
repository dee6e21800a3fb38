"""Pictures in a cell: their labels, and which way an arrow points."""

from functools import lru_cache
from typing import NamedTuple

from ..spec.vocabulary import word_set
from ..support.patterns import pattern
from .dom import Element

UP, DOWN, LEVEL = "↑", "↓", "→"
_WORD = pattern(r"[^\W\d_]+")
_CAMEL_CASE = pattern(r"(?<=[a-z])(?=[A-Z])")
_ARROWS = dict.fromkeys("▲△▴↑⬆↗+", UP) | dict.fromkeys("▼▽▾↓⬇↘-−", DOWN)
_BARE_NUMBER = pattern(r"[\s\x01]*+([-−+(↑↓▲▼]?)[^\w\s]?\d[\d.,'\s]*+[^\w\s]{0,2}[\s\x01]*+(?:\x02[^\x03]*+\x03\s*+)?")
_BLANK = " \t\n\xa0\x01"
_FILE_ENDINGS = (".jpg", ".jpeg", ".png", ".gif", ".svg", ".webp", ".tif", ".tiff")
_LIGATURE_FONTS = ("material-icons", "material-symbols")


class Icon(NamedTuple):
    """`name` tells one picture from another. An `is_image` one has a label that is meant to stand in for it."""

    label: str
    name: str
    is_image: bool = False

    @property
    def direction(self) -> str | None:
        """UP, DOWN or LEVEL, if the label says so; with no label, if the name does."""
        return _labelled_direction(self.label) if self.label else _named_direction(self.name)


def icon_of(element: Element, tag: str) -> Icon | None:
    """For an element that has no text. None if it is only a spacer or an anchor."""
    attr = element.attr
    label = attr("alt") if tag == "img" else None
    # An alt text that is only the file's name is what some programs write for want of one.
    is_image = bool(label and label.strip() and not label.lower().endswith(_FILE_ENDINGS))
    if not is_image:
        title = element.select_one(":scope>title") if tag == "svg" else None
        label = attr("aria-label") or (title and title.text) or attr("title")
    if not label and (parent := element.parent) and type(parent) is Element and not parent.text.strip():
        label = parent.attr("aria-label") or parent.attr("title")
    label = " ".join((label or "").split())
    if label and (link := element.closest("a")) and label == link.attr("href"):
        label = ""  # the address is among the cell's links, and is no text of its own
    name = attr("class") or ""
    if tag == "img":
        if not label and (attr("width") in ("0", "1", "2") or attr("height") in ("0", "1", "2")):
            return None
        name += " " + (attr("src") or "").partition("?")[0].rpartition("/")[2][-80:]
    elif tag == "svg":
        drawn = element.select_one("use,path,polygon,polyline,circle,rect")
        shape = drawn and (drawn.attr("href") or drawn.attr("xlink:href") or drawn.attr("d") or drawn.attr("points"))
        name += f" {attr('data-icon') or attr('data-testid') or ''} {(shape or '')[:200]}"
    elif is_ligature(name):
        name = element.text
    return Icon(label, name.strip(), is_image) if label or name.strip() else None


def write_labels(parts: list[str], icons: dict[int, Icon]) -> list[Icon]:
    """Put the icons into the parts of one value, each at its position. Returns those that are left out."""
    written = "".join(parts)[:2000].casefold()
    is_alone = not written.strip(_BLANK)
    labels = [icon.label for icon in icons.values() if icon.label]
    left_out = []
    for at, icon in icons.items():
        label = icon.label
        if (
            label
            and not is_alone
            and len(icons) < 5
            and icon.direction
            and (text := signed("".join(parts), icon.direction))
        ):
            parts[:] = [text, *[""] * (len(parts) - 1)]
        elif label and label.casefold() in written:
            continue  # a flag beside its country's name says nothing new
        elif label and (is_alone or icon.is_image or (icon.direction == DOWN and written.lstrip(_BLANK)[:1].isdigit())):
            parts[at] += f" {label} "
            written += label.casefold() if not icon.is_image else ""
        elif label or not labels:
            left_out.append(icon)
    return left_out


def signed(text: str, direction: str) -> str | None:
    """A raw text with an arrow for its sign, if it is a bare number."""
    number = _BARE_NUMBER.fullmatch(text)
    if number is None:
        return None
    return text if number[1] or direction == LEVEL else direction + text.lstrip(_BLANK)


def is_ligature(classes: str) -> bool:
    """Whether the element's text is the name of a picture, which a font draws in its place."""
    return "material-" in classes and any(font in classes for font in _LIGATURE_FONTS)


@lru_cache(maxsize=1024)
def _labelled_direction(label: str) -> str | None:
    if label in _ARROWS:
        return _ARROWS[label]
    found = _WORD.findall(label.lower())
    return _direction(found) if len(found) < 4 and not any(map(str.isdigit, label)) else None


@lru_cache(maxsize=1024)
def _named_direction(name: str) -> str | None:
    return _direction(_WORD.findall(_CAMEL_CASE.sub(" ", name).lower()))


def _direction(found: list[str]) -> str | None:
    keys = {UP: "icons.up", DOWN: "icons.down", LEVEL: "icons.level"}
    meant = [arrow for arrow, key in keys.items() if not word_set(key).isdisjoint(found)]
    return meant[0] if len(meant) == 1 and word_set("icons.not_signs").isdisjoint(found) else None
