"""The tag tree: what a page shows, with a tag string for every subtree.

As in a browser, the text and inline elements between two breaks form one *line*, so that records written as
`<a>…</a><br>text<br>` are made of siblings like any others. What shows nothing is left out, and only leaves a `gap`.
"""

from collections.abc import Container, Sequence

from ...page.dom import Element, Node, Text
from ...page.text import BLOCKS, UNSHOWN
from ...support.patterns import pattern
from .twigs import IMAGE, LETTERS, LINE, NUMBER, TEXT, WORDS, Twig

# Comparing the start of two subtrees is enough, and keeps deep pages linear.
_MAX_SHAPE = 120
_BLOCKS = BLOCKS | {"html", "body", "td", "th", "tbody", "thead", "tfoot", "menu", "dir", "hgroup"}
_SKIPPED = UNSHOWN - {"noscript"} | {
    "svg",
    "select",
    "textarea",
    "input",
    "map",
    "object",
    "video",
    "audio",
    "colgroup",
}
_FORMATTING = frozenset("b strong i em u font small big tt mark nobr".split())
_MAY_STATE = frozenset({"meta", "link", "span", "div", "i", "p"})
_NUMBER = pattern(r"\W{0,3}\d[\d\W]{0,20}\w{0,3}\W?")
_OTHER = "?"
_LINE_BREAK = Twig("br", Element("br"), None, ())
_LINE_BREAK.is_block = True


def tag_tree(root: Node, hidden: Container[Element]) -> Twig:
    tree = Twig("html", root, None, _lines(_children(root, hidden)[0]))
    _measure(tree)
    return tree


def _children(parent: Node, hidden: Container[Element]) -> tuple[list[Twig], bool]:
    """A twig for each child, and whether any is a block. Breaks and empty blocks are among them, with no shape."""
    twigs: list[Twig] = []
    is_spaced = has_blocks = False
    for node in parent:
        if type(node) is Text:
            words = node.data.strip()
            if not words:
                is_spaced = True
                continue
            twig = Twig(TEXT, node, None, ())
            twig.size = size = len(" ".join(words.split()) if "  " in words else words)
            twig.shape = NUMBER if size < 28 and not words[0].isalpha() and _NUMBER.fullmatch(words) else WORDS
            twig.fields = 1
        elif type(node) is not Element or (tag := node.tag) in _SKIPPED or node in hidden:
            continue
        elif tag == "br":
            twig, has_blocks = _LINE_BREAK, True
        elif tag == "noscript" and node.select_one("*") is None:
            continue  # we run no scripts, so we do read what is offered in their place, if it was parsed as markup
        else:
            kids, holds_blocks = ([], False) if tag == "img" else _children(node, hidden)
            if holds_blocks and tag in _FORMATTING:
                # Left unclosed, these would nest each record inside the one before.
                kids[0].is_spaced |= is_spaced
                twigs += kids
                has_blocks = True
                continue
            twig = Twig(tag, node, node, _lines(kids) if holds_blocks else kids)
            if twig.kids:
                _measure(twig)
            elif (tag == "img" and not _is_spacer(node)) or (tag in _MAY_STATE and stated_value(node)):
                twig.shape, twig.fields = IMAGE if tag == "img" else NUMBER, 1
            if holds_blocks or tag in _BLOCKS:
                twig.is_block = has_blocks = True
            elif not twig.shape:
                is_spaced = is_spaced or bool(node.text)
                continue
            twig.classes = node.attr("class") or ""
        if is_spaced:
            twig.is_spaced, is_spaced = True, False
        twigs.append(twig)
    return twigs, has_blocks


def stated_value(element: Element) -> str:
    """What an element with no text says in an attribute, as a row of drawn stars says its rating."""
    if element.attr("itemprop"):
        return element.attr("content") or element.attr("href") or ""
    label = element.attr("aria-label") or element.attr("title") or ""
    return label if label and any(map(str.isdigit, label[:40])) else ""


def _is_spacer(image: Element) -> bool:
    return image.attr("width") in ("0", "1", "2") or image.attr("height") in ("0", "1", "2")


def _lines(children: Sequence[Twig]) -> list[Twig]:
    """The blocks that show something, and a line for each run of inline twigs between them."""
    units: list[Twig] = []
    run: list[Twig] = []
    gap = 0
    for child in children:
        if not child.is_block:
            run.append(child)
            continue
        ends_line = bool(run)
        if run:
            units.append(line_of(run, gap))
            run, gap = [], 0
        if child.shape:
            child.gap, gap = gap, 0
            units.append(child)
        elif child.tag != "br" or not ends_line:
            gap += 1
    return [*units, line_of(run, gap)] if run else units


def line_of(run: Sequence[Twig], gap: int = 0) -> Twig:
    line = Twig(LINE, run[0].node, None, run)
    _measure(line)
    line.is_block, line.gap, line.is_spaced = True, gap, run[0].is_spaced
    return line


def _measure(twig: Twig) -> None:
    """Work out a twig's tag string and sizes from its children's."""
    kids = twig.kids
    if len(kids) == 1:
        only = kids[0]
        shape, size, linked, fields = only.shape, only.size, only.linked, only.fields
    else:
        shape, size, linked, fields = _sum(kids)
    twig.shape = LETTERS.get(twig.tag, _OTHER) + shape[:_MAX_SHAPE]
    twig.size = size
    twig.fields = fields
    twig.linked = size if twig.tag == "a" and twig.attr("href") else linked


def _sum(kids: Sequence[Twig]) -> tuple[str, int, int, int]:
    is_prose = bool(kids) and not kids[0].is_block and TEXT in [kid.tag for kid in kids]
    shape = last = ""
    size = linked = fields = 0
    for kid in kids:
        size += kid.size
        linked += kid.linked
        part = kid.shape
        if is_prose and kid.size and not kid.linked:
            # Highlighted search terms and emphasis say nothing about a record's structure.
            part = WORDS if shape else part[-1]
            fields += part != last
        else:
            fields += kid.fields
        # A repeat counts once, so that records with lists of different lengths look alike.
        if part != last and len(shape) < _MAX_SHAPE:
            shape += part
        last = part
    return shape, size, linked, fields
