"""The user's choices, applied to tables that are typed already."""

from copy import copy

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.declarations import Declaration
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.measures.names import measured_name
from ...convention.model.diagnostics import Problem
from ...convention.model.table import Annotation, Cells, Column, Table
from ...convention.notes.legend import Legend
from ...convention.reshaping.convert import converted, with_columns
from ...convention.writing.cell_texts import cell_texts
from ...convention.writing.display import DisplayedColumn, Shown
from ...convention.writing.printer import Printer
from ...support.errors import KootableError
from ...support.globs import for_column
from ...support.wording import counted, option
from .data import ReadOptions
from .to_table import require_names


def amended(tables: list[Table], options: ReadOptions) -> list[Table]:
    if not tables:
        raise KootableError("there is no table in the data; check what `kootable extract` finds on its page")
    source = tables[0].source
    nested = {id(v) for table in tables for c in table.columns if c.type == "table" for v in c.body.values}
    wanted = [table for table in tables if options.table in (str(table.index), f"#{table.id}")]
    if options.table is None:
        wanted = [table for table in tables if id(table) not in nested]
    if not wanted or (len(wanted) > 1 and options.caption):
        listed = ", ".join(f"{table.index} ({table.caption or 'no caption'})" for table in tables[:10])
        cause = f"{option('caption')} is for one table" if wanted else f"there is no table {options.table}"
        raise KootableError(f"{source}: {cause}; choose with {option('table')}: {listed}")
    require_names(options.types, [column.name for table in wanted for column in table.columns], source)
    return [_amended(table, options) for table in wanted]


def _amended(original: Table, options: ReadOptions) -> Table:
    if not original.columns:
        raise KootableError(
            f"{original.source}: table {original.index} has no columns; choose another with {option('table')}"
        )
    table = with_columns(original, [*map(copy, original.columns)])
    legend = Legend()
    for kind, text in options.notes:
        legend.add(text, kind)
    legend.used.update(mark for column in table.columns for mark in marks_in(column))
    table.caption, table.notes, table.problems = (
        options.caption or table.caption or table.title,
        table.notes + legend.notes(),
        [],
    )
    if options.summary_rows is not None:
        _extend_summary(table, options.summary_rows)
    for x, column in enumerate(table.columns):
        if options.stub_columns is not None:
            column.stub = x < options.stub_columns
        if declaration := for_column(options.types, column.name):
            table.columns[x] = column = _retyped(column, declaration, Printer(table, "en"))
        for row, annotation in column.body.annotations.items():
            if annotation.misfit:
                message = f"{annotation.text!r} does not fit column {column.name!r}, whose type is {column.type}"
                table.problems.append(Problem(0, x + 1, f"{table.source}, record {row + 1}: {message}", "error"))
    return table


def _extend_summary(table: Table, count: int) -> None:
    """Make summary rows of the last records."""
    if not table.summary_height <= count <= table.summary_height + table.height:
        cause = f"the table has {counted(table.height, 'record')} and {counted(table.summary_height, 'summary row')}"
        raise KootableError(f"{table.source}: {option('summary_rows', count)}: {cause}")
    moved, kept = count - table.summary_height, table.height + table.summary_height - count
    if not moved:
        return
    table.summary_groups = [*table.summary_groups, *[()] * moved] if table.summary_groups else []
    table.groups, at = table.groups[:kept], table.summary_height
    for column in table.columns:
        body, summary = column.body, column.summary
        last = {row - kept + at: each for row, each in body.annotations.items() if row >= kept}
        column.summary = Cells(summary.values + body.values[kept:], summary.annotations | last)
        column.body = Cells(body.values[:kept], {row: each for row, each in body.annotations.items() if row < kept})
        if isinstance(column, DisplayedColumn) and (typed := column.typed):
            column.typed = typed._replace(body=typed.body[:kept], summary=typed.summary + typed.body[kept:])


def marks_in(column: Column) -> set[str]:
    annotations = (*column.body.annotations.values(), *column.summary.annotations.values())
    return {*column.marks, *(mark for annotation in annotations for mark in annotation.marks)}


def _exact_texts(shown: Shown) -> list[str]:
    return [shown.exact.get(row, text) for row, text in enumerate(shown.texts)]


def _retyped(column: Column, declaration: Declaration, printer: Printer) -> Column:
    """The column read again from its texts. Numbers keep their unit, and are converted if another is named."""
    asked = option("types", {column.name: declaration.name})
    if (column.type == "table") != (declaration.type == "table"):
        raise KootableError(f"{asked}: only nested tables have the type table")
    if column.type == "table":
        return column
    if column.unit and declaration.unit:
        result = converted(column, declaration.unit, column.scale)
        if result is None:
            raise KootableError(f"{asked}: {column.unit} does not convert to that")
        result = copy(result)
        result.path = [
            *result.path[:-1],
            measured_name(Column(column.path[-1:], unit=result.unit, scale=result.scale), always=False),
        ]
        return result
    body, summary = map(_exact_texts, cell_texts(column, printer, are_plain=True))
    kept = Declaration(declaration.name, declaration.type, declaration.unit or column.unit, column.scale)
    raw = RawColumn(column.path, body, summary, declaration=kept, stub=column.stub or declaration.name == "stub")
    result = read_columns([raw], Context(printer.legend, "en"))[0][0]
    result.name, result.marks, result.notes = column.name, column.marks, column.notes
    for old, new in ((column.body, result.body), (column.summary, result.summary)):
        for row, annotation in old.annotations.items():
            if annotation.links:
                new.annotations.setdefault(row, Annotation(annotation.text)).links = annotation.links
    return result
