"""The markup that a data table lacks, to show its author. `…` stands for what the author must fill in."""

from collections.abc import Collection, Iterator
from itertools import groupby, islice

from ...convention.writing.escaping import escape
from ...extractor.tables.reading import Reading
from ...page.rich import printed
from ..context import TableContext
from ..finding import Finding

_CELL_RULES = frozenset({"missing-scope", "missing-header-class"})
_HEADER_RULES = _CELL_RULES | {"missing-header", "missing-thead"}
_BODY_RULES = frozenset({"missing-tbody", "stub-not-th"})
PART_RULES = _HEADER_RULES | _BODY_RULES | {"missing-caption", "missing-datatype", "missing-tfoot"}
# The line that `declarations` replaces.
DATATYPES = "<!-- the datatypes -->"
_LETTERS, _COLS_PER_LINE, _LISTED_COLS, _MOST_COLS, _MOST_ROWS = 24, 3, 12, 36, 6
_UNSETTLED = 'class="datatype-…"'


def missing_markup(reading: Reading, profile: str, findings: Collection[Finding]) -> Iterator[str]:
    """A line for each part that the findings ask for."""
    rules, roles, is_plain = {finding.rule for finding in findings}, reading.roles, profile == "html"
    if "missing-caption" in rules:
        yield "<caption>…</caption>"
    if reading.is_transposed and not is_plain and not rules.isdisjoint(("missing-header", "missing-datatype")):
        yield DATATYPES
    else:
        if "missing-datatype" in rules:
            yield DATATYPES
        if rules & _HEADER_RULES and not reading.is_transposed:
            row = f"<tr>{_th(reading, roles.header[-1:], 'col', profile)}…</tr>"
            yield row if is_plain else f"<thead>{row}</thead>"
        has_row_header = any(reading.grid.is_header(cell) for y in roles.body[:1] for cell in reading.grid.filled[y])
        if rules & _BODY_RULES or (rules & _CELL_RULES and has_row_header) or reading.is_transposed:
            row = f"<tr>{_th(reading, roles.body[:1], 'row', profile) if reading.stubs[0] else ''}<td>…</td></tr>"
            yield row if is_plain else f"<tbody>{row}…</tbody>"
    if "missing-tfoot" in rules:
        yield "<tfoot></tfoot>"


def _th(reading: Reading, rows: list[int], scope: str, profile: str) -> str:
    """With the first text of these rows."""
    text = next((printed(reading.grid.texts[cell][:200]) for y in rows for cell in reading.grid.filled[y]), "…")
    text = escape(" ".join((text if len(text) <= _LETTERS else f"{text[:_LETTERS]}…").split()))
    name = "" if profile == "html" else ' class="boxhead"' if scope == "col" else ' class="stub"'
    return f'<th scope="{scope}"{name}>{text}</th>'


def declarations_height(reading: Reading) -> int:
    """The most lines that `declarations` takes."""
    if reading.is_transposed:
        return 3 + min(len(reading.roles.body), _MOST_ROWS)
    width = reading.written.width
    return 1 if width <= _COLS_PER_LINE else 3 + min(width, _MOST_COLS) // _COLS_PER_LINE


def declarations(reading: Reading, profile: str) -> Iterator[str]:
    """The `colgroup`, or a key-value table's rows, with the datatypes that the fixer would write."""
    table = TableContext(reading, profile)
    return _rows(table) if reading.is_transposed else _colgroup(table)


def _rows(table: TableContext) -> Iterator[str]:
    from ..fixes.columns import row_attributes

    reading = table.reading
    wanted = dict.fromkeys(reading.roles.body, "") if table.unknown.has_tags else row_attributes(table)
    yield "<tbody>"
    for y, attributes in islice(wanted.items(), _MOST_ROWS):
        yield f"  <tr {attributes or _UNSETTLED}>{_th(reading, [y], 'row', table.profile)}<td>…</td></tr>"
    yield from ["  …"] * (len(wanted) > _MOST_ROWS)
    yield "</tbody>"


def _colgroup(table: TableContext) -> Iterator[str]:
    from ..fixes.columns import column_attributes

    wanted = [""] * table.grid.width if table.unknown.has_tags else column_attributes(table)
    wanted = [attributes or _UNSETTLED for attributes in wanted]
    if len(wanted) > _LISTED_COLS:
        runs = ((attributes, len(list(run))) for attributes, run in groupby(wanted))
        wanted = [attributes + f' span="{span}"' * (span > 1) for attributes, span in runs]
    cols = [f"<col {attributes}>" for attributes in wanted[:_MOST_COLS]] + ["…"] * (len(wanted) > _MOST_COLS)
    if len(cols) <= _COLS_PER_LINE:
        yield f"<colgroup>{''.join(cols)}</colgroup>"
        return
    yield "<colgroup>"
    yield from ("  " + "".join(cols[at : at + _COLS_PER_LINE]) for at in range(0, len(cols), _COLS_PER_LINE))
    yield "</colgroup>"
