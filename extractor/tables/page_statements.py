"""The scales that a page states for all its tables, for those under one heading, or somewhere near one."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from ...convention.measures.model import Statement
from ...convention.measures.prose import scales_in_prose
from ...convention.measures.symbols import scale_words
from ...page.document import TABLES, Page
from ...page.dom import Element
from ...page.text import HEADINGS, UNSHOWN
from ...spec.vocabulary import words
from ...support.phrases import mentions

_HEADINGS = ",".join(sorted(HEADINGS))
_LONGEST = 300
_MOST_LEVELS, _MOST_BESIDE = 12, 24


def _panel(table: Element) -> Iterator[Element]:
    """The elements around a table, outwards, for as long as they hold few words and no other table."""
    room = _LONGEST
    for inner in islice(chain([table], table.ancestors), _MOST_LEVELS):
        if type(inner) is not Element or inner.tag == "body":
            return
        beside = []
        for count, node in enumerate(chain(inner.previous_siblings, inner.next_siblings)):
            if type(node) is Element and node.tag not in UNSHOWN:
                if count > _MOST_BESIDE or node.tag == "table" or node.select_one("table"):
                    return
                beside.append(node)
        room -= sum(len(text) for each in beside for text in islice(each.stripped_strings, _LONGEST))
        if room < 0:
            return
        yield from beside


class PageStatements:
    def __init__(self, page: Page, locale: str | None) -> None:
        self._root = page.root
        self._language = locale or (page.language(page.tables[0]) if page.tables else None)

    def over(self, table: Element) -> Sequence[Statement]:
        return self._by_table.get(table) or self._in_panel(table) or self._for_all

    def _in_panel(self, table: Element) -> Sequence[Statement]:
        """What is said anywhere in the small part of the page that holds this table alone: in a menu, or a footer."""
        texts = [text for node in _panel(table) for text in node.stripped_strings]
        if not scale_words("\n".join(texts), self._language):
            return ()
        found = [each for text in texts for each in self._scales_in(text)]
        is_one = len({each.measure for each in found}) == 1
        return [each._replace(is_unclear=each.is_unclear or not is_one) for each in found[:1]]

    def _scales_in(self, text: str) -> list[Statement]:
        return scales_in_prose(text, self._language) if len(text) < _LONGEST else []

    @cached_property
    def _for_all(self) -> Sequence[Statement]:
        """`(tabular amounts in millions)`, or less surely the page's own title."""
        whole = self._root.text.lower()
        present = [*filter(whole.__contains__, words("scales.everywhere"))]
        for text in self._root.stripped_strings if present else ():
            if any(map(text.lower().__contains__, present)) and (found := self._scales_in(text)):
                return found
        title = self._root.select_one("head>title")
        return [each._replace(is_unclear=True) for each in self._scales_in(title.text)] if title else ()

    @cached_property
    def _by_table(self) -> dict[Element, Sequence[Statement]]:
        """What a heading says, or a line such as `All figures in thousands` under it, may hold to its section's end."""
        lines = self._root.select(f"{_HEADINGS},:is({_HEADINGS})+p")
        texts = {line: text for line in lines if len(text := line.text) < _LONGEST}
        if not scale_words("\n".join(texts.values()), self._language):
            return {}
        found: dict[Element, Sequence[Statement]] = {}
        by_level: dict[str, list[Statement]] = {}
        level = ""
        for element in self._root.select(f"{_HEADINGS},:is({_HEADINGS})+p,{TABLES}"):
            text = texts.get(element, "")
            if element.tag in HEADINGS:
                level = element.tag
                by_level = {above: each for above, each in by_level.items() if above < level}
            elif element.tag != "p" and by_level:
                found[element] = [each._replace(is_unclear=True) for each in by_level[max(by_level)]]
            if (element.tag in HEADINGS or mentions(text, "scales.all")) and (scales := self._scales_in(text)):
                by_level[level] = scales
        return found
