"""`kootable.find`."""

from collections.abc import Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias, overload

from ..convention.model.table import Table
from ..extractor.concepts.find import Finder
from ..extractor.concepts.model import Model, model_text, parse_model
from ..extractor.concepts.suggest import as_toml, new_labels
from ..page.loader import load_page
from ..sources.dataset import PageRecord, Repeats, addresses_of, joined
from ..sources.inputs import PageInput, sources_of

ModelInput: TypeAlias = "str | PathLike[str] | Mapping[str, Any]"


@overload
def find(
    model: ModelInput,
    source: PageInput,
    *,
    suggest: Literal[False] = False,
    hidden: bool = False,
    locale: str | None = None,
    encoding: str | None = None,
    skip_empty: bool = False,
    distinct: bool = False,
    join: Table | None = None,
) -> list[Table]: ...


@overload
def find(
    model: ModelInput,
    source: PageInput,
    *,
    suggest: Literal[True],
    hidden: bool = False,
    locale: str | None = None,
    encoding: str | None = None,
) -> str: ...


def find(
    model: ModelInput,
    source: PageInput,
    *,
    suggest: bool = False,
    hidden: bool = False,
    locale: str | None = None,
    encoding: str | None = None,
    skip_empty: bool = False,
    distinct: bool = False,
    join: Table | None = None,
) -> list[Table] | str:
    """A table for each page, whose one record has a value, or None, for each of the model's concepts.

    `model` is a TOML file's path, TOML text, or the same as a dict. `source` is HTML as `str` or `bytes`, a `Path`,
    an open file, or what `fetch` returns. With `suggest`, the result is TOML for the labels that the model lacks.
    `skip_empty` leaves out the pages that have no value, and `distinct` those that repeat another's canonical URL.
    With `join`, the one table has that table's rows, each with the values of the page that it links to.
    """
    finder = _finder(model, locale, hidden)
    pages = map(load_page, sources_of(source, encoding))
    if suggest:
        return as_toml(finder.model, (new for page in pages for new in new_labels(finder, page)))
    is_addressed = distinct or join is not None
    records = (
        PageRecord(table, addresses_of(page) if is_addressed else (), has_value)
        for page in pages
        for table, has_value in [finder.read(page)]
    )
    if join is not None:
        return [joined(join, records)]
    repeats = Repeats()
    return [each.table for each in records if not (skip_empty and each.is_empty) and repeats.is_new(each)]


def _finder(model: ModelInput, locale: str | None, hidden: bool) -> Finder:
    if isinstance(model, Mapping):
        return Finder(Model(dict(model)), locale=locale, hidden=hidden)
    if isinstance(model, str) and ("\n" in model or "=" in model):
        return _prepared(model, "<model>", locale, hidden)
    return _prepared(model_text(Path(model)), str(Path(model)), locale, hidden)


# A loop over pages passes one model again and again; checking it takes longer than searching a small page.
@lru_cache(maxsize=8)
def _prepared(text: str, file: str, locale: str | None, hidden: bool) -> Finder:
    return Finder(parse_model(text, file), locale=locale, hidden=hidden)
