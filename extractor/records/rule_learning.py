"""The rule that reads a mined column: candidates are tried on the records, the most general first."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from ...page.dom import Element, child_elements
from ...page.rich import tidy
from .addresses import images_in, link_of
from .columns import MinedColumn
from .nodes import TagNode, descendants
from .selector_learning import selector_for, step_for
from .similarity import shared_start
from .template import SCOPE, ColumnRule
from .template_records import Records, joined_texts

# The elements that hold a column's value, in each record that has one.
Targets = dict[int, list[Element]]

_ATTRIBUTES = {"link": "href", "image": "src", "alt": "alt"}
_STATING = ("datetime", "content", "aria-label", "title", "href")
_MAX_LIFTS = 3


class RuleLearner:
    """For one column of `records`, whose rows are the column's own."""

    def __init__(self, records: Records, name: str, column: MinedColumn) -> None:
        self._records, self._name, self._column = records, name, column
        self._nodes = {row: column.nodes[row] for row in column.texts if row in column.nodes}
        self._openers = set(records.openers)
        self._wanted = self._compared(column.texts)

    def best(self) -> tuple[ColumnRule | None, int]:
        """The rule, and the number of records in which it reads something else than was mined."""
        best, fewest = None, len(self._wanted)
        for rule in self._candidates():
            if (errors := self._errors(rule)) < fewest:
                best, fewest = rule, errors
            if not fewest:
                break
        return best, fewest

    def _errors(self, rule: ColumnRule) -> int:
        found = self._compared(joined_texts(self._records.values(rule), rule))
        return sum(found.get(row) != self._wanted.get(row) for row in found | self._wanted)

    def _compared(self, texts: Mapping[int, str]) -> dict[int, str]:
        """Without spaces, nor the semicolons that a rule puts between nested records."""
        separator = ";" if self._column.kind == "records" else " "
        return {row: _squeezed(text).replace(separator, "") for row, text in texts.items()}

    def _candidates(self) -> Iterator[ColumnRule]:
        column, blank = self._column, ColumnRule(self._name)
        if column.kind in _ATTRIBUTES:
            targets = {row: found for row, nodes in self._nodes.items() if (found := _addressed(nodes, column))}
            rule = replace(
                blank, attribute=_ATTRIBUTES[column.kind], all=any(len(each) > 1 for each in targets.values())
            )
            if caption := column.owner and column.kind == "link" and column.owner.constant:
                yield replace(rule, selector=self._selector(targets, is_labelled=True), label=caption)
            yield from (replace(rule, selector=selector) for selector in self._selectors(targets, rule.all))
        elif column.field.kind in ("list", "records"):
            targets = {row: [*filter(None, map(_item, nodes))] for row, nodes in self._nodes.items()}
            yield from (replace(blank, selector=selector, all=True) for selector in self._selectors(targets, True))
        else:
            yield from self._text_candidates(blank)

    def _text_candidates(self, blank: ColumnRule) -> Iterator[ColumnRule]:
        for attribute in _STATING:
            stating = {row: self._stating(row, attribute) for row in self._nodes}
            if sum(map(bool, stating.values())) * 2 > len(stating):
                for selector in self._selectors(stating):
                    yield from self._trimmed(replace(blank, selector=selector, attribute=attribute))
        holders = [*self._holders()]
        if label := self._column.label:
            for targets in holders:
                rule = replace(blank, selector=self._selector(targets, is_labelled=True), label=label)
                yield from self._trimmed(rule)
        rules = []
        for targets in holders:
            for selector in self._selectors(targets):
                rules.append((rule := replace(blank, selector=selector), targets))
                yield rule
                if without := self._others_in(targets, selector):
                    rules.append((narrowed := replace(rule, without=without), targets))
                    yield narrowed
        for rule, _ in (*rules, (blank, {})):
            yield from self._trimmed(rule)
            yield from self._by_line(rule)

    def _stating(self, row: int, attribute: str) -> list[Element]:
        """The element whose attribute has the value, if its text does not."""
        nodes, wanted = self._nodes[row], self._wanted[row]
        if nodes[0].size > 200 or wanted in _squeezed(tidy([nodes[0].raw_text()])[0]):
            return []
        inside = (node.element for node in descendants(nodes) if wanted in _squeezed(node.attr(attribute)))
        return [*islice(filter(None, inside), 1)]

    def _holders(self) -> Iterator[Targets]:
        """The elements that hold each value: the outermost with nothing else in it, those within, then those around."""
        chains = {row: self._chain(nodes[0]) for row, nodes in self._nodes.items()}
        if not all(chains.values()):
            return
        outer = {row: chain[:1] for row, chain in chains.items()}
        options = [
            outer,
            *({row: chain[depth:][:1] or chain[-1:] for row, chain in chains.items()} for depth in (1, 2, 5)),
        ]
        around = [next(iter(outer.values()))[0]]
        around += (each for each in islice(around[0].ancestors, _MAX_LIFTS) if type(each) is Element)
        for step in map(step_for, around):
            lifted = {row: chain[0].closest(step) for row, chain in chains.items()}
            if all(each in self._records.row_of for each in lifted.values()):
                options.append({row: [each] for row, each in lifted.items() if each is not None})
        # A selector for elements of several tags would rest on chance.
        options.sort(key=lambda targets: len({element.tag for (element,) in targets.values()}) > 1)
        yield from (each for number, each in enumerate(options) if each not in options[:number])

    def _chain(self, node: TagNode) -> list[Element]:
        """The elements that show just the node's text, the outermost first; or else the one around it."""
        chain = [node]
        while len(chain[-1].children) == 1:
            chain.append(chain[-1].children[0])
        if elements := [each.element for each in chain if each.element is not None]:
            return elements
        parent = node.dom.parent
        return [parent] if type(parent) is Element and parent in self._records.row_of else []

    def _selectors(self, targets: Targets, is_list: bool = False) -> Iterator[str]:
        """One selector for all the targets; then, if they are of a few kinds, a list with one for each kind."""
        if not any(targets.values()):
            return
        yield self._selector(targets, is_list=is_list)
        for kind_of in (step_for, lambda element: (step_for(element), sum(1 for _ in element.ancestors))):
            kinds: dict[object, Targets] = {}
            for row, elements in targets.items():
                if elements:
                    kinds.setdefault(kind_of(elements[0]), {})[row] = elements
            if 1 < len(kinds) < 5:
                each = (self._selector(targets, is_list=is_list, among=own) for own in kinds.values())
                yield ", ".join(dict.fromkeys(selector or SCOPE for selector in each))

    def _selector(
        self, targets: Targets, *, is_list: bool = False, is_labelled: bool = False, among: Targets | None = None
    ) -> str:
        records = self._records

        def judge(selector: str) -> tuple[list[Element], list[Element]]:
            wrong: list[Element] = []
            later: list[Element] = []
            for row, found in () if is_labelled else records.matches(selector).items():
                own = targets.get(row, [])
                first = found.index(own[0]) if own and own[0] in found and not is_list else len(found)
                wrong += (each for each in found[:first] if each not in own)
                later += found[first + 1 :]
            return wrong, later

        elements = [element for own in (among or targets).values() for element in own]
        if not elements or (self._openers.issuperset(elements) and all(len(nodes) == 1 for nodes in records.nodes)):
            return ""
        return selector_for(elements, judge, records, by_icon=self._column.is_icon)

    def _others_in(self, targets: Targets, selector: str) -> str:
        """A selector for what stands beside the value in the elements that hold it."""
        outside: dict[str, None] = {}
        inside = set()
        for row, (holder,) in targets.items():
            own = {each.element for each in descendants(self._nodes[row])}
            around = set(self._nodes[row][0].dom.ancestors)
            inside |= {each for each in own | around if type(each) is Element and holder in each.ancestors}
            pending = [] if holder in own else child_elements(holder)
            for child in pending:
                if child in around:
                    pending += child_elements(child)
                elif child not in own and child.text.strip():
                    outside[step_for(child)] = None
        usable: list[str] = []
        for step in outside:
            forms = (step, f":is({selector}) > {step}" if "," in selector else f"{selector or SCOPE} > {step}")
            harmless = (form for form in forms if not any(each.matches(self._records.scoped(form)) for each in inside))
            usable += islice(harmless, 1)
        return ", ".join(usable) if len(usable) < 9 else ""

    def _sample(self, rule: ColumnRule) -> list[tuple[str, str]]:
        """What a rule reads before and after the value, in some records where it reads the value."""
        texts: Mapping[int, str] = joined_texts(self._records.values(rule), rule)
        parts = [texts[row].rpartition(value) for row, value in self._column.texts.items() if row in texts]
        found = [(before, after) for before, value, after in parts if value]
        return found if len(found) * 2 > len(self._wanted) else []

    def _trimmed(self, rule: ColumnRule) -> Iterator[ColumnRule]:
        """The rule, and then with a pattern that takes off the words that stand around every value."""
        yield rule
        if not any(map(any, around := self._sample(rule))):
            return
        is_block = any("\n" in text for text in self._column.texts.values())
        befores, afters = zip(*around, strict=True)
        if not is_block:
            befores = tuple(text.rpartition("\n")[2] for text in befores)
            afters = tuple(text.partition("\n")[0] for text in afters)
        left = re.split(r"\d", shared_start([text[::-1] for text in befores]))[0][:30][::-1].strip()
        right = re.split(r"\d", shared_start(afters))[0][:30].strip()
        is_count = all(text[:1].isdigit() and text[-1:].isdigit() for text in self._column.texts.values())
        if left or right:
            start = rf"{_literal(left)}\s*" if left else "" if is_count else "^"
            value = r"(\d[\d.,' ]*?)" if is_count and not left else r"([\s\S]+?)" if is_block else "(.+?)"
            end = rf"\s*{_literal(right)}" if right else r"\Z" if is_block else "$"
            yield replace(rule, pattern=start + value + end)

    def _by_line(self, rule: ColumnRule) -> Iterator[ColumnRule]:
        around = self._sample(rule)
        above = {before.count("\n") for before, _ in around}
        below = {after.count("\n") for _, after in around}
        if any("\n" in text for text in self._column.texts.values()):
            if len(above) == len(below) == 1:
                yield replace(rule, pattern=rf"\A(?:.*\n){{{min(above)}}}([\s\S]+?)(?:\n.*){{{min(below)}}}\Z")
        elif around and above | below != {0}:
            for line in (min(above) + 1, -1 - min(below)):
                yield from self._trimmed(replace(rule, line=line))
            if len(above) > 1 or len(around) < len(self._records.nodes):
                # A line that only some records have is known by the lines that follow it.
                yield replace(rule, pattern=rf"(.+)(?:\n.*){{{max(min(below), 1)}}}\Z")


def _addressed(nodes: Sequence[TagNode], column: MinedColumn) -> list[Element]:
    if column.kind == "link":
        links = (node for node in descendants(nodes) if node.tag == "a" and link_of(node))
        found = [*islice(links, None if column.field.kind == "list" else 1)]
    else:
        found = images_in(nodes)[: 1 if column.kind == "alt" else None]
    return [node.element for node in found if node.element is not None]


def _item(node: TagNode) -> Element | None:
    while node.element is None and len(node.children) == 1:
        node = node.children[0]
    return node.element


def _literal(text: str) -> str:
    return re.sub(r"[][\\.^$*+?{}()|]", r"\\\g<0>", text).replace("\n", r"\n")


def _squeezed(text: str) -> str:
    return "".join(text.split())
