"""Labels that sit beside known ones and are not in the model, as TOML to add to it."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.measures.statements import stated_measure
from ...convention.model.diagnostics import quoted
from ...page.document import Page
from ...page.rich import printed
from ...support.errors import KootableError
from ...support.patterns import pattern
from ..words import folded, words_of
from .evidence import ENOUGH, pair_features, weight
from .find import Finder
from .labels import Label
from .model import SETTINGS, Concept, Model, declaration_of
from .search import Search
from .tag_paths import labels_in_block

_BARE_KEY = pattern(r"[A-Za-z0-9_-]+")
_NOT_IN_KEY = pattern(r"[\W_]+")
_UNIT_SUFFIX = pattern(r",[^,]*+$|\([^()]*+\)$")
_MOST_SAMPLES = 20

Path = tuple[str, ...]


class NewLabel(NamedTuple):
    """A label and its value. It belongs to the concept at `parent`, or to a new part of that called `heading`."""

    parent: Path
    heading: str
    label: str
    value: str
    language: str | None


def new_labels(finder: Finder, page: Page) -> list[NewLabel]:
    search = finder.search(page)
    language = search.context().language
    found = sorted(_beside_known(search), key=lambda entry: entry[0].start)
    return [
        NewLabel(*_parent(label, known, search), printed(label.text), value, language) for label, known, value in found
    ]


def _beside_known(search: Search) -> Iterator[tuple[Label, Concept, str]]:
    """The labels in a proven label's block, then those in theirs."""
    labels, locator = search.labels, search.locator
    seen = set(search.proven)
    pending = list(search.proven.items())[::-1]
    value_starts = {location.spans[0][0] for label in seen for location in locator.locations(label)}
    while pending:
        label, known = pending.pop()
        for other in sorted(chain(*labels_in_block(label, labels)), key=lambda other: other.start):
            if other in seen or other.start in value_starts or not words_of(other.text):
                continue
            seen.add(other)
            locations = locator.locations(other)
            value_starts.update(location.spans[0][0] for location in locations)
            if locations and weight(pair_features(other, locations[0], labels)) >= ENOUGH - 1:
                pending.append((other, known))
                if not other.matches or (_parent(other, known, search)[1] and not search.sections.parents(other)):
                    yield other, known, locator.text(locations[0])


def _parent(label: Label, known: Concept, search: Search) -> tuple[Path, str]:
    top = search.model.subject.path if search.model.subject else ()
    for section in search.sections.around(label)[:1]:
        if section.parents:
            return min(parent.path for parent in section.parents), ""
        if section.heading is not label:
            return top, printed(section.heading.text)
    return top if search.sections.has_any else known.path[:-1], ""


def as_toml(model: Model, seen: Iterable[NewLabel]) -> str:
    """A table for each new label. Added to the model's file as it is, the text makes a valid model."""
    groups: dict[tuple[Path, str, str], list[NewLabel]] = {}
    for new in seen:
        group = groups.setdefault((new.parent, _key(new.heading), _key(_name(new.label))), [])
        if len(group) < _MOST_SAMPLES:
            group.append(new)
    taken = {(*concept.path, setting) for concept in model.concepts for setting in SETTINGS}
    taken |= {concept.path for concept in model.concepts}
    parts: dict[tuple[Path, str], Path] = {}
    tables = []
    for (parent, heading, key), group in groups.items():
        if heading:
            if (parent, heading) not in parts:
                parts[parent, heading] = part = _unused(parent, heading, taken)
                taken.add((*part, "labels"))
                tables.append(_table(part, group[0].heading))
            parent = parts[parent, heading]
        datatype = _datatype(group)
        example = f"# for example {quoted(group[0].value)}\n"
        typed = f"type = {_string(datatype)}\n" if datatype else ""
        tables.append(_table(_unused(parent, key, taken), _name(group[0].label)) + typed + example)
    return "".join(f"\n{table}" for table in tables)


def _name(label: str) -> str:
    """The label without its unit."""
    name = _UNIT_SUFFIX.sub("", label).strip() if stated_measure(label) else label
    return name if words_of(name) else label


def _key(label: str) -> str:
    return _NOT_IN_KEY.sub("_", label.lower() if not folded(label).isascii() else folded(label)).strip("_")


def _unused(parent: Path, key: str, taken: set[Path]) -> Path:
    path, number = (*parent, key), 1
    while path in taken:
        number += 1
        path = (*parent, f"{key}_{number}")
    taken.add(path)
    return path


def _string(text: str) -> str:
    """A TOML string, with no character that a terminal would act on."""
    written = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in written)


def _table(path: Path, label: str) -> str:
    name = ".".join(key if _BARE_KEY.fullmatch(key) else _string(key) for key in path)
    return f"[{name}]\nlabels = [{_string(label)}]\n"


def _datatype(group: list[NewLabel]) -> str | None:
    raw = RawColumn([group[0].label], [new.value for new in group])
    column = read_columns([raw], Context(None, group[0].language))[0][0]
    try:
        return None if column.type == "string" else declaration_of(column.unit or column.type, "").name
    except KootableError:
        return None
