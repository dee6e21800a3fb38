"""The user's choices, applied to tables that are typed already."""

from copy import copy

from ...convention.columns import read_columns
from ...convention.datatypes.draft import Context, Draft
from ...convention.declarations import Declaration
from ...convention.labels import measured_name
from ...convention.notes import Legend
from ...convention.reshape import converted, with_columns
from ...convention.table import Annotation, Column, Problem, Table
from ...convention.writing.printing import Printer
from ...page.errors import KootableError
from .data import Choices
from .typed import require_names


def amended(tables: list[Table], choices: Choices) -> list[Table]:
    if not tables:
        raise KootableError("there is no table in the data; check what `kootable extract` finds on its page")
    source = tables[0].source
    nested = {id(v) for table in tables for c in table.columns if c.type == "table" for v in c.body.values}
    wanted = [table for table in tables if choices.table in (str(table.index), f"#{table.id}")]
    if choices.table is None:
        wanted = [table for table in tables if id(table) not in nested]
    if not wanted or (len(wanted) > 1 and choices.caption):
        listed = ", ".join(f"{table.index} ({table.caption or 'no caption'})" for table in tables[:10])
        cause = "--caption is for one table" if wanted else f"there is no table {choices.table}"
        raise KootableError(f"{source}: {cause}; choose with --table: {listed}")
    require_names(choices.types, [column.name for table in wanted for column in table.columns], source)
    return [_amended(table, choices) for table in wanted]


def _amended(original: Table, choices: Choices) -> Table:
    if not original.columns:
        raise KootableError(f"{original.source}: table {original.index} has no columns; choose another with --table")
    table = with_columns(original, [*map(copy, original.columns)])
    legend = Legend()
    for kind, text in choices.notes:
        legend.add(text, kind)
    legend.used.update(mark for column in table.columns for mark in marks_in(column))
    table.caption, table.notes, table.problems = choices.caption or table.caption, table.notes + legend.notes(), []
    for x, column in enumerate(table.columns):
        if choices.stub_columns is not None:
            column.stub = x < choices.stub_columns
        if declaration := choices.types.get(column.name):
            table.columns[x] = column = _retyped(column, declaration, Printer(table, "en"))
        for row, annotation in column.body.annotations.items():
            if annotation.misfit:
                message = f"{annotation.text!r} does not fit column {column.name!r}, whose type is {column.type}"
                table.problems.append(Problem(0, x + 1, f"{table.source}, record {row + 1}: {message}", "error"))
    return table


def marks_in(column: Column) -> set[str]:
    annotations = (*column.body.annotations.values(), *column.summary.annotations.values())
    return {*column.marks, *(mark for annotation in annotations for mark in annotation.marks)}


def _retyped(column: Column, declaration: Declaration, printer: Printer) -> Column:
    """The column read again from its texts. Numbers keep their unit, and are converted if another is named."""
    if (column.type == "table") != (declaration.type == "table"):
        raise KootableError(f"--type {column.name}={declaration.name}: only nested tables have the type table")
    if column.type == "table":
        return column
    if column.unit and declaration.unit:
        result = converted(column, declaration.unit, column.scale)
        if result is None:
            raise KootableError(f"--type {column.name}={declaration.name}: {column.unit} does not convert to that")
        result = copy(result)
        result.path = [
            *result.path[:-1],
            measured_name(Column(column.path[-1:], unit=result.unit, scale=result.scale), always=False),
        ]
        return result
    body, summary = printer.texts(column, column.body), printer.texts(column, column.summary)
    kept = Declaration(declaration.name, declaration.type, declaration.unit or column.unit, column.scale)
    draft = Draft(column.path, body, summary, declaration=kept, stub=column.stub or declaration.name == "stub")
    result = read_columns([draft], Context(printer.legend, "en"))[0][0]
    result.name, result.marks, result.notes = column.name, column.marks, column.notes
    for old, new in ((column.body, result.body), (column.summary, result.summary)):
        for row, annotation in old.annotations.items():
            if annotation.links:
                new.annotations.setdefault(row, Annotation(annotation.text)).links = annotation.links
    return result
