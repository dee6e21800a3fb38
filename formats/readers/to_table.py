"""From the texts of a data file to a Table, by the extractor's own column readers."""

from collections.abc import Collection, Iterable, Sequence

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.declarations import parse_datatype
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.measures.statements import header_measure
from ...convention.model.diagnostics import Diagnostic, Problem, quoted
from ...convention.model.table import NUMBERS, PATH_SEPARATOR, Annotation, Column, Table, unique_names
from ...convention.notes.legend import Legend
from ...convention.notes.marks import strip_marks
from ...convention.writing.printing import note_text
from ...page.text import printed
from ...structure.totals import adds_up, total_labels
from ...support.errors import KootableError
from ...support.patterns import pattern
from ...support.spelling import closest
from .companions import fold_companions
from .data import Data, ReadOptions
from .heading import is_value

# How R, pandas, databases and spreadsheets write a missing number.
_NO_VALUE = frozenset({"NA", "NaN", "nan", "NULL", "null", "None", "NaT", "#N/A", r"\N"})
_FORMULA_ERRORS = frozenset({"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"})
_THREE_DIGITS = pattern(r"[.,]\d{3}(?!\d)")
_MOST_STUBS = 3


def require_names(wanted: Iterable[str], names: Collection[str], source: str) -> None:
    for name in wanted:
        if name not in names:
            close = closest(name, names, 0.5)
            advice = f"did you mean {close!r}?" if close else f"it has {', '.join(map(repr, list(names)[:20]))}"
            raise KootableError(f"{source}: --type names {name!r}, but there is no such column; {advice}")


def table_of(data: Data, options: ReadOptions) -> Table:
    fold_companions(data)
    if not data.columns:
        raise KootableError(f"{data.source}: there is no data in it; check that it was saved in full")
    return _Typist(data, options).table()


class _Typist:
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
        marks = data.open_marks
        self.may_group = bool(marks) and any(_THREE_DIGITS.search(" ".join(series.texts)) for series in data.columns)
        # A file names no language. Saying English settles 1.250, but it also casts doubt on 1,5.
        self.language = None if "." in marks or (marks and not self.may_group) else "en"

    def table(self) -> Table:
        data = self.data
        columns, doubts = self._read_with_totals()
        self._refuse_open_marks(columns)
        for column, header, name in zip(columns, self.headers, self.names, strict=True):
            column.marks = tuple(mark for _, marks in header for mark in marks)
            column.notes = self.legend.explain(column.marks)
            column.declared = name in self.options.types
        self._attach_links_and_tables(columns)
        self._choose_stubs(columns)
        table = Table(columns, source=data.source, caption=self.legend.caption or None, notes=self.legend.notes())
        table.groups = [tuple(map(printed, data.groups[y])) for y in self.records] if data.groups else []
        for doubt in doubts:
            self._report(doubt, table)
        self._report_odd_cells(columns, {doubt.column for doubt in doubts})
        return table

    def _read_with_totals(self) -> tuple[list[Column], list[Diagnostic]]:
        data, count = self.data, self.options.summary_rows
        if count is not None and count > self.height:
            raise KootableError(f"{data.source}: --summary-rows {count}: there are only {self.height} rows of data")
        given = data.summary_rows if count is None else range(self.height - count, self.height)
        if given is not None or len(data.columns) < 2 or self.height < 2:
            return self._read(given or ())
        labels = [first or second for first, second in zip(data.columns[0].texts, data.columns[1].texts, strict=True)]
        labelled = total_labels(labels)
        columns, doubts = self._read(labelled)
        numeric = [column for column in columns if column.type in NUMBERS]
        proven = []
        for position, y in enumerate(self.summary):
            closes = y > self.records[-1] and labelled[y] != "named"
            if closes if labelled[y] == "average" else adds_up(y, position, self.records, numeric, closes):
                proven.append(y)
            elif closes and labelled[y] == "total":
                self.options.warn(
                    f"{data.place(y)}: this row is labelled as a total but does not add up, so it is kept as a record; "
                    f"--summary-rows {self.height - y} makes it a summary"
                )
        return (columns, doubts) if len(proven) == len(labelled) else self._read(proven)

    def _read(self, summary: Collection[int], language: str | None = None) -> tuple[list[Column], list[Diagnostic]]:
        self.summary = sorted(summary)
        self.records = [y for y in range(self.height) if y not in summary]
        drafts = []
        for series, path, name in zip(self.data.columns, self.paths, self.names, strict=True):
            texts = [series.texts[y] for y in self.records] if summary else series.texts
            declaration = self.options.types.get(name) or series.declaration
            if not declaration and not any(texts) and any(header_measure(path)):
                declaration = parse_datatype("float")  # a column still to be filled in, under `Yield (kg)`
            drafts.append(RawColumn(path, texts, [series.texts[y] for y in self.summary], declaration=declaration))
        headings = [self.legend.caption, *(note.text for note in self.data.notes if note.text[:1] in "(（")]
        context = Context(self.legend, language or self.language, locale=self.options.locale)
        return read_columns(drafts, context, lambda: headings)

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
                        "pass --locale (en for 1,234.5; de for 1.234,5)"
                    )

    def _report(self, doubt: Diagnostic, table: Table) -> None:
        row = None if doubt.row is None or not self.records else self.records[doubt.row]
        place = self.data.place(row)
        if doubt.is_misfit:
            table.problems.append(Problem(0, doubt.column + 1, f"{place}: {doubt.message}", "error"))
        elif doubt.code == "ambiguous-notation" and doubt.remedy and not self.options.locale:
            cause = f"{doubt.label} is ambiguous: {doubt.reason}; {doubt.remedy.worded()}"
            raise KootableError(
                f"{place}: {cause}, or --type {self.names[doubt.column] + '=string'!r} to keep the text"
            )
        else:
            self.options.warn(f"{place}: {doubt.message}")

    def _report_odd_cells(self, columns: list[Column], told: set[int]) -> None:
        """The extractor passes over a short column that one cell keeps from being numbers; its author can mend it."""
        for x, (series, name, column) in enumerate(zip(self.data.columns, self.names, columns, strict=True)):
            if errors := _FORMULA_ERRORS.intersection(series.texts):
                y = min(map(series.texts.index, errors))
                self.options.warn(f"{self.data.place(y)}: column {name!r} has {series.texts[y]}; mend the formula")
            elif x not in told and column.kept_as_text and column.kept_as_text.code == "not-a-number":
                odd = [y for y in self.records if series.texts[y] and not is_value(series.texts[y])]
                if len(odd) == 1 and len(self.records) > 2:
                    self.options.warn(
                        f"{self.data.place(odd[0])}: column {name!r} is kept as text, since "
                        f"{quoted(series.texts[odd[0]])} is not a number; mend that cell, or set the type with --type"
                    )

    def _attach_links_and_tables(self, columns: list[Column]) -> None:
        inner = ReadOptions(warn=self.options.warn, locale=self.options.locale)
        for series, name, column in zip(self.data.columns, self.names, columns, strict=True):
            for cells, rows in ((column.body, self.records), (column.summary, self.summary)):
                for row, y in enumerate(rows) if series.links else ():
                    if y in series.links:
                        cells.annotations.setdefault(row, Annotation(printed(series.texts[y]))).links = series.links[y]
            declared = self.options.types.get(name)
            if declared and (bool(series.nested) if declared.type != "table" else any(series.texts)):
                raise KootableError(f"--type {name}={declared.name}: nested tables, and only they, have the type table")
            if series.nested or (declared and declared.type == "table"):
                column.type = "table"
                column.body.values = [
                    table_of(series.nested[y], inner) if y in series.nested else None for y in self.records
                ]

    def _choose_stubs(self, columns: list[Column]) -> None:
        named = {name for name, declared in self.options.types.items() if declared.name == "stub"}
        count = self.data.stubs if self.options.stub_columns is None else self.options.stub_columns
        if count is None:
            count = 0 if named else _count_labels(columns)
        for position, (column, name) in enumerate(zip(columns, self.names, strict=True)):
            column.stub = position < count or name in named


def _blank_missing(texts: list[str]) -> None:
    """Among numbers or dates, `NA` is a gap. Among words it may be Namibia."""
    if not _NO_VALUE.isdisjoint(texts) and (rest := set(texts) - _NO_VALUE - {""}) and all(map(is_value, rest)):
        texts[:] = ["" if text in _NO_VALUE else text for text in texts]


def _is_label(column: Column) -> bool:
    present = [value for value in column.body.values if value is not None]
    if column.type == "integer" and not (column.unit or column.scale):
        is_year = all(isinstance(value, int) and 1800 <= value <= 2100 for value in present)
        return is_year or len(set(present)) == len(present)
    return column.type not in (*NUMBERS, "table") and 2 * len(present) >= len(column.body.values)


def _count_labels(columns: Sequence[Column]) -> int:
    """The fewest leading columns of labels that tell the rows apart; or just the first, if none do."""
    if len(columns) < 2 or not _is_label(columns[0]):
        return 0
    for count in range(1, min(_MOST_STUBS, len(columns) - 1) + 1):
        last = columns[count - 1]
        if count > 1 and (
            not _is_label(last) or (last.type == "integer" and len(set(last.body.values)) == len(last.body.values))
        ):
            break
        if len(set(zip(*(column.body.values for column in columns[:count]), strict=True))) == len(last.body.values):
            return count
    return 1
