"""From the roles of a table's rows to its typed columns, notes and links."""

from __future__ import annotations

from bisect import bisect
from itertools import chain, compress, count
from operator import eq
from typing import TYPE_CHECKING

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.measures.surroundings import Surroundings
from ...convention.model.diagnostics import Diagnostic
from ...convention.model.table import PATH_SEPARATOR, Column, Table, unique_names
from ...convention.notes.legend import Legend, declared_kind
from ...convention.notes.marks import strip_marks
from ...page.dom import Element
from ...page.grid import EMPTY
from ...page.rich import NESTED_TABLE, printed
from ...page.text import LINKS_IN_PAGE, rich_text
from ...structure.roles import row_groups
from ...structure.titles import opens_with_unit, unit_texts
from .lines_above import statements_above
from .links import attach_links
from .mixed_cells import pair_columns, split_mixed
from .nested import hold_tables, nested_tables
from .source_columns import SourceColumn, source_columns, transposed_columns
from .surroundings import define_linked_notes, described_scales, header_tooltips, notes_below

if TYPE_CHECKING:
    from .reading import Reading


def _headings_of_first_part(reading: Reading) -> list[str]:
    """What stands at the top of an element may give the unit and scale of all the tables in it."""
    if (whole := reading.first_part) is None:
        return []
    roles, grid = whole.roles, whole.grid
    lines = [grid.filled[y][0] for y in (*roles.title, *([] if roles.unit_line is None else [roles.unit_line]))]
    in_header = (grid.texts[grid.filled[y][0]] for y in roles.header)
    return [*grid.texts_of(lines), *filter(opens_with_unit, in_header)]


class TypedTable:
    """A table's source columns and typed columns, given which body rows are totals.

    `records` and `summary` are grid rows; `sources` and `columns` correspond one to one.
    """

    def __init__(self, reading: Reading, totals: set[int]) -> None:
        self.reading, self.grid = reading, reading.grid
        grid, roles = self.grid, reading.roles
        self.records = [y for y in roles.body if y not in totals] if totals else roles.body
        self.summary = sorted([*totals, *roles.summary])
        self.doubtful_totals: list[int] = []
        titles = [self._text(grid.filled[y][0]) for y in roles.title]
        unit_line = [] if roles.unit_line is None else [self._text(grid.filled[roles.unit_line][0])]
        self._links = grid.markup.get("a", [])
        self.legend = self._read_notes(titles)
        caption = reading.own_caption or next(iter(titles), "")
        self.caption = self._without_marks(caption)[0] or None
        groups = (
            row_groups(reading.cells, roles, self.records, self.summary)
            if roles.sections or roles.named_headers
            else []
        )
        # The sections of each record, and then of each summary row.
        self.groups: list[tuple[str, ...]] = []
        self._section_marks: dict[str, tuple[str, ...]] = {}
        if reading.is_transposed:
            rows = [*self.records, *self.summary]
            is_mixed = reading.is_sheet_of_pairs
            self.sources = (
                pair_columns(grid, rows)
                if is_mixed
                else transposed_columns(reading.cells, rows, groups, reading.stubs[0])
            )
            self.height = len(self.sources[0].cells) if self.sources else 0
        else:
            self.height = len(self.records)
            self.sources = self._source_columns()
            labels = {cell: self._without_marks(self._text(cell)) for group in set(groups) for cell in group}
            names = {group: tuple(labels[cell][0] for cell in group) for group in set(groups)}
            self._section_marks = {label: marks for label, marks in labels.values() if marks}
            self.groups = [names[group] for group in groups]
        self.columns, self.diagnostics = self._read_columns(
            [printed(text) for text in (reading.own_caption, *titles, *unit_line, *_headings_of_first_part(reading))]
        )
        if self._links:
            attach_links(grid, self._links, self.sources, self.columns)

    def _text(self, cell: int) -> str:
        """A cell's rich text, with that of any table inside it."""
        text = self.grid.texts[cell]
        return (
            rich_text(self.grid.cells[cell], self.grid.page.hidden, self.grid.page.styles)
            if NESTED_TABLE in text
            else text
        )

    def _without_marks(self, text: str) -> tuple[str, tuple[str, ...]]:
        words, marks = strip_marks(text, self.legend.explanations)
        self.legend.used.update(marks)
        return words, marks

    def _read_notes(self, titles: list[str]) -> Legend:
        reading, grid = self.reading, self.grid
        legend = Legend(printed(" ".join([reading.own_caption, *titles])).strip(), reading.options.missing)
        # A caption that is hidden from sight may repeat the title row.
        is_repeated = bool(titles) and strip_marks(titles[0], ())[0].split() == reading.own_caption.split()
        for title in titles[not reading.own_caption or is_repeated :]:
            legend.add(title, "description")
        for y, kind in reading.roles.notes.items():
            cells = grid.filled[y]
            kinds = [declared_kind(grid.cells[cell]) for cell in cells]
            if len(cells) > 1 and all(kinds):
                for cell, own_kind in zip(cells, kinds, strict=True):
                    legend.add(self._text(cell), own_kind)
            else:
                legend.add(" ".join(map(self._text, cells)), kind)
        for line in notes_below(grid):
            legend.add(line)
        if self._links:
            footnote_links = define_linked_notes(grid.page, grid.select(LINKS_IN_PAGE), legend)
            self._links = (
                [link for link in self._links if link not in footnote_links] if footnote_links else self._links
            )
        return legend

    def _source_columns(self) -> list[SourceColumn]:
        reading = self.reading
        sources = source_columns(self.grid, reading.roles.header, [*self.records, *self.summary], reading.declared)
        if sources and reading.roles.header[-1:] == reading.roles.named_headers[:1] != []:
            sources[0].header = sources[0].header[:-1]  # it names the first section, and not the column
        for before, source in zip([None, *sources], sources, strict=False):
            source.stub = source.xs[0] < reading.stubs[0] or (
                source.declaration is not None and source.declaration.name == "stub"
            )
            for row in range(self.height, len(source.cells)) if before else ():
                if before and source.cells[row] == before.cells[row]:
                    source.texts[row] = ""  # a summary's label, spanning the columns that it does not sum
            if before and not source.stub and self.grid.spans and not isinstance(source.cells, range):
                repeats = map(eq, source.cells[: self.height], before.cells)
                source.spanned = [row for row in compress(count(), repeats) if source.texts[row]]
        return split_mixed(sources, self.height)

    def _read_columns(self, headings: list[str]) -> tuple[list[Column], list[Diagnostic]]:
        reading, page = self.reading, self.grid.page
        headers = [[self._without_marks(self._text(cell)) for cell in source.header] for source in self.sources]
        paths = [
            [words for words, _ in header] + ([printed(source.title)] if source.title else [])
            for source, header in zip(self.sources, headers, strict=True)
        ]
        if reading.is_transposed:
            paths = [[words.rstrip(":： ") or words for words in path] for path in paths]
        names = unique_names(PATH_SEPARATOR.join(path) for path in paths)
        nested: dict[int, list[Table | None]] = {}
        raw_columns = []
        language = page.language(reading.element)
        tooltips = header_tooltips(self.grid, reading.roles.header, reading.options.locale or language)
        for position, (source, path, name) in enumerate(zip(self.sources, paths, names, strict=True)):
            declaration = reading.options.type_of(name) or source.declaration
            may_nest = self.grid.nested or (declaration and declaration.type == "table")
            if may_nest and (tables := nested_tables(reading, source, self.height, declaration)) is not None:
                nested[position] = tables
            if self.grid.nested:
                source.texts = [
                    self._text(cell) if NESTED_TABLE in text else text
                    for cell, text in zip(source.cells, source.texts, strict=True)
                ]
            texts = source.texts[: self.height] if len(source.texts) > self.height else source.texts
            raw = RawColumn(path, texts, source.texts[self.height :], declaration=declaration, stub=source.stub)
            raw.scale, raw.spanned = reading.options.scale_of(name), source.spanned
            raw.has_signs_apart = source.has_signs_apart
            raw.decimal_mark, raw.day_first = reading.options.notations.get(name, (None, None))
            raw.header_notes = self.legend.explain(tuple(mark for _, marks in headers[position] for mark in marks))
            if tooltips:
                raw.header_notes = [*raw.header_notes, *filter(None, map(tooltips.get, source.header))]
            if reading.stated:
                reading.stated.add_to(raw, source.cells)
            raw_columns.append(raw)
        context = Context(
            self.legend,
            language,
            locale=reading.options.locale,
            guess_language=lambda: page.guessed_language,
        )
        surroundings = self._surroundings(headings, context.locale or context.stated_language)
        columns, diagnostics = read_columns(raw_columns, context, surroundings)
        for column, header, name in zip(columns, headers, names, strict=True):
            column.name = name
            column.marks = tuple(mark for _, marks in header for mark in marks)
            column.notes = self.legend.explain(column.marks)
        for position, tables in nested.items():
            diagnostics = [each for each in diagnostics if each.column != position]
            diagnostics += hold_tables(columns[position], position, tables, raw_columns[position].body.rich)
        return columns, diagnostics

    def _surroundings(self, headings: list[str], language: str | None) -> Surroundings:
        reading = self.reading
        found = Surroundings(
            [heading for heading in headings if heading],
            lambda: chain(statements_above(reading.lines_above, language), described_scales(self.grid, language)),
            lambda: reading.readings.statements.over(reading.element),
        )
        if reading.is_transposed:
            found.headings = [
                *found.headings,
                *(printed(self.grid.texts[self.grid.filled[y][-1]]) for y in reading.roles.unit_rows),
            ]
            return found
        rows = [*self.records, *self.summary]
        found.sections = self.groups
        found.section_notes = {label: self.legend.explain(marks) for label, marks in self._section_marks.items()}
        if self.summary and self.records and self.summary[0] < self.records[-1]:
            found.order = sorted(range(len(rows)), key=rows.__getitem__)
        in_order = sorted(rows) if reading.roles.unit_rows else []
        for y in reading.roles.unit_rows:
            if (at := bisect(in_order, y)) < len(in_order):
                found.unit_rows[rows.index(in_order[at])] = unit_texts(
                    reading.cells, y, [source.xs for source in self.sources]
                )
        return found

    def element_at(self, column: int, row: int | None) -> Element:
        """The cell behind a value (summary rows follow the records), or the column's header for a `row` of None."""
        source = self.sources[column]
        if row is not None and row < len(source.cells):
            cell = source.cells[row]
        else:
            cell = source.header[-1] if source.header else EMPTY
        return self.grid.element if cell == EMPTY else self.grid.cells[cell]
