"""Reading a page by a template."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from ...convention.datatypes.declarations import require_datatype
from ...convention.model.diagnostics import Problem
from ...convention.model.table import Cells, Column, Table
from ...page.document import Page
from ...page.dom import Element
from ...page.text import visible_text
from ...support.errors import SchemaMismatchError
from ...support.wording import counted, option
from ..options import Options
from ..table_cells import PageTables
from ..tables.reading import Reading
from .addresses import link_of
from .column_types import Start, TextColumn, position_of, typed_columns
from .css import shown
from .tabulate import LEVEL, extended_table
from .template import ColumnRule, Template
from .template_records import Records, joined_texts, kind_of, records_on


def read_by_template(page: Page, template: Template, options: Options) -> Table:
    """The page's records. SchemaMismatchError says what the template expects and the page lacks."""
    rule = template.records
    reading = _data_table(page, template, options) if rule.table else None
    records = table_records([(page, reading)]) if reading else Records(records_on(page, rule), rule.selector)
    if not records.nodes:
        raise _mismatch(page, template, f"no record matches {rule.selector!r}")
    added = [column for column in template.columns if not column.header]
    by_name = {column.name: _column(records, column) for column in added}
    if missing := [column for column in added if column.required and not by_name[column.name].texts]:
        listed = ", ".join(f"{column.name!r} ({column.selector or column.attribute})" for column in missing)
        raise _mismatch(page, template, f"none of the {counted(len(records.nodes), 'record')} has {listed}")
    starts = [(page, opener) for opener in records.openers]
    columns, placed = typed_columns(by_name, starts, options)
    for each, column in zip(added, columns, strict=True):
        if each.unit and not by_name[each.name].texts:
            column.unit = each.unit  # so that a header such as `old price ($)` is the same for every page
    problems = [problem for _, problem in placed]
    problems += (problem for each in added for problem in _gaps(each, by_name[each.name], starts, template))
    if reading:
        table = _with_own_columns(reading.table, template, columns, problems)
    else:
        columns += [Column([LEVEL], "integer", Cells([*records.levels]))] * rule.levels
        holder = records.openers[0].parent
        table = Table(columns, source=page.source, line=position_of(starts[0])[0], problems=problems)
        table.id = holder.attr("id") if type(holder) is Element else None
        table.groups = groups_of(page, records.openers, rule.groups)
        table.evidence = [f"the records are those of {rule.selector!r}"]
    table.texts = records.texts()
    return table


def _gaps(rule: ColumnRule, column: TextColumn, starts: Sequence[Start], template: Template) -> Iterator[Problem]:
    """Warnings of empty cells that a change in the site, or a mistyped selector, may have caused."""
    if rule.required and (lacking := [start for row, start in enumerate(starts) if row not in column.texts]):
        message = f"required column {rule.name!r} is empty in {len(lacking)} of {counted(len(starts), 'record')}"
        yield Problem(*position_of(lacking[0]), message)
    elif rule.required is None and not column.texts:
        message = f"column {rule.name!r} is empty; check it in {template.name}, or give it required = false"
        yield Problem(*position_of(starts[0]), message)


def _mismatch(page: Page, template: Template, cause: str) -> SchemaMismatchError:
    advice = f"if the site has changed, edit the template or write a new one with {option('save_template')}"
    return SchemaMismatchError(f"{page.source}: the page does not fit {template.name}: {cause}; {advice}")


def _column(records: Records, rule: ColumnRule) -> TextColumn:
    values = records.values(replace(rule, all=True) if rule.columns else rule)
    column = TextColumn(kind_of(rule), joined_texts(values, rule))
    column.declaration = require_datatype(rule.type, rule.name) if rule.type else None
    column.decimal_mark, column.day_first = rule.decimal_mark, rule.day_first
    if rule.columns:
        items = [(row, element) for row in sorted(values) for element, _ in values[row]]
        inner = Records([(records.pages[row], (element,)) for row, element in items], records.scoped(rule.selector))
        column.item_rows = [row for row, _ in items]
        column.item_columns = {each.name: _column(inner, each) for each in rule.columns}
    elif not (rule.attribute or rule.without or rule.line or rule.pattern) and rule.selector:
        anchors = records.matches(f"a[href]:is({rule.selector}), :is({rule.selector}) a[href]")
        for row in anchors.keys() & values.keys():
            own = {element for element, _ in values[row]}
            inside = (each for each in anchors[row] if each in own or not own.isdisjoint(each.ancestors))
            column.links[row] = tuple(map(records.pages[row].resolve, filter(None, map(link_of, inside))))
    return column


def groups_of(page: Page, openers: Sequence[Element], selectors: Sequence[str]) -> list[tuple[str, ...]]:
    """For each record, the last heading of each level before it."""
    levels = {heading: level for level, selector in enumerate(selectors) for heading in shown(page, selector)}
    if not levels:
        return []
    groups = dict.fromkeys(openers, tuple[str, ...]())
    above: dict[int, str] = {}
    for element in page.root.select("*"):
        if element in groups:
            groups[element] = tuple(above.values())
        elif (level := levels.get(element)) is not None:
            above = {outer: text for outer, text in above.items() if outer < level}
            above[level] = visible_text([element], page.hidden)
    return [*groups.values()]


def table_records(tables: Sequence[tuple[Page, Reading]]) -> Records:
    rows = [(page, (each.grid.row_elements[y],)) for page, each in tables for y in each.typed.records]
    return Records(rows, "tr, [role=row]")


def _data_table(page: Page, template: Template, options: Options) -> Reading:
    """The first table that the selector matches and that has the template's headers."""
    headed = [column for column in template.columns if column.header]
    own_options = copy(options)
    own_options.types = {
        column.header: declared
        for column in headed
        if (declared := options.type_of(column.name) or (column.type and require_datatype(column.type, column.name)))
    }
    tables = PageTables(page, own_options)
    cause = f"no table matches {template.records.selector!r}"
    for reading in filter(None, map(tables.around, shown(page, template.records.selector))):
        missing = [column.header for column in headed if column.header not in reading.table]
        if not missing:
            return reading
        cause = f"its table has no column {', '.join(map(repr, missing))}"
    raise _mismatch(page, template, cause)


def _with_own_columns(own: Table, template: Template, added: list[Column], problems: list[Problem]) -> Table:
    table = extended_table(replace(own, columns=[copy(column) for column in own.columns]), added, problems)
    others = iter(added)
    table.columns = [
        replace(own[rule.header], name=rule.name) if rule.header else next(others) for rule in template.columns
    ]
    table.index = 0
    return table
