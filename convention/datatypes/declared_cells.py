"""Columns whose rows or cells declare datatypes of their own. The cells of each are read together."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from ...page.rich import printed
from ..measures.figures import Printed
from ..measures.symbols import Measure
from ..model.table import NUMBERS, Annotation
from .raw import Context, Declaration, ParsedColumn, RawColumn
from .strings import read_strings

Reader = Callable[[RawColumn, Context], ParsedColumn]


def read_by_declaration(raw: RawColumn, context: Context, read: Reader, read_alone: Reader) -> ParsedColumn:
    """`read` leaves the numbers' measures open, and `read_alone` settles them with no regard to the table."""
    height, texts = len(raw.body.rich), raw.body.rich + raw.summary.rich
    groups: dict[Declaration | None, list[int]] = {}
    for row in range(len(texts)):
        groups.setdefault(raw.declarations.get(row), []).append(row)
    parts = []
    for declaration, rows in groups.items():
        part = _subset(raw, rows, declaration, texts, height)
        if any(texts[row] for row in rows):
            parts.append((declaration, rows, read(part, context) if declaration is None else read_alone(part, context)))
    kind = _common_type(raw, parts)
    if kind == "string":
        whole = read_strings(raw, context)
    else:
        whole = ParsedColumn(kind, [None] * height)
        whole.summary.values = [None] * (len(texts) - height)
        keys = [""] * len(texts)
        whole.printed = [(keys, {})] if kind in NUMBERS else []
        for declaration, rows, parsed in parts:
            _fill(whole, raw, rows, parsed, keys, declaration)
    for declaration, rows, parsed in parts:
        for diagnostic in parsed.diagnostics:
            diagnostic.row = None if diagnostic.row is None else rows[diagnostic.row]
            diagnostic.datatype = declaration.name if declaration else ""
            whole.diagnostics.append(diagnostic)
    return whole


def _subset(
    raw: RawColumn, rows: list[int], declaration: Declaration | None, texts: list[str], height: int
) -> RawColumn:
    body, summary = ([texts[row] for row in rows if (row < height) == side] for side in (True, False))
    part = RawColumn(
        [] if declaration else raw.path, body, summary, declaration=declaration or raw.declaration, stub=raw.stub
    )
    part.exact = {at: raw.exact[row] for at, row in enumerate(rows) if row in raw.exact}
    return part


def _common_type(raw: RawColumn, parts: Sequence[tuple[Declaration | None, list[int], ParsedColumn]]) -> str:
    """A cell declared a string, in a column of another type, is a word in place of a value."""
    types = {parsed.type for declaration, _, parsed in parts if not (declaration and declaration.type == "string")}
    words = sum(len(rows) for declaration, rows, _ in parts if declaration and declaration.type == "string")
    if raw.declaration:
        types.add(raw.declaration.type)
    elif 3 * words > sum(len(rows) for _, rows, _ in parts):
        return "string"
    if types and types <= set(NUMBERS):
        return "float" if "float" in types else "integer"
    return types.pop() if len(types) == 1 else "string"


def _fill(
    whole: ParsedColumn,
    raw: RawColumn,
    rows: list[int],
    parsed: ParsedColumn,
    keys: list[str],
    declaration: Declaration | None,
) -> None:
    height, own_height = len(whole.body.values), len(parsed.body.values)
    forms = [by_key.get(key) for own_keys, by_key in parsed.printed for key in own_keys]
    for at, row in enumerate(rows):
        source, target = (parsed.body, whole.body) if row < height else (parsed.summary, whole.summary)
        origin, place = (at, row) if row < height else (at - own_height, row - height)
        value, annotation = source.values[origin], source.annotations.get(origin)
        if parsed.type == "string" and row < height and value is not None:
            value, annotation = None, annotation or Annotation(printed(raw.body.rich[row]))
        target.values[place] = Decimal(value) if whole.type == "float" and type(value) is int else value
        if annotation:
            target.annotations[place] = annotation
        has_number = isinstance(value, int | Decimal) or (annotation is not None and annotation.low is not None)
        if whole.printed and has_number and not (annotation and annotation.misfit):
            form = (forms[at] if forms else None) or Printed()
            if declaration and declaration.type != "string":
                stated = raw.measures.get(row, Measure())
                unit = parsed.unit or declaration.unit
                raw.measures[row] = Measure(
                    unit if stated.unit is None else stated.unit, stated.scale or declaration.scale
                )
                form = form._replace(unit=None, scale=None)
            keys[row] = key = str(form)
            whole.printed[0][1][key] = form
    whole.decimal_mark = whole.decimal_mark or parsed.decimal_mark
    whole.unit = whole.unit or (parsed.unit if declaration is None else None)
