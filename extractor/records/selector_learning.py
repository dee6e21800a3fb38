"""A short CSS selector for some elements, made of the features that are likeliest to hold on other pages."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...page.dom import Element, child_elements, classes
from ...page.text import HEADINGS
from .markup_names import class_names, has_word
from .similarity import shared_start
from .template import SCOPE
from .template_records import Records

# For a selector: the other elements that it must not match, and those that it had better not.
Judge = Callable[[str], tuple[Sequence[Element], Sequence[Element]]]

# What a feature costs. The search takes the cheapest that helps.
_NAME, _PATH, _ODD_NAME, _CONTENT, _EDGE, _PLACE = range(6)
_MAX_LEVELS, _MAX_COMPARED, _MAX_FEATURES = 12, 40, 8
_SELF_EXPLANATORY = HEADINGS | {"time", "s", "del", "ins", "article", "main", "address", "cite"}
_NAMING_ATTRIBUTES = ("itemprop", "data-testid", "data-label", "rel", "role", "itemtype")


class _Feature(NamedTuple):
    """Part of a selector, for the ancestor `level` steps up. With `is_direct`, each step below is spelt out."""

    cost: int
    level: int
    text: str
    is_direct: bool = False


def selector_for(
    targets: Sequence[Element], judge: Judge, records: Records | None = None, *, by_icon: bool = False
) -> str:
    """A selector for all the targets. If they lie in `records`, it only speaks of what is in those.

    `by_icon` says that the targets are links that only their icon tells from others.
    """
    search = _Search(targets, records)
    chosen = search.anchors()
    chosen += [_Feature(_CONTENT, 0, text) for text in _icons(targets)[-1:] if by_icon]
    fixed = len(chosen)
    while len(chosen) < _MAX_FEATURES:
        wrong, doubtful = judge(search.written(chosen))
        # A later match does no harm here, but would be read in a record that lacks the value.
        most = _PLACE if wrong else _CONTENT
        rivals = _spread(wrong or doubtful)
        if not (rivals and (feature := search.best_against(rivals, chosen, most))):
            break
        chosen.append(feature)
    # A later feature may have done an earlier one's work too.
    left = sum(map(len, judge(search.written(chosen)))) if len(chosen) > fixed + 1 else 0
    for feature in chosen[fixed:-1]:
        rest = [other for other in chosen if other is not feature]
        if sum(map(len, judge(search.written(rest)))) <= left:
            chosen = rest
    return search.written(chosen)


def step_for(element: Element) -> str:
    """An element's tag and first class."""
    return _escaped(element.tag) + "".join(f".{_escaped(name)}" for name in classes(element)[:1] if _is_plain(name))


class _Search:
    def __init__(self, targets: Sequence[Element], records: Records | None) -> None:
        self._records = records
        self._openers = openers = set(records.openers if records else ())
        self._within = records.row_of if records else None
        # The targets, their parents, and so on for as long as all have the same tag.
        self._levels = [[*targets]]
        while len(self._levels) < _MAX_LEVELS and not any(each in openers for each in self._levels[-1]):
            parents = [parent for each in self._levels[-1] if (parent := self._parent(each)) is not None]
            if len(parents) < len(targets) or len({parent.tag for parent in parents}) > 1:
                break
            self._levels.append(parents)
        self._tags = [_escaped(own[0].tag) if len({each.tag for each in own}) == 1 else "*" for own in self._levels]
        self._names = [_shared_names(own) for own in self._levels]
        self._features = [*self._all_features()]

    def _parent(self, element: Element) -> Element | None:
        parent = element.parent
        if type(parent) is not Element or parent.tag == "html" or element in self._openers:
            return None
        return parent if self._within is None or parent in self._within else None

    def anchors(self) -> list[_Feature]:
        """What the selector has even if nothing else matches: a name, since a bare `span` could be anything."""
        if all(each in self._openers for each in self._levels[0]):
            return [_Feature(_NAME, 0, SCOPE)]
        if self._within is not None and self._tags[0] in _SELF_EXPLANATORY and not self._names[0]:
            return []
        for level, names in enumerate(self._names):
            if all(each in self._openers for each in self._levels[level]):
                return [_Feature(_PATH, level, SCOPE, is_direct=True)]
            if names and names[0][0] == _NAME:
                return [_Feature(_NAME, level, names[0][1], is_direct=True)]
            if level and self._tags[level] in _SELF_EXPLANATORY:
                return [_Feature(_PATH, level, "", is_direct=True)]
        return [_Feature(_PATH, len(self._levels) - 1, "", is_direct=True)]

    def written(self, features: Sequence[_Feature]) -> str:
        steps: dict[int, list[str]] = {0: []}
        for feature in features:
            steps.setdefault(feature.level, []).append(feature.text)
            for level in range(feature.level if feature.is_direct else 0):
                steps.setdefault(level, [])
        selector = ""
        for level in sorted(steps, reverse=True):
            texts = sorted(dict.fromkeys(steps[level]), key=lambda text: text[:1] == ":" and text != SCOPE)
            before = "".join(text for text in texts if text.endswith(" "))
            tag = "" if SCOPE in texts or level >= len(self._tags) else self._tags[level]
            combinator = "" if not selector else " > " if level + 1 in steps and level + 1 < len(self._tags) else " "
            selector += combinator + before + tag + "".join(text for text in texts if not text.endswith(" "))
        return selector

    def best_against(self, rivals: Sequence[Element], chosen: Sequence[_Feature], most: int) -> _Feature | None:
        """Of the cheapest features that rule out any of the rivals, the one that rules out most."""
        features = [*self._features, *self._exclusions(rivals)]
        has_sibling = {feature.level for feature in chosen if feature.text.endswith(" ")}
        for cost in range(most + 1):
            best, fewest = None, len(rivals)
            for feature in features:
                if feature.cost == cost and not (feature.text.endswith(" ") and feature.level in has_sibling):
                    selector = self.written([*chosen, feature])
                    selector = self._records.scoped(selector) if self._records else selector
                    if (left := sum(rival.matches(selector) for rival in rivals)) < fewest:
                        best, fewest = feature, left
            if best:
                return best
        return None

    def _all_features(self) -> Iterator[_Feature]:
        for level, own in enumerate(self._levels):
            if all(each in self._openers for each in own):
                yield _Feature(_PATH, level, SCOPE, is_direct=True)
                break
            for cost, name in self._names[level]:
                yield _Feature(cost, level, name)
                yield _Feature(max(cost, _PATH), level, name, is_direct=True)
            yield _Feature(_PATH, level, "", is_direct=True)
            if own[0].tag != "body":
                yield from (_Feature(_CONTENT, level, text, is_direct=True) for text in _contents(own, level))
                yield from (_Feature(cost, level, text, is_direct=True) for cost, text in self._places(own))
        # Above the levels that agree, the targets may still all lie in something of one name.
        above = [[*self._names_above(each)] for each in _spread(self._levels[-1])]
        for cost, name in above[0]:
            if all((cost, name) in names for names in above) and all(e.closest(name) for e in self._levels[-1]):
                yield _Feature(cost, _MAX_LEVELS + 1, name)

    def _names_above(self, element: Element) -> Iterator[tuple[int, str]]:
        parent = self._parent(element)
        while parent is not None and parent not in self._openers:
            yield from _shared_names([parent])
            parent = self._parent(parent)

    def _places(self, own: Sequence[Element]) -> Iterator[tuple[int, str]]:
        if self._within is not None and all(self._parent(each) is None for each in own):
            # One of the record's later siblings.
            if len(distances := {_distance(each, self._openers) for each in own}) == 1 and (far := distances.pop()):
                yield _PATH, f"{SCOPE} + {'* + ' * (far - 1)}"
            yield _PATH, f":not({SCOPE})"
            return
        if own[0].tag == "td" and self._within is not None:
            # Counted from both ends, a cell is not found at all once the site adds or drops a column.
            cells = child_elements(own[0].parent or own[0])
            text = f":nth-child({cells.index(own[0]) + 1}):nth-last-child({len(cells) - cells.index(own[0])})"
            if all(each.matches(text) for each in own):
                yield _ODD_NAME, text
        before = [next((node for node in each.previous_siblings if type(node) is Element), None) for each in own]
        if len(steps := {"" if each is None else step_for(each) for each in before}) == 1 and (step := steps.pop()):
            yield _CONTENT if "." in step else _PLACE, f"{step} + "
        for text in (":first-child", ":last-child", ":first-of-type", ":last-of-type", ":not(:first-child)"):
            if all(each.matches(text) for each in own):
                yield _PLACE if own[0].tag == "td" and self._within is not None else _EDGE, text
        siblings = [each for each in child_elements(own[0].parent or own[0]) if each.tag == own[0].tag]
        place = siblings.index(own[0])
        for text in (f":nth-of-type({place + 1})", f":nth-last-of-type({len(siblings) - place})"):
            if (self._within is not None or own is not self._levels[0] or len(own) == 1) and all(
                each.matches(text) for each in own
            ):
                yield _PLACE, text
        if self._within is None and len(set(own)) > 1:
            # Records of several rows, or after a few that are something else.
            texts = (f":nth-of-type({period}n+{place + 1})" for period in range(_MAX_LEVELS, 0, -1))
            fitting = (text for text in texts if all(each.matches(text) for each in own))
            yield from ((_PLACE, text) for text in islice(fitting, 1))

    def _exclusions(self, rivals: Sequence[Element]) -> Iterator[_Feature]:
        """What the rivals have and no target has."""
        for level, own in enumerate(self._levels[:4]):
            names = dict.fromkeys(f".{_escaped(name)}" for rival in rivals for name in classes(rival))
            for name in [*names][:20]:
                if not any(each.matches(name) for each in own):
                    yield _Feature(_ODD_NAME if _is_plain(name) else _EDGE, level, f":not({name})", is_direct=True)
            for step in [*dict.fromkeys(step_for(child) for each in rivals for child in child_elements(each))][:6]:
                if not any(each.matches(f":has(> {step})") for each in own):
                    yield _Feature(_EDGE, level, f":not(:has(> {step}))", is_direct=True)
            rivals = [parent for rival in rivals if type(parent := rival.parent) is Element]


def _shared_names(elements: Sequence[Element]) -> list[tuple[int, str]]:
    """The classes, ids and naming attributes that all have, the best first."""
    first = elements[0]
    if first.tag == "body":
        return []  # its classes describe the one page
    names = [
        (_NAME, f"[{name}={_quoted(value)}]")
        for name in _NAMING_ATTRIBUTES
        if (value := first.attr(name)) and all(each.attr(name) == value for each in elements)
    ]
    shared = set(classes(first)).intersection(*map(classes, elements))
    own = sorted((name for name in classes(first) if name in shared), key=lambda name: not any(class_names((name,))))
    by_class = [(_NAME if _is_plain(name) else _ODD_NAME, f".{_escaped(name)}") for name in own[:8]]
    names = names + by_class if names and not names[0][1].startswith("[r") else by_class + names
    ids = {each.attr("id") or "" for each in elements}
    if len(stem := re.split(r"\d", shared_start([*ids]))[0]) > 2:
        names.append((_NAME, f"#{_escaped(stem)}" if ids == {stem} else f"[id^={_quoted(stem)}]"))
    return sorted(names, key=lambda name: name[0])


def _contents(elements: Sequence[Element], level: int) -> Iterator[str]:
    """What all the elements have in them, or in their other attributes."""
    first = elements[0]
    texts = [f":has(> {step})" for step in dict.fromkeys(map(step_for, child_elements(first)[:8]))] if level < 3 else []
    for name in first.attrs:
        value = first.attr(name) or ""
        if name == "href":
            start = re.match(r"\D*[/?=]|", shared_start([each.attr(name) or "" for each in elements]))
            texts += [f"[href^={_quoted(start[0])}]"] if start and len(start[0]) > 2 else []
        elif name == "id":
            texts.append("[id]")
        elif name not in ("class", "style") and re.fullmatch(r"[a-z-]+", name):
            texts += [f"[{name}]", *[f"[{name}={_quoted(value)}]"] * (len(value) < 60 and len(elements) > 1)]
    if level < 2:
        inner = dict.fromkeys(each.tag for each in first.select("*")[:12])
        texts += [*(f":has({_escaped(tag)})" for tag in inner), *(f":has(> :nth-child({n}))" for n in (2, 3, 4))]
    if not level and len(elements) > 1:
        texts += _icons(elements)
    return (text for text in texts if all(each.matches(text) for each in elements))


def _icons(elements: Sequence[Element]) -> list[str]:
    if (icon := elements[0].select_one("img[src], [class]")) is None:
        return []
    source = (icon.attr("src") or "").rpartition("/")[2]
    texts = [f":has([src$={_quoted(source)}])"] if source else [f":has(.{_escaped(name)})" for name in classes(icon)]
    return [text for text in texts if all(each.matches(text) for each in elements)]


def _distance(element: Element, openers: Collection[Element]) -> int:
    before = (node for node in element.previous_siblings if type(node) is Element)
    return next((count for count, node in enumerate(before, 1) if node in openers), 0)


def _spread(elements: Sequence[Element]) -> Sequence[Element]:
    return elements[:: len(elements) // _MAX_COMPARED + 1]


def _is_plain(name: str) -> bool:
    """Whether a class is a name, and no counter, hash or state that changes from page to page."""
    return not any(map(str.isdigit, name)) and not has_word(name, "mine.state_words")


def _escaped(name: str) -> str:
    return re.sub(r"^-?\d|^-$|[^\w-]", lambda match: "".join(map(_escape, match[0])), name)


def _escape(character: str) -> str:
    return f"\\{character}" if character.isprintable() and not character.isalnum() else f"\\{ord(character):06x}"


def _quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)
