"""The rules as they apply to Markdown. A pipe table draws only what its author can mend there."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from ..convention.datatypes.declarations import PREFIX
from ..page.markdown import Markdown
from ..support.wording import counted
from .context import PageContext, TableContext
from .evidence import has_worded_values
from .finding import Safety
from .rule import Check, PageCheck, PageViolation, Rule, Violation
from .rules import RULES
from .rules.captions import heading_above
from .rules.columns import corrected_class, datatype_advice

# These judge a table's text, not its markup.
_AS_IN_HTML = ("value-mismatch", "wrong-total")


@cache
def markdown_rules() -> dict[str, Rule]:
    return {name: _in_markdown(rule) for name, rule in RULES.items()}


def _in_markdown(rule: Rule) -> Rule:
    for_pipes = rule.check if rule.name in _AS_IN_HTML else _CHECKS.get(rule.name)
    check = rule.check and partial(_check, for_pipes, rule.check)
    page_check: PageCheck | None = rule.page_check
    if rule.name == "broken-markup" and page_check:
        page_check = partial(_broken_markup, page_check)
    elif rule.name == "uneven-rows":
        page_check = _uneven_rows
    return replace(rule, check=check, page_check=page_check)


def markdown_of(context: PageContext | TableContext) -> Markdown:
    assert context.page.markdown
    return context.page.markdown


def _check(for_pipes: Check | None, for_html: Check, table: TableContext) -> Iterator[Violation]:
    if not markdown_of(table).is_pipe_table(table.element):
        for element, message, fix in for_html(table):
            # Under a comment, the safe fixes are made in the built page.
            if not (table.comment and fix == "safe"):
                # A blank line or an indent in the wrong place would turn HTML into code, so a person edits it.
                yield element, message, None
    elif for_pipes:
        yield from for_pipes(table)


def _broken_markup(in_html: PageCheck, context: PageContext) -> Iterator[PageViolation]:
    markdown = markdown_of(context)
    yield from ((markdown.position(*position), message, table) for position, message, table in in_html(context))
    yield from ((flaw.position, flaw.message, None) for flaw in markdown.flaws_in(None))


def _uneven_rows(context: PageContext) -> Iterator[PageViolation]:
    for table in context.tables:
        for flaw in markdown_of(context).flaws_in(table.element):
            if flaw.is_loss or not table.unknown.has_tags:
                yield flaw.position, flaw.message, table.reading.index


def _if_editable(table: TableContext, safety: Safety) -> Safety | None:
    """MDX has no HTML comments."""
    return None if table.unknown.has_tags or table.page.source.lower().endswith(".mdx") else safety


def declared_types(table: TableContext) -> list[str]:
    return list(table.comment.types) if table.comment else []


def corrected(written: str) -> str | None:
    """A datatype as it should be spelt, if that can be told."""
    name = written.removeprefix(PREFIX)
    meant = corrected_class(PREFIX + name)
    return written if meant == PREFIX + name else meant and meant.removeprefix(PREFIX)


def _advice(table: TableContext, attribute: str) -> str:
    if table.comment:
        return f"add {attribute} to the comment above it"
    return f"put <!-- kootable {attribute} --> above it"


def _missing_caption(table: TableContext) -> Iterator[Violation]:
    if not table.reading.own_caption:
        advice = _advice(table, 'caption="…"')
        fix = _if_editable(table, "unsafe") if heading_above(table) else None
        yield table.element, f"this table has no caption; {advice}", fix


def _missing_datatype(table: TableContext) -> Iterator[Violation]:
    declared = len(declared_types(table))
    if not declared:
        advice = _advice(table, 'types="…"')
        doubt = next(iter(table.unsettled.values()), None) if not table.unknown.has_tags else None
        problem = f", and {doubt}; correct any typo, then" if doubt else ";"
        fix = None if doubt or has_worded_values(table.reading) else _if_editable(table, "unsafe")
        yield table.element, f"no column has a datatype{problem} {advice}, with one for each column", fix
    elif declared < table.grid.width:
        message = f"the comment has {counted(declared, 'type')} for {table.grid.width} columns; give each column one"
        yield table.grid.cells[declared], message, None


def _column_count_mismatch(table: TableContext) -> Iterator[Violation]:
    declared, width = len(declared_types(table)), table.grid.width
    if declared > width:
        message = f"the comment has {declared} types for {counted(width, 'column')}; give each column one"
        yield table.element, message, None


def _unknown_datatype(table: TableContext) -> Iterator[Violation]:
    for header, written in zip(table.grid.cells[: table.grid.width], declared_types(table), strict=False):
        if (meant := corrected(written)) != written:
            message = f"the comment gives this column {written[:60]!r}, which is no datatype; {datatype_advice(meant)}"
            yield header, message, _if_editable(table, "safe") if meant else None


def _missing_header(table: TableContext) -> Iterator[Violation]:
    grid = table.grid
    for x in range(grid.width):
        if not grid.texts[x] and any(grid.texts[row[x]] for row in grid.rows):
            yield grid.cells[x], f"column {x + 1} has no header text; write some", None


_CHECKS: dict[str, Check] = {
    "missing-caption": _missing_caption,
    "missing-datatype": _missing_datatype,
    "column-count-mismatch": _column_count_mismatch,
    "unknown-datatype": _unknown_datatype,
    "missing-header": _missing_header,
}
