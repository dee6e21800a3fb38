"""The markup that a data table lacks, to show its author."""

from collections.abc import Collection, Iterator
from itertools import groupby

from ...convention.writing.escaping import escape
from ...extractor.tables.reading import Reading
from ...page.text import printed
from ..context import TableContext
from ..finding import Finding

_CELL_RULES = frozenset({"missing-scope", "missing-header-class"})
_HEADER_RULES = _CELL_RULES | {"missing-header", "missing-thead"}
_BODY_RULES = frozenset({"missing-tbody", "stub-not-th"})
PART_RULES = _HEADER_RULES | _BODY_RULES | {"missing-caption", "missing-datatype", "missing-tfoot"}
_LETTERS, _COLS_PER_LINE, _LISTED_COLS, _MOST_COLS = 24, 3, 12, 36
COLGROUP = "<colgroup>…</colgroup>"
_UNKNOWN = 'class="datatype-…"'


def missing_markup(reading: Reading, profile: str, findings: Collection[Finding]) -> Iterator[str]:
    """A line for each part that the findings ask for, with COLGROUP for that. `…` is for the author to fill in."""
    rules = {finding.rule for finding in findings}
    roles = reading.roles
    boxhead, stub = ("", "") if profile == "html" else (' class="boxhead"', ' class="stub"')
    lacks_types = "missing-datatype" in rules
    if "missing-caption" in rules:
        yield "<caption>…</caption>"
    if lacks_types and not reading.is_transposed:
        yield COLGROUP
    if not reading.is_transposed and rules & _HEADER_RULES:
        row = f'<tr><th scope="col"{boxhead}>{_first_text(reading, roles.header[-1:])}</th>…</tr>'
        yield row if profile == "html" else f"<thead>{row}</thead>"
    has_stub = reading.stubs[0] or reading.is_transposed
    has_row_headers = any(reading.grid.is_header(cell) for y in roles.body[:1] for cell in reading.grid.filled[y])
    is_faulty = rules & (_HEADER_RULES | {"missing-datatype"} if reading.is_transposed else _CELL_RULES)
    if rules & _BODY_RULES or (is_faulty and (has_row_headers or reading.is_transposed)):
        label = f'<th scope="row"{stub}>{_first_text(reading, roles.body[:1])}</th>' if has_stub else ""
        row = f"<tr{f' {_UNKNOWN}' * (lacks_types and reading.is_transposed)}>{label}<td>…</td></tr>"
        yield row if profile == "html" else f"<tbody>{row}…</tbody>"
    if "missing-tfoot" in rules:
        yield "<tfoot></tfoot>"


def _first_text(reading: Reading, rows: list[int]) -> str:
    text = next((printed(reading.grid.texts[cell][:200]) for y in rows for cell in reading.grid.filled[y]), "…")
    return escape(" ".join((text if len(text) <= _LETTERS else f"{text[:_LETTERS]}…").split()))


def colgroup_height(reading: Reading) -> int:
    """The most lines that `colgroup` takes."""
    width = reading.written.width
    return 1 if width <= _COLS_PER_LINE else 3 + min(width, _MOST_COLS) // _COLS_PER_LINE


def colgroup(reading: Reading, profile: str) -> Iterator[str]:
    """With the datatypes that the fixer would write."""
    from ..fixes.columns import column_attributes

    table = TableContext(reading, profile)
    wanted = [_UNKNOWN] * table.grid.width if table.unknown.has_tags else column_attributes(table)
    wanted = [attributes or _UNKNOWN for attributes in wanted]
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
