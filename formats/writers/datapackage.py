"""Frictionless Data Packages: a CSV file per table, and datapackage.json with their types, units and notes."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ...convention.model.table import Table
from ..fields import Field, table_facts
from ..files import replacing
from ..names import Namer, ascii_slug, file_stem
from ..remarks import Remarks
from .base import Writer
from .delimited import delimited

_DESCRIPTOR = "datapackage.json"
# A name for the table, its CSV, and its entry in the descriptor.
_Resource = tuple[str, str, dict[str, Any]]


class DataPackageWriter(Writer):
    has_metadata = fills_folder = True

    def render(self, table: Table, remarks: Remarks) -> _Resource:
        fields = self.fields(table, remarks)
        if not fields or not all(map(any, zip(*(field.texts for field in fields), strict=True))):
            # A row of nulls is a record too, but validators call a blank row an error.
            name = Namer(" ", (field.name for field in fields))("row")
            fields.insert(0, Field(name, "integer", [*range(1, len(fields[0].values) + 1)] if fields else []))
        names, texts = delimited(fields, [fields], remarks, guard=self.settings.formula_guard)
        facts = table_facts(table)
        entry = {
            **({"title": facts.pop("caption")} if table.caption else {}),
            "sources": [{"title": facts.pop("source")}],
            **facts,
            "profile": "tabular-data-resource",
            "format": "csv",
            "mediatype": "text/csv",
            "encoding": "utf-8",
            # Stated in full, or readers would guess them from the text.
            "dialect": {"delimiter": ",", "quoteChar": '"', "doubleQuote": True, "skipInitialSpace": False},
            "schema": {"fields": [*map(_describe, fields, names)], "missingValues": [""]},
        }
        return ascii_slug(file_stem(table)), "".join(texts), entry

    def table_files(self, path: Path) -> tuple[Path, str] | None:
        return None if _is_zip(path) else (_descriptor_at(path).parent, ".csv")

    def save(self, pieces: Iterable[_Resource], path: Path, remarks: Remarks) -> None:
        if _is_zip(path):
            from zipfile import ZIP_DEFLATED, ZipFile

            with replacing(path) as temporary, ZipFile(temporary, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                for name, text in _files(pieces, _DESCRIPTOR):
                    archive.writestr(name, text)
            return
        descriptor = _descriptor_at(path)
        descriptor.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as staged:  # no file takes its place until all are written
            for name, text in _files(pieces, descriptor.name):
                staged.enter_context(replacing(descriptor.with_name(name))).write_bytes(text.encode())


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def _descriptor_at(path: Path) -> Path:
    return path if path.suffix.lower() == ".json" else path / _DESCRIPTOR


def _describe(field: Field, name: str) -> dict[str, Any]:
    described = {"name": name, "type": "number" if field.type == "float" else field.type}
    if field.type in ("time", "datetime"):
        described["format"] = "any"  # the default is UTC, in whole seconds
    return described | field.facts


def _files(pieces: Iterable[_Resource], descriptor: str) -> Iterator[tuple[str, str]]:
    name_resource, resources = Namer("-"), []
    for wanted, text, entry in pieces:
        name = name_resource(wanted)
        resources.append({"name": name, "path": f"{name}.csv", **entry})
        yield f"{name}.csv", text
    package = {"profile": "tabular-data-package", "resources": resources}
    yield descriptor, json.dumps(package, ensure_ascii=False, indent=2) + "\n"
