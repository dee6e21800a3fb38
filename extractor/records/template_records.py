"""The records that a template's rule finds on a page, and the texts that a column's rule finds in them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter

from ...convention.datatypes.recognition import has_price
from ...page.document import Page
from ...page.dom import Element, Node, child_elements
from ...page.rich import all_printed, tidy
from ...page.text import STRUCK_OUT
from .addresses import image_address, link_of
from .column_types import Kind
from .columns import is_cut_short, value_of
from .css import common_ancestor, shown
from .labels import LABEL_EDGES
from .markup_names import has_word
from .record_text import RecordText, Span
from .tag_tree import tag_tree
from .template import SCOPE, ColumnRule, RecordRule

# A record's page, and its nodes. The first is the element that opens it.
PageRecord = tuple[Page, Sequence[Node]]
# For each record that has any, the elements that a value is read from and their texts.
Values = dict[int, list[tuple[Element, str]]]

_ADDRESSES: dict[str, Kind] = {"href": "link", "src": "image"}


def records_on(page: Page, rule: RecordRule) -> list[PageRecord]:
    openers = shown(page, rule.selector)
    if rule.rows_below:
        return [(page, nodes) for nodes in _with_cells_below(openers, rule.rows_below)]
    if not rule.siblings:
        return [(page, (opener,)) for opener in openers]
    ends = {*openers, *(heading for selector in rule.groups for heading in page.root.select(selector))}
    ends.update(node for opener in openers for node in islice(opener.ancestors, 3) if type(node) is Element)
    return [(page, [opener, *_following(opener, rule.siblings, ends)]) for opener in openers]


def _following(opener: Element, count: int, ends: Collection[Element]) -> Iterator[Node]:
    node = opener.next_sibling
    while node is not None and node not in ends and (count := count - (type(node) is Element)) >= 0:
        yield node
        node = node.next_sibling


def _with_cells_below(openers: Sequence[Element], count: int) -> Iterator[list[Element]]:
    for row, cells in groupby(openers, lambda cell: cell.parent):
        assert row is not None
        places = {cell: place for place, cell in enumerate(child_elements(row))}
        below = [*map(child_elements, islice((node for node in row.next_siblings if type(node) is Element), count))]
        for cell in cells:
            yield [cell, *(other[places[cell]] for other in below if places[cell] < len(other))]


def kind_of(rule: ColumnRule) -> Kind:
    return "records" if rule.columns else "text" if rule.pattern else _ADDRESSES.get(rule.attribute, "text")


class Records:
    """Records of one page or several, in document order. `scope` is a selector for the elements that open them."""

    def __init__(self, records: Sequence[PageRecord], scope: str) -> None:
        self.pages = [page for page, _ in records]
        self.nodes = [nodes for _, nodes in records]
        self.openers = [first for first, *_ in self.nodes if type(first) is Element]
        self._scope = f":is({scope})"
        self._roots: list[Node] = []
        # Each record's page's text, and its own span in that.
        self._texts: list[RecordText] = []
        self._spans: list[Span] = []
        # The record that each element lies in. A nested record takes its own from the one around it.
        self.row_of: dict[Element, int] = {}
        self.levels: list[int] = []
        for page, group in groupby(records, itemgetter(0)):
            own, text = [nodes for _, nodes in group], RecordText(page)
            self._roots.append(common_ancestor(own[0][0], own[-1][-1]))
            for nodes in own:
                self._add(nodes, text)

    def _add(self, nodes: Sequence[Node], text: RecordText) -> None:
        row = len(self.levels)
        outer = self.row_of.get(self.openers[row])
        self.levels.append(0 if outer is None else self.levels[outer] + 1)
        self._texts.append(text)
        self._spans.append(text.add_record(nodes))
        for node in nodes:
            if type(node) is Element:
                self.row_of.update(dict.fromkeys((node, *node.iter_elements()), row))

    def scoped(self, selector: str) -> str:
        return selector.replace(SCOPE, self._scope)

    def matches(self, selector: str, *, with_hidden: bool = False) -> dict[int, list[Element]]:
        """Each record's matches. Hidden ones only count `with_hidden`, and then where the record shows none."""
        if not selector:
            return {row: [opener] for row, opener in enumerate(self.openers)}
        row_of, texts = self.row_of, self._texts
        found: dict[int, list[Element]] = {}
        hidden: dict[int, list[Element]] = {}
        for root in self._roots:
            for element in root.select(self.scoped(selector)):
                if (row := row_of.get(element)) is not None:
                    (found if element in texts[row].spans else hidden).setdefault(row, []).append(element)
        return hidden | found if with_hidden and hidden else found

    def texts(self) -> list[str]:
        pairs = zip(self._texts, self._spans, strict=True)
        return all_printed(tidy([text.raw(span) for text, span in pairs]))

    def values(self, rule: ColumnRule) -> Values:
        """Of each record's matches, the first that gives a text, or all of them."""
        matches = self.matches(rule.selector, with_hidden=bool(rule.attribute))
        if rule.all or rule.label or rule.pattern:
            found = [(row, element) for row, elements in matches.items() for element in elements]
        else:
            found = [(row, own[0] if len(own) == 1 else _current(own)) for row, own in matches.items()]
        texts = self._read(found, rule)
        if rule.line:
            texts = [_line(text, rule.line) for text in texts]
        if rule.pattern:
            searches = map(re.compile(rule.pattern, re.MULTILINE).search, texts)
            texts = [(match[bool(match.re.groups)] or "").strip() if match else "" for match in searches]
        values: Values = {}
        for (row, element), text in zip(found, texts, strict=True):
            if text and row not in values:
                values[row] = [(element, text)]
            elif text and rule.all:
                values[row].append((element, text))
        return values

    def _read(self, found: Sequence[tuple[int, Element]], rule: ColumnRule) -> list[str]:
        if not found:
            return []
        if rule.attribute:
            texts = tidy([_attribute(element, rule.attribute, self.pages[row]) for row, element in found])
            if not rule.label:
                return texts
            captions = self._rich_texts(found, rule)
            return [text * (caption == rule.label) for text, caption in zip(texts, captions, strict=True)]
        texts = self._rich_texts(found, rule)
        if rule.label:
            return self._after_label(found, texts, rule.label.strip(LABEL_EDGES))
        for number, text in enumerate(texts):
            if text.endswith(("...", "…")) and is_cut_short(text) and rule.selector and not (rule.without or rule.line):
                row, element = found[number]
                whole = tag_tree(self.pages[row], [element]).children
                texts[number] = tidy([value_of(whole)])[0] if len(whole) == 1 else text
        return texts

    def _after_label(self, found: Sequence[tuple[int, Element]], texts: Sequence[str], label: str) -> list[str]:
        """The rest of the line that the label opens, or else the text of an element that follows the label."""
        labelled = re.compile(rf"(?:^|[|·•] ?){re.escape(label)}(?: ?[:：]| ) *+(.+)", re.MULTILINE)
        matches = [labelled.search(own) if label in own else None for own in texts]
        settled = {row for (row, _), match in zip(found, matches, strict=True) if match}
        return [
            match[1] if match else own if row not in settled and self._words_before(row, element) == label else ""
            for (row, element), own, match in zip(found, texts, matches, strict=True)
        ]

    def _words_before(self, row: int, element: Element) -> str:
        text = self._texts[row]
        return text.words_before(text.spans[element][0], self._spans[row][0])

    def _rich_texts(self, found: Sequence[tuple[int, Element]], rule: ColumnRule) -> list[str]:
        is_whole = not (rule.line or rule.pattern or rule.without)
        left_out = self.matches(rule.without) if rule.without else {}
        raw = []
        for row, element in found:
            text = self._texts[row]
            span = text.spans.get(element, (0, 0)) if rule.selector else self._spans[row]
            price = text.without_former_price(span) if is_whole and text.struck else None
            raw.append(price or text.raw(span, left_out.get(row, ())))
        return tidy(raw)


def joined_texts(values: Values, rule: ColumnRule) -> dict[int, str]:
    if not rule.all:
        return {row: own[0][1] for row, own in values.items()}
    separator = "; " if kind_of(rule) == "text" else " "
    return {row: separator.join([text for _, text in own]) for row, own in values.items()}


def _current(elements: Sequence[Element]) -> Element:
    """The first of the elements, unless it is a former price and the next is not."""
    first, second = elements[:2]
    return second if _is_former(first) and has_price(first.text) and not _is_former(second) else first


def _is_former(element: Element) -> bool:
    return element.closest(STRUCK_OUT) is not None or has_word(element.attr("class") or "", "mine.former_words")


def _attribute(element: Element, name: str, page: Page) -> str:
    if name not in _ADDRESSES:
        return element.attr(name) or ""
    address = link_of(element) if name == "href" else image_address(element)
    return address and page.resolve(address)


def _line(text: str, number: int) -> str:
    lines = text.split("\n")
    return lines[number - (number > 0)] if abs(number) <= len(lines) else ""
