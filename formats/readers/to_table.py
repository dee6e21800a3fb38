"""From the texts of a data file to a Table, by the extractor's own column readers."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from itertools import filterfalse

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.declarations import parse_datatype
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.datatypes.recognition import starts_with_number
from ...convention.measures.statements import header_measure
from ...convention.measures.surroundings import Surroundings
from ...convention.model.diagnostics import Diagnostic, Problem, quoted
from ...convention.model.table import NUMBERS, PATH_SEPARATOR, Annotation, Column, Table, unique_names
from ...convention.notes.legend import Legend
from ...convention.notes.marks import strip_marks
from ...convention.writing.display import DisplayedTable, displayed, keep_typed_texts
from ...convention.writing.printing import note_text
from ...page.rich import NESTED_TABLE, printed
from ...structure.grid import CellGrid, SheetGrid
from ...structure.roles import Roles, row_groups
from ...structure.stubs import count_stub_columns
from ...structure.titles import unit_texts
from ...structure.totals import doubtful_totals, labelled_totals, proven_totals
from ...support.errors import KootableError
from ...support.globs import for_column, unmatched
from ...support.patterns import pattern
from ...support.spelling import closest
from ...support.wording import option
from .addresses import link_addresses
from .companions import fold_companions
from .data import Data, ReadOptions, Series

# How R, pandas, databases and spreadsheets write a missing number.
_NO_VALUE = frozenset({"NA", "NaN", "nan", "NULL", "null", "None", "NaT", "#N/A", r"\N"})
_FORMULA_ERRORS = frozenset({"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"})
_MOST_LISTED = 8
_THREE_DIGITS = pattern(r"[.,]\d{3}(?!\d)")


def require_names(wanted: Iterable[str], names: Collection[str], source: str, argument: str = "types") -> None:
    for name in unmatched(wanted, names):
        close = closest(name, names, 0.5)
        advice = f"did you mean {close!r}?" if close else f"it has {', '.join(map(repr, list(names)[:20]))}"
        raise KootableError(f"{source}: {option(argument)} names {name!r}, but there is no such column; {advice}")


def table_of(data: Data, options: ReadOptions) -> Table:
    fold_companions(data)
    if not data.columns:
        raise KootableError(f"{data.source}: there is no data in it; check that it was saved in full")
    return _TableBuilder(data, options).table()


class _TableBuilder:
    def __init__(self, data: Data, options: ReadOptions) -> None:
        self.data, self.options = data, options
        self.legend = Legend(printed(options.caption or data.caption))
        for note in data.notes:
            self.legend.add(note_text(note) if note.mark else note.text, note.kind or None)
        for kind, text in options.notes:
            self.legend.add(text, kind)
        self.headers = [[strip_marks(text, self.legend.explanations) for text in s.path] for s in data.columns]
        self.paths = [[words for words, _ in header] for header in self.headers]
        self.names = unique_names(PATH_SEPARATOR.join(path) for path in self.paths)
        require_names(options.types, self.names, data.source)
        self.height = len(data.columns[0].texts)
        for series in data.columns:
            _blank_missing(series.texts)
        self.grid, self.roles = data.structure or _structure_of(data, self.names)
        self.stubs = self._stubs()
        marks = data.open_marks
        self.may_group = bool(marks) and any(_THREE_DIGITS.search(" ".join(series.texts)) for series in data.columns)
        # A file names no language. Saying English settles 1.250, but it also casts doubt on 1,5.
        self.language = None if "." in marks or (marks and not self.may_group) else "en"

    def table(self) -> Table:
        data = self.data
        columns, diagnostics = self._read_with_totals()
        self._refuse_open_marks(columns)
        for column, header, name in zip(columns, self.headers, self.names, strict=True):
            column.marks = tuple(mark for _, marks in header for mark in marks)
            column.notes = self.legend.explain(column.marks)
            column.declared = for_column(self.options.types, name) is not None
        self._attach_links_and_tables(columns)
        table = DisplayedTable([*map(self._displayed, data.columns, columns)], source=data.source)
        table.caption, table.notes = self.legend.caption or None, self.legend.notes()
        table.summary_places = [bisect_left(self.records, y) for y in self.summary]
        groups = self._groups()
        table.groups, table.summary_groups = (
            groups[: len(table)],
            groups[len(table) :] if any(groups[len(table) :]) else [],
        )
        for diagnostic in diagnostics:
            self._report(diagnostic, table)
        self._keep_as_words(table.columns)
        self._report_odd_cells(columns, {diagnostic.column for diagnostic in diagnostics})
        return table

    def _displayed(self, series: Series, read: Column) -> Column:
        column = displayed(read)
        column.holds_floats, column.is_inferred = series.holds_floats, not (column.declared or series.declaration)
        link_addresses(column)
        # Units that stood in a row or a column of their own are not published, so the cells must show them.
        if not (series.declaration or series.holds_floats or series.measures or self.roles.unit_rows):
            keep_typed_texts(column, *self._texts(series), self.options.mark, may_round=bool(series.exact))
        return column

    def _texts(self, series: Series) -> tuple[list[str], list[str]]:
        """Those of the records, and those of the summary rows."""
        texts = [series.texts[y] for y in self.records] if self.summary else series.texts
        return texts, ["" if self._spans_from_left(y, series.x) else series.texts[y] for y in self.summary]

    def _read_with_totals(self) -> tuple[list[Column], list[Diagnostic]]:
        data, count = self.data, self.options.summary_rows
        if count is not None and count > self.height:
            raise KootableError(
                f"{data.source}: {option('summary_rows', count)}: there are only {self.height} rows of data"
            )
        given = data.summary_rows if count is None else range(self.height - count, self.height)
        if given is not None:
            return self._read(given)
        body = self.roles.body
        labelled = labelled_totals(self.grid, body)
        columns, diagnostics = self._read([bisect_left(body, y) for y in labelled])
        if not labelled:
            return columns, diagnostics
        records = [body[row] for row in self.records]
        proven = proven_totals(self.grid, labelled, records, [*labelled], columns)
        for row in (bisect_left(body, y) for y in doubtful_totals(labelled, proven) if y > records[-1]):
            self.options.warn(
                f"{data.place(row)}: this row is labelled as a total but does not add up, so it is kept as a record; "
                f"{option('summary_rows', self.height - row)} makes it a summary"
            )
        if len(proven) == len(labelled):
            return columns, diagnostics
        return self._read([bisect_left(body, y) for y in proven])

    def _read(self, summary: Collection[int], language: str | None = None) -> tuple[list[Column], list[Diagnostic]]:
        self.summary = sorted(summary)
        self.records = [*filterfalse({*summary}.__contains__, range(self.height))]
        raw_columns = []
        for series, path, name, stub in zip(self.data.columns, self.paths, self.names, self.stubs, strict=True):
            texts, totals = self._texts(series)
            declaration = for_column(self.options.types, name) or series.declaration
            if not declaration and not any(texts) and any(header_measure(path)):
                declaration = parse_datatype("float")  # a column still to be filled in, under `Yield (kg)`
            raw = RawColumn(path, texts, totals, declaration=declaration, stub=stub)
            if series.measures or series.spanned or series.exact:
                places = {y: row for row, y in enumerate([*self.records, *self.summary])}
                raw.measures = {places[y]: measure for y, measure in series.measures.items()}
                raw.exact = {places[y]: value for y, value in series.exact.items()}
                raw.spanned = [places[y] for y in series.spanned]
            raw_columns.append(raw)
        context = Context(self.legend, language or self.language, locale=self.options.locale)
        return read_columns(raw_columns, context, self._surroundings())

    def _spans_from_left(self, row: int, x: int) -> bool:
        """As a total's label does, over the columns that it does not sum."""
        cells = self.grid.rows[self.roles.body[row]]
        return x > 0 and cells[x] == cells[x - 1]

    def _surroundings(self) -> Surroundings:
        bracketed = [note.text for note in self.data.notes if note.text[:1] in "(（"]
        headings = [self.legend.caption, *map(printed, self.data.headings), *bracketed]
        rows = [*self.records, *self.summary]
        found = Surroundings([*filter(None, headings)], sections=self._groups())
        if self.summary:
            found.order = sorted(range(len(rows)), key=rows.__getitem__)
        for y in self.roles.unit_rows:
            if (row := bisect_left(self.roles.body, y)) < len(rows):
                found.unit_rows[rows.index(row)] = unit_texts(
                    self.grid, y, [[series.x] for series in self.data.columns]
                )
        return found

    def _groups(self) -> list[tuple[str, ...]]:
        """The sections of each record, and then of each summary row."""
        if not self.roles.sections:
            rows = [*self.records, *self.summary] if self.data.groups else []
            return [tuple(map(printed, self.data.groups[y])) for y in rows]
        records, summary = ([self.roles.body[row] for row in rows] for rows in (self.records, self.summary))
        groups = row_groups(self.grid, self.roles, records, summary)
        return [tuple(printed(self.grid.texts[cell]) for cell in group) for group in groups]

    def _refuse_open_marks(self, columns: list[Column]) -> None:
        """Semicolons are what spreadsheets write where 1,250 is one and a quarter."""
        if self.options.locale or not self.may_group:
            return
        others = self._read(self.summary, "de")[0]
        for series, name, column, other in zip(self.data.columns, self.names, columns, others, strict=True):
            if not {column.type, other.type} <= {*NUMBERS}:
                continue
            for y, one, two in zip(self.records, column.body.values, other.body.values, strict=True):
                if one != two and any(mark in series.texts[y] for mark in self.data.open_marks):
                    raise KootableError(
                        f"{self.data.place(y)}: {quoted(series.texts[y])} in column {name!r} may be {one} or {two}; "
                        f"pass {option('locale')} (en for 1,234.5; de for 1.234,5)"
                    )

    def _report(self, diagnostic: Diagnostic, table: Table) -> None:
        row = None if diagnostic.row is None or not self.records else self.records[diagnostic.row]
        place = self.data.place(row)
        if diagnostic.is_misfit:
            if table.columns[diagnostic.column].declared:
                table.problems.append(Problem(0, diagnostic.column + 1, f"{place}: {diagnostic.message}", "error"))
        elif diagnostic.code == "ambiguous-notation" and diagnostic.remedy and not self.options.locale:
            cause = f"{diagnostic.label} is ambiguous: {diagnostic.reason}; {diagnostic.remedy.worded()}"
            raise KootableError(
                f"{place}: {cause}, or {option('types', {self.names[diagnostic.column]: 'string'})} to keep the text"
            )
        # Its author knows that a postal code is no number, and a display that misleads is not published.
        elif diagnostic.code not in ("code", "display-mismatch"):
            self.options.warn(f"{place}: {diagnostic.message}")

    def _keep_as_words(self, columns: list[Column]) -> None:
        """A frame's `inf`, or the `DNF` in our own Parquet file, breaks no type that the user declared."""
        for series, column in zip(self.data.columns, columns, strict=True):
            annotations = column.body.annotations if series.declaration and not column.declared else {}
            if odd := {row: each for row, each in annotations.items() if each.misfit}:
                for annotation in odd.values():
                    annotation.misfit = False
                listed = ", ".join([*dict.fromkeys(quoted(each.text) for each in odd.values())][:_MOST_LISTED])
                place = self.data.place(self.records[min(odd)])
                self.options.warn(f"{place}: column {column.name!r} has cells that are published as text: {listed}")

    def _report_odd_cells(self, columns: list[Column], told: set[int]) -> None:
        """The extractor passes over a short column that one cell keeps from being numbers; its author can fix it."""
        for x, (series, name, column) in enumerate(zip(self.data.columns, self.names, columns, strict=True)):
            if "#" in "".join(series.texts) and (errors := _FORMULA_ERRORS.intersection(series.texts)):
                y = min(map(series.texts.index, errors))
                self.options.warn(f"{self.data.place(y)}: column {name!r} has {series.texts[y]}; correct the formula")
            elif x not in told and column.kept_as_text and column.kept_as_text.code == "not-a-number":
                odd = [y for y in self.records if series.texts[y] and not starts_with_number(series.texts[y])]
                if len(odd) == 1 and len(self.records) > 2:
                    self.options.warn(
                        f"{self.data.place(odd[0])}: column {name!r} is kept as text, since "
                        f"{quoted(series.texts[odd[0]])} is not a number; "
                        f"correct that cell, or set the type with {option('types')}"
                    )

    def _attach_links_and_tables(self, columns: list[Column]) -> None:
        inner = ReadOptions(warn=self.options.warn, locale=self.options.locale)
        for series, name, column in zip(self.data.columns, self.names, columns, strict=True):
            for cells, rows in ((column.body, self.records), (column.summary, self.summary)):
                for row, y in enumerate(rows) if series.links else ():
                    if y in series.links:
                        cells.annotations.setdefault(row, Annotation(printed(series.texts[y]))).links = series.links[y]
            declared = for_column(self.options.types, name)
            if declared and (bool(series.nested) if declared.type != "table" else any(series.texts)):
                asked = option("types", {name: declared.name})
                raise KootableError(f"{asked}: nested tables, and only they, have the type table")
            if series.nested or (declared and declared.type == "table"):
                column.type, column.stub = "table", False
                column.body.values = [
                    table_of(series.nested[y], inner) if y in series.nested else None for y in self.records
                ]

    def _stubs(self) -> list[bool]:
        """Whether each column labels the rows."""
        named = {name for name, declared in self.options.types.items() if declared.name == "stub"}
        count = self.data.stubs if self.options.stub_columns is None else self.options.stub_columns
        if count is None and not named:
            xs = [series.x for series in self.data.columns]
            count = bisect_left(xs, count_stub_columns(self.grid, self.roles, xs=xs)[0])
        return [position < (count or 0) or name in named for position, name in enumerate(self.names)]


def _structure_of(data: Data, names: list[str]) -> tuple[CellGrid, Roles]:
    """A frame as a grid: its names over its records."""
    for x, series in enumerate(data.columns):
        series.x = x
    columns = [
        [name, *([NESTED_TABLE] * len(series.texts) if series.nested else series.texts)]
        for name, series in zip(names, data.columns, strict=True)
    ]
    return SheetGrid(columns), Roles(header=[0], body=list(range(1, len(columns[0]))))


def _blank_missing(texts: list[str]) -> None:
    """Among numbers or dates, `NA` is a gap. Among words it may be Namibia."""
    if (
        not _NO_VALUE.isdisjoint(texts)
        and (rest := set(texts) - _NO_VALUE - {""})
        and all(map(starts_with_number, rest))
    ):
        texts[:] = ["" if text in _NO_VALUE else text for text in texts]
