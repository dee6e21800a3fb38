"""A domain model: a part-whole tree of concepts, read from TOML and checked."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ... import spec
from ...convention.datatypes.declarations import Declaration, parse_datatype, require_datatype
from ...convention.measures.units import factors, is_everyday_unit, simple_unit_names
from ...convention.model.table import NUMBERS
from ...page.dom import Element, SelectorSyntaxError
from ...spec.vocabulary import meanings, words
from ...support.errors import KootableError
from ...support.spelling import did_you_mean
from ..words import words_of

MAX_MODEL_DEPTH = 16
LONGEST_LABEL = 80
_HALF_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_DATA_UNITS = ("kB", "MB", "GB", "TB")
SETTINGS = ("labels", "type", "pattern", "selector", "attribute")
# An amount in any currency. Each value's annotation has its own as `unit`.
MONEY = "money"


class Concept:
    """One TOML table. `parents` are the concepts that it is a part of, the nearest first."""

    def __init__(self, path: tuple[str, ...], table: Mapping[str, Any], parents: Sequence[Concept], file: str) -> None:
        self.path, self.parents = path, parents
        self.is_subject = False
        place = f"{file}: [{'.'.join(path)}]"
        settings = {key: value for key, value in table.items() if not isinstance(value, dict)}
        self.parts = [
            Concept((*path, key), value, (self, *parents), file) for key, value in table.items() if key not in settings
        ]
        self.has_value = not self.parts or not settings.keys().isdisjoint(("type", "pattern", "selector"))
        self.has_labels = "labels" in settings
        self.selector = _selector(settings["selector"], place) if "selector" in settings else ""
        self.attribute = settings.get("attribute", "").strip().lower()
        if self.attribute and not self.selector:
            raise KootableError(f'{place} has an attribute but no selector; add one, such as selector = "img.photo"')
        if not (self.parts or self.has_labels or self.selector):
            raise KootableError(f'{place} has no labels; add what pages call it, such as labels = ["{path[-1]}"]')
        self.labels = _labels(settings["labels"], place) if self.has_labels else [path[-1]]
        self.declaration = declaration_of(settings.get("type", "string").translate(_HALF_WIDTH).strip(), place)
        self.pattern = _compiled(settings["pattern"], place) if "pattern" in settings else None

    def walk(self) -> Iterator[Concept]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def __str__(self) -> str:
        return ".".join(self.path)


class Model:
    """`wanted` are the concepts that become columns. A `subject` is a sole root: what the whole page is about."""

    def __init__(self, tables: Mapping[str, Any], file: str = "<model>") -> None:
        _validate(tables, file)
        roots = [Concept((key,), table, (), file) for key, table in tables.items()]
        self.concepts = [concept for root in roots for concept in root.walk()]
        self.wanted = [concept for concept in self.concepts if concept.has_value]
        root = roots[0]
        # A root with labels and nothing but values under it, such as a processor, may be one part of a page.
        is_part = root.has_labels and not any(part.parts for part in root.parts)
        root.is_subject = len(roots) == 1 and bool(root.parts) and not is_part
        self.subject = root if root.is_subject else None
        # The concepts that a page may print with no label: as its main heading, and as its prominent price.
        top = [c for c in self.wanted if len(c.parents) <= (len(roots) == 1) and (c.has_labels or not c.selector)]
        self.title = _first_called([c for c in top if c.declaration.type == "string"], "find.title_names")
        self.price = _first_called([c for c in top if c.declaration.type in (*NUMBERS, "string")], "find.price_names")


def _first_called(concepts: list[Concept], key: str) -> Concept | None:
    """The concept whose name or first label, less its parent's name, is the earliest of a list of words."""
    by_name: dict[str, Concept] = {}
    for concept in concepts:
        parent_words = {word for parent in concept.parents for word in words_of(parent.path[-1])}
        for name in (concept.path[-1], concept.labels[0]):
            by_name.setdefault(" ".join(word for word in words_of(name) if word not in parent_words), concept)
    return next(filter(None, (by_name.get(" ".join(words_of(name))) for name in words(key))), None)


def model_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise KootableError(f"{path}: {error.strerror}; the model comes first, then the pages") from error
    except UnicodeDecodeError:
        raise KootableError(f"{path}: the model is not UTF-8 text, as TOML must be; save it as UTF-8") from None


def parse_model(text: str, file: str = "<model>") -> Model:
    try:
        return Model(tomllib.loads(text.replace("\xa0", " ")), file)  # as pasted from a web page
    except tomllib.TOMLDecodeError as error:
        raise KootableError(f"{file}: not valid TOML: {error}; {_toml_advice(text, str(error))}") from None


def _toml_advice(text: str, error: str) -> str:
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
    if line.startswith("<"):
        return "the model comes first, then the pages"
    if line.startswith("```"):
        return "remove the lines of backticks"
    if "twice" in error or "overwrite" in error:
        return "give each concept, and each of its settings, once"
    if "\\" in line:
        return "put a pattern in single quotes, which keep its backslashes"
    if any(quote in line for quote in "“”„«»‘’"):
        return 'use straight quotes (")'
    if line.startswith("["):
        return 'a name with spaces or letters beyond A-Z needs quotes: [computer."тактовая частота"]'
    return 'settings are written like labels = ["weight", "mass"] and type = "kg"'


def _validate(tables: Mapping[str, Any], file: str) -> None:
    from jsonschema import Draft202012Validator

    level = [tables]
    for _ in range(MAX_MODEL_DEPTH + 1):
        level = [value for table in level for value in table.values() if isinstance(value, dict)]
    if level:
        raise KootableError(f"{file}: concepts nest deeper than the limit of {MAX_MODEL_DEPTH}")
    schema = spec.load("model.schema.json")
    for error in Draft202012Validator(schema).iter_errors(tables):
        keys = [key for key in error.absolute_path if isinstance(key, str)]
        if not keys:
            raise KootableError(f'{file}: the model has no concept; start with [weight] and labels = ["weight"]')
        *path, key = keys
        place = f"{file}: [{'.'.join(path)}]" if path else file
        if isinstance(error.instance, list) and error.instance and isinstance(error.instance[0], dict):
            raise KootableError(f"{file}: [[{'.'.join(keys)}]] is a list; write a concept in single brackets")
        if not path:
            raise KootableError(f"{file}: {key} is outside any concept; put a [concept] line above it")
        if key in SETTINGS:
            wanted = schema["$defs"]["concept"]["properties"][key]["description"]
            raise KootableError(f"{place}: {key} must be {wanted}")
        raise KootableError(f"{place}: unknown setting {key!r}; {_setting_advice(key)}")


def _setting_advice(key: str) -> str:
    meant = "type" if key.lower() in ("unit", "units") else key
    return did_you_mean(meant, SETTINGS, "a concept takes labels, type, pattern, selector and attribute")


def _labels(given: str | list[str], place: str) -> list[str]:
    if isinstance(given, str) and ("," in given or ";" in given):
        raise KootableError(f'{place}: {given!r} may be one label or several; write a list: ["weight", "mass"]')
    labels = [given] if isinstance(given, str) else given
    for label in labels:
        if not words_of(label):
            raise KootableError(f"{place}: the label {label!r} has no letter or digit; remove it")
        if len(label) > LONGEST_LABEL:
            raise KootableError(f"{place}: a label is longer than the limit of {LONGEST_LABEL} characters; shorten it")
    return labels


def declaration_of(name: str, place: str) -> Declaration:
    """A datatype of the convention, or a unit that it has no class for (`GB`, `in`, `$`)."""
    if name.lower() == MONEY:
        return Declaration(MONEY, "float", "", 1)
    vocabulary = spec.load("units.json")
    atoms, name = vocabulary["atoms"], meanings("units.spellings").get(name, name)
    parts = factors(name)
    is_beyond_si = not all(atoms[atom].get("si", True) for _, atom, _ in parts) if parts else is_everyday_unit(name)
    declared = Declaration(name, "float", name) if is_beyond_si else _convention_datatype(name, place)
    if declared.type == "table":
        raise KootableError(f"{place}: a concept holds one value, not a table; give it parts instead")
    # With the unit and the scale both stated, no page can change them, and all pages' columns merge.
    return Declaration(declared.name, declared.type, declared.unit or "", 1)


def _convention_datatype(name: str, place: str) -> Declaration:
    if not parse_datatype(name):
        alike = [unit for unit in (*simple_unit_names(), *_DATA_UNITS) if unit.lower() == name.lower().rstrip(".")]
        if alike:
            raise KootableError(f"{place}: unknown datatype {name!r}; did you mean {' or '.join(alike)}?")
    return require_datatype(name, place)


def _selector(source: str, place: str) -> str:
    try:
        Element("p").select(source)
    except SelectorSyntaxError as error:
        raise KootableError(f"{place}: {error}") from None
    return source


def _compiled(source: str, place: str) -> re.Pattern[str]:
    if "\b" in source:
        raise KootableError(f"{place}: in double quotes \\b is a backspace; put the pattern in single quotes")
    try:
        return re.compile(source)
    except (re.error, OverflowError) as error:
        raise KootableError(f"{place}: the pattern is not a regular expression: {error}") from None
