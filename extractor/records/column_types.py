"""From columns of texts, mined or read by a template, to typed columns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.raw import Context, Declaration, RawColumn
from ...convention.model.diagnostics import Problem, quoted
from ...convention.model.table import NUMBERS, Annotation, Cells, Column, Table
from ...page.document import Page
from ...page.dom import Element
from ...page.rich import printed
from ..options import Options
from ..tables.lines_above import lines_above, statements_above

Kind: TypeAlias = Literal["text", "records", "link", "image", "alt"]
# Where a record starts.
Start: TypeAlias = tuple[Page, Element | None]


@dataclass(eq=False)
class TextColumn:
    """A column before it is typed: a rich text for each record that has one, and the links in it."""

    kind: Kind
    texts: dict[int, str]
    links: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # For a column of nested tables: the record that each item lies in, and the columns of all the items.
    item_rows: Sequence[int] = ()
    item_columns: Mapping[str, TextColumn] = field(default_factory=dict)
    # What a template says of its type and notation.
    declaration: Declaration | None = None
    decimal_mark: str | None = None
    day_first: bool | None = None

    @property
    def is_text(self) -> bool:
        return self.kind in ("text", "records")

    @property
    def is_address(self) -> bool:
        return self.kind in ("link", "image")


def typed_columns(
    by_name: Mapping[str, TextColumn], starts: Sequence[Start], options: Options, *, is_nested: bool = False
) -> tuple[list[Column], list[tuple[int, Problem]]]:
    """The columns, and the problems with the record that each is about."""
    page, element = starts[0]
    rows = range(len(starts))
    raw_columns = {}
    for name, each in by_name.items():
        if not each.is_address:
            texts = [each.texts.get(row, "") for row in rows]
            raw = raw_columns[name] = RawColumn([name], texts, declaration=options.type_of(name) or each.declaration)
            if not options.locale:
                raw.decimal_mark, raw.day_first = each.decimal_mark, each.day_first
    language = None if element is None else page.language(element)
    context = Context(language=language, locale=options.locale, guess_language=lambda: page.guessed_language)
    read, diagnostics = read_columns([*raw_columns.values()], context)
    typed = dict(zip(raw_columns, read, strict=True))
    listed = {link for each in by_name.values() if each.kind == "link" for link in each.texts.values()}
    problems = [(each.row or 0, each.problem(*position_of(starts[each.row or 0]))) for each in diagnostics]
    is_open = not is_nested and any(column.type in NUMBERS and not column.scale for column in read)
    if is_open and element is not None and element.tag != "tr":
        problems += ((0, problem) for problem in _scale_above(element, page, context))
    for name, each in by_name.items():
        if each.is_address:
            typed[name] = Column([name], "string", Cells([*map(each.texts.get, rows)]))
        elif each.item_columns:
            typed[name], inner_problems = _column_of_tables(name, each, starts, options)
            problems += inner_problems
        else:
            _attach_links(each, typed[name], listed)
    return [typed[name] for name in by_name], problems


def _scale_above(first: Element, page: Page, context: Context) -> Iterator[Problem]:
    """Outside a table, nothing says which fields a heading's scale is for."""
    for found in statements_above(lines_above(first, page), context.locale or context.stated_language):
        if found[0].measure.scale and not found[0].is_unclear:
            message = f"{quoted(found[0].text)} stands over these records, and its scale is not applied"
            yield Problem(*page.position(first), message)


def _column_of_tables(
    name: str, source: TextColumn, starts: Sequence[Start], options: Options
) -> tuple[Column, list[tuple[int, Problem]]]:
    """The items of all records are typed together, so that they agree."""
    column, rows = Column([name], "table", Cells([None] * len(starts))), source.item_rows
    if not rows:
        return column, []
    inner, problems = typed_columns(source.item_columns, [starts[row] for row in rows], options, is_nested=True)
    start = 0
    for row, end in {row: item + 1 for item, row in enumerate(rows)}.items():
        column.body.values[row] = Table([column_slice(each, start, end) for each in inner])
        start = end
    return column, [(rows[item], problem) for item, problem in problems]


def position_of(start: Start) -> tuple[int, int]:
    page, element = start
    return (1, 1) if element is None else page.position(element)


def column_slice(column: Column, start: int, end: int) -> Column:
    notes = column.body.annotations
    annotations = {row - start: notes[row] for row in range(start, end) if row in notes} if notes else {}
    return replace(column, body=Cells(column.body.values[start:end], annotations), summary=Cells())


def _attach_links(source: TextColumn, column: Column, listed: set[str]) -> None:
    """Annotate cells with the links that no column lists."""
    for row, links in source.links.items():
        if row in source.texts and not listed.issuperset(links):
            column.body.annotations.setdefault(row, Annotation(printed(source.texts[row]))).links = links
