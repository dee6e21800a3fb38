"""HTML tables as trustworthy data: lint, fix, extract and generate them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kootable.api.crawl import crawl as crawl
    from kootable.api.extract import extract as extract
    from kootable.api.fetch import fetch as fetch
    from kootable.api.find import find as find
    from kootable.api.fix import fix as fix
    from kootable.api.generate import generate as generate
    from kootable.api.lint import lint as lint
    from kootable.api.mine import mine as mine
    from kootable.api.schema import schema as schema
    from kootable.convention.model.diagnostics import Problem as Problem
    from kootable.convention.model.table import Annotation as Annotation
    from kootable.convention.model.table import Column as Column
    from kootable.convention.model.table import Note as Note
    from kootable.convention.model.table import Record as Record
    from kootable.convention.model.table import Table as Table
    from kootable.convention.reshaping.long import long as long
    from kootable.convention.reshaping.merge import merge as merge
    from kootable.formats.output import write as write
    from kootable.support.errors import KootableError as KootableError
    from kootable.support.errors import SchemaMismatchError as SchemaMismatchError
    from kootable.validator.finding import Finding as Finding

# Each name is loaded on first use, so that one verb never pays for another's imports.
_MODULES = {
    **{
        verb: f"api.{verb}"
        for verb in ("crawl", "extract", "fetch", "find", "fix", "generate", "lint", "mine", "schema")
    },
    "long": "convention.reshaping.long",
    "merge": "convention.reshaping.merge",
    "write": "formats.output",
    "Annotation": "convention.model.table",
    "Column": "convention.model.table",
    "Note": "convention.model.table",
    "Problem": "convention.model.diagnostics",
    "Record": "convention.model.table",
    "Table": "convention.model.table",
    "SchemaMismatchError": "support.errors",
    "KootableError": "support.errors",
    "Finding": "validator.finding",
}

if not TYPE_CHECKING:
    # This gives `kootable.sphinx`. A sphinx.py here would hide Sphinx itself from `python -m` in a checkout.
    __path__.append(f"{__path__[0]}/builders")
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'kootable' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"kootable.{_MODULES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
