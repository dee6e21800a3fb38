"""A template as a TOML file, which spec/template.schema.json describes."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from functools import lru_cache
from pathlib import Path
from typing import Any

from ... import spec
from ...convention.datatypes.declarations import require_datatype
from ...formats.files import replacing
from ...support.errors import KootableError
from ...support.spelling import did_you_mean
from ...support.wording import option
from .css import require_selector
from .template import ColumnRule, RecordRule, Template

VERSION = 1
MAX_TEMPLATE_BYTES = 2**20
_MAX_NESTING = 4
_HEADING = """\
# A template for `kootable mine --template`. Rename, reorder or delete columns, set their types, or add one:
#
#   [[columns]]
#   name = "sku"
#   selector = "a.buy"        # CSS, within the record; leave it out for the record itself
#   attribute = "data-sku"    # leave it out for the text
"""
_TOML_ADVICE = (
    "texts go in straight quotes and patterns in single ones, true and false are in lower case, "
    "and each column opens with [[columns]]"
)
_PYTHON_TYPES = {"string": str, "integer": int, "boolean": bool, "array": list, "object": dict}


def write_template(template: Template, path: Path) -> None:
    lines = [_HEADING, f"version = {VERSION}", "", "[records]", *_settings(template.records)]
    with replacing(path) as temporary:
        temporary.write_bytes("\n".join([*lines, *_column_lines(template.columns, "columns"), ""]).encode())


def _column_lines(columns: Sequence[ColumnRule], key: str) -> Iterator[str]:
    for column in columns:
        yield from ("", f"[[{key}]]", *_settings(column))
        yield from _column_lines(column.columns, f"{key}.columns")


def _settings(rule: RecordRule | ColumnRule) -> Iterator[str]:
    for setting in fields(rule):
        value = getattr(rule, setting.name)
        if setting.name != "columns" and value != setting.default and value != []:
            is_literal = isinstance(value, str) and re.search(r'["\\]', value) and "'" not in value
            # JSON's numbers, lists and strings are TOML's too, but for the one character DEL.
            written = json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
            yield f"{setting.name} = " + (f"'{value}'" if is_literal and value.isprintable() else written)


def load_template(path: Path) -> Template:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_TEMPLATE_BYTES + 1)
    except OSError as error:
        raise KootableError(f"{path}: {error.strerror}; {option('save_template')} writes a template") from error
    if len(content) > MAX_TEMPLATE_BYTES:
        raise KootableError(f"{path}: the template is larger than the limit of {MAX_TEMPLATE_BYTES >> 20} MiB")
    return _parsed(content, str(path))


@lru_cache(maxsize=16)
def _parsed(content: bytes, path: str) -> Template:
    """A program may pass one template with each of many pages."""
    try:
        settings = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise KootableError(f"{path}: the template is not UTF-8 text, as TOML must be; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise KootableError(f"{path}: not valid TOML: {error}; {_TOML_ADVICE}") from None
    return _template(settings, path)


def _template(settings: Mapping[str, Any], file: str) -> Template:
    version = settings.get("version")
    if type(version) is int and version > VERSION:
        raise KootableError(f"{file}: the template has version {version}, which needs a newer kootable; upgrade it")
    schema = spec.load("template.schema.json")
    _check(settings, schema, file)
    _check(settings["records"], schema["$defs"]["records"], place := f"{file}: [records]")
    records = RecordRule(**settings["records"])
    for selector in (records.selector, *records.groups):
        require_selector(selector, place)
    columns = _columns(settings["columns"], file, 1)
    for column in columns:
        if column.header and not records.table:
            raise KootableError(f"{file}: column {column.name!r}: header needs table = true under [records]")
    return Template(records, columns, file)


def _columns(tables: Sequence[Mapping[str, Any]], above: str, depth: int) -> list[ColumnRule]:
    if tables and depth > _MAX_NESTING:
        raise KootableError(f"{above}: columns nest deeper than the limit of {_MAX_NESTING}")
    columns: dict[str, ColumnRule] = {}
    for number, settings in enumerate(tables, 1):
        place = f"{above}: column {settings.get('name') or number!r}"
        _check(settings, spec.load("template.schema.json")["$defs"]["column"], place)
        column = ColumnRule(**{**settings, "columns": _columns(settings.get("columns", ()), place, depth + 1)})
        if column.name in columns:
            raise KootableError(f"{place}: two columns have this name; rename one")
        if column.header and (other := settings.keys() - {"name", "header", "type", "required"}):
            raise KootableError(f"{place}: a column with a header is the table's own, and takes no {min(other)}")
        if column.columns and not column.selector:
            raise KootableError(f"{place}: a column that has columns needs a selector for its items")
        for selector in filter(None, (column.selector, column.without)):
            require_selector(selector, place)
        if column.type:
            require_datatype(column.type, place)
        try:
            re.compile(column.pattern)
        except (re.error, OverflowError) as error:
            raise KootableError(f"{place}: the pattern is not a regular expression: {error}") from None
        columns[column.name] = column
    return [*columns.values()]


def _check(settings: Mapping[str, Any], schema: Mapping[str, Any], place: str) -> None:
    """Hold one TOML table to its part of the schema. Importing jsonschema would take longer than reading most pages."""
    known = schema["properties"]
    for key, value in settings.items():
        if key not in known:
            advice = did_you_mean(key, known, f"the settings here are {', '.join(known)}")
            raise KootableError(f"{place}: unknown setting {key!r}; {advice}")
        if not _fits(value, known[key]):
            raise KootableError(f"{place}: {key} must be {known[key]['description']}")
    for key in schema["required"]:
        if key not in settings:
            raise KootableError(f"{place}: {key} is missing; it must be {known[key]['description']}")


def _fits(value: Any, schema: Mapping[str, Any]) -> bool:
    if type(value) is not _PYTHON_TYPES[schema["type"]] or value not in schema.get("enum", [value]):
        return False
    if isinstance(value, list):
        return bool(value) and all(_fits(item, schema["items"]) for item in value)
    return value != "" and ("minimum" not in schema or value >= schema["minimum"])
