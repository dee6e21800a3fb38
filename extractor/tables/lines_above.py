"""The lines over a table, which may give its title and the scale of its figures."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...convention.datatypes.recognition import has_year
from ...convention.measures.model import Statement
from ...convention.measures.prose import statements_in_prose
from ...convention.notes.legend import worded_kind
from ...page.document import Page
from ...page.dom import Element, Node, Text
from ...page.rich import printed
from ...page.text import BLOCKS, HEADINGS, UNSHOWN, rich_text
from ...structure.notes import opens_with_mark
from ...support.phrases import mentions
from .html_grid import is_bold
from .surroundings import neighbours

_MOST_LINES = 7
_MOST_NODES = 60
_SHORT = 120
_HAS_BLOCKS = ",".join(sorted(BLOCKS - {"br", "option"}))
_NO_PROSE = frozenset({"nav", "form", "aside", "footer", *UNSHOWN})
_SENTENCE_ENDS = (".", "。", ":", "：", "!", "?")


class Line(NamedTuple):
    """A line with no text stands for an earlier table."""

    text: str
    element: Element | None = None


def lines_above(table: Element, page: Page) -> list[Line]:
    """The nearest first, back to the table before this one."""
    lines = []
    for line in islice(_lines(islice(neighbours(table, after=False), _MOST_NODES), page), _MOST_LINES):
        lines.append(line)
        if not line.text:
            break
    return lines


def _lines(nodes: Iterator[Node], page: Page) -> Iterator[Line]:
    """`nodes` run backwards."""
    inline: list[Node] = []
    for node in nodes:
        if type(node) is Text:
            if inline or not node.data.isspace():
                inline.append(node)
        elif type(node) is Element and node.tag not in _NO_PROSE and node not in page.hidden:
            has_blocks = node.tag != "table" and node.select_one(_HAS_BLOCKS) is not None
            if node.tag not in BLOCKS and not has_blocks:
                inline.append(node)
                continue
            if inline:
                yield from _texts(
                    inline[::-1], inline[0] if type(inline[0]) is Element and len(inline) == 1 else None, page
                )
                inline = []
            if has_blocks and node.tag not in HEADINGS:
                yield from _lines(islice(reversed(node.children), _MOST_NODES), page)
            elif node.tag != "table" or _is_one_line(node):
                yield from _texts([node] if node.tag == "table" else node, node, page)
            else:
                yield Line("")
    yield from _texts(inline[::-1], inline[0] if len(inline) == 1 and type(inline[0]) is Element else None, page)


def _is_one_line(table: Element) -> bool:
    """Filings set a unit or a running header in a table of its own."""
    rows = list(islice(table.iter_elements("tr"), 4))
    return len(rows) < 4 and table.select_one("th+th") is None and sum(bool(row.text.strip()) for row in rows) < 2


def _texts(nodes: Sequence[Node] | Element, element: Element | None, page: Page) -> Iterator[Line]:
    text = rich_text(nodes, page.hidden) if len(nodes) else ""
    is_heading = element is not None and element.tag in HEADINGS
    for line in [text] if is_heading else reversed(text.split("\n")):
        if line:
            yield Line(line, element)


def title_in(lines: Sequence[Line]) -> str | None:
    """The nearest heading, or line set like one. A period or a unit may stand between it and the table."""
    dated = None
    is_nearest = True
    for text, element in lines:
        if not text:
            break
        if element is not None and element.tag in HEADINGS and text[0] + text[-1] not in ("()", "（）"):
            return text
        if text[0] + text[-1] in ("()", "（）", "[]") or (
            len(text) < 60 and statements_in_prose(printed(text)) and "(" not in text
        ):
            continue
        is_short = len(text) < _SHORT and not text.endswith(_SENTENCE_ENDS) and any(map(str.isalpha, text))
        is_set_off = is_short and (text.isupper() or (element is not None and is_bold(element, len(text))))
        if is_short and element is not None and _is_link(element):
            continue
        if (
            (is_set_off or (is_short and is_nearest))
            and not (opens_with_mark(text) and text[0] not in "(（")
            and not worded_kind(text)
        ):
            if not has_year(text):
                return text if is_set_off or dated is None else dated
            dated = dated or text
        elif dated:
            break
        else:
            is_nearest = False
    return dated


def _is_link(element: Element) -> bool:
    link = element.closest("a[href]") or element.select_one("a[href]")
    return link is not None and link.text.strip() == element.text.strip()


def statements_above(lines: Sequence[Line], language: str | None) -> Iterator[Sequence[Statement]]:
    """What each line states for the table. The further off it is, the plainer it must be."""
    follows_table = bool(lines) and not lines[-1].text
    has_prose = has_heading = False
    for position, (rich, element) in enumerate(lines):
        text = printed(rich)
        found = statements_in_prose(text, language) if text else ()
        is_alone = len(text) < _SHORT and (text[:1] in "(（[" or not text.endswith(_SENTENCE_ENDS[2:]))
        is_earlier_note = follows_table and (
            worded_kind(text) or opens_with_mark(rich) or (has_heading and position == len(lines) - 2)
        )
        if found and not is_earlier_note:
            if any(each.is_about_scale for each in found):
                is_other_heading = has_heading and element is not None and element.tag in HEADINGS
                is_plain = not has_prose or (is_alone and not is_other_heading) or mentions(text, "scales.everywhere")
                yield found if is_plain else [each._replace(is_unclear=True) for each in found]
                return
            if not has_prose and not has_heading and len(text) < 200 and (position == 0 or text[0] in "(（"):
                yield found
        has_prose |= len(text) >= _SHORT or text.endswith(_SENTENCE_ENDS[:2])
        has_heading |= element is not None and element.tag in HEADINGS
