"""Fixing Markdown: only the declaring comment is ever written, and only where the table then reads the same."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from ..convention.datatypes.declarations import PREFIX
from ..page.source import Source
from ..page.splice import Piece, spliced
from ..support.patterns import pattern
from .context import PageContext, TableContext
from .finding import Finding
from .fixer import Fixed
from .fixes.columns import column_attributes
from .fixes.comparison import Snapshot
from .markdown_rules import corrected, declared_types, markdown_of
from .rules.captions import heading_above

if TYPE_CHECKING:
    from .linter import Linter

_CONTAINER_SIGNS = pattern(r"[ \t>]*+")
_ATTRIBUTE = pattern(r"""(\w++)\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[“”][^“”]*+[“”]|[^\s"']++)""")
# A caption may state a unit, so it comes before the types.
_RULES = ("unknown-datatype", "missing-caption", "missing-datatype")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def fix_markdown(
    linter: Linter, source: Source, *, unsafe: bool, only: Callable[[Finding], bool] | None = None
) -> Fixed:
    content, count, refused = source.read(), 0, []
    rules, allowed = list(_RULES), ("safe", "unsafe") if unsafe else ("safe",)
    while rules:
        with linter.lint(replace(source, content=content)) as linted:
            fixable = [finding for finding in filter(only, linted.findings) if finding.fix in allowed]
            rules = [rule for rule in rules if any(finding.rule == rule for finding in fixable)]
            if not rules:
                break
            rule = rules.pop(0)
            indexes = [finding.table or 0 for finding in fixable if finding.rule == rule]
            context = PageContext(linted.readings, linter.profile)
            content, fixed = _fixed(linter, context, dict(_edits(context, rule, sorted(set(indexes)))))
            count += sum(index in fixed for index in indexes)
            refused += [
                f"{linted.page.place(context.tables[index].element)}: {rule} is left for you to mend, "
                "since the fix would change how a table's values read"
                for index in sorted(set(indexes) - fixed)
            ]
    return Fixed(content, count, refused)


def _fixed(linter: Linter, context: PageContext, edits: dict[int, _Edit]) -> tuple[bytes | str, set[int]]:
    """The file with those edits that do no harm, and the indexes of their tables."""
    file = markdown_of(context).file
    while edits:
        pieces: list[Piece] = []
        offset = 0
        for edit in edits.values():
            pieces += (offset, edit.start), edit.text
            offset = edit.end
        content = spliced(file, [*pieces, (offset, len(file.text))])
        with linter.lint(replace(file.origin, content=content)) as after:
            tables = PageContext(after.readings, linter.profile).tables
            if len(tables) != len(context.tables):
                break
            changed = {index for index, old in enumerate(context.tables) if not Snapshot(old).matches(tables[index])}
            changed |= {index for index in edits if not tables[index].comment}
        if not changed:
            return content, set(edits)
        if changed.isdisjoint(edits):
            break
        edits = {index: edit for index, edit in edits.items() if index not in changed}
    return file.content, set()


def _edits(context: PageContext, rule: str, indexes: list[int]) -> Iterator[tuple[int, _Edit]]:
    page, markdown = context.page, markdown_of(context)
    text, lines = markdown.file.text, markdown.lines
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    comments = dict(page.comments("kootable"))
    for index in indexes:
        table = context.tables[index]
        name, value = _wanted(table, rule)
        attribute = f'{name}="{escape(value, False).replace(chr(34), "&quot;")}"'
        comment = table.comment
        line, column = comments[comment.node] if comment else page.position(table.element)
        start = line_starts[line - 1] + column - 1
        if not comment:
            yield index, _Edit(start, start, f"<!-- kootable {attribute} -->{_line_breaks(lines, line)}")
        elif text.startswith("<!--", start) and (end := text.find("-->", start)) > 0:
            yield index, _Edit(start, end + 3, _with_attribute(text[start:end], name, attribute) + "-->")


def _wanted(table: TableContext, rule: str) -> tuple[str, str]:
    if rule == "missing-caption":
        return "caption", heading_above(table)
    if rule == "unknown-datatype":
        return "types", " ".join(corrected(name) or name for name in declared_types(table))
    classes = [markup.split('"')[1] if markup else "string" for markup in column_attributes(table)]
    return "types", " ".join(name.removeprefix(PREFIX) for name in classes)


def _line_breaks(lines: list[str], header: int) -> str:
    """From a new comment to its table. Some dialects need a blank line there, but in a tight list one would show."""
    signs = _CONTAINER_SIGNS.match(lines[header])
    indent = signs[0] if signs else ""
    is_in_list = bool(indent.replace("> ", "").strip(">"))
    follows_text = (header > 1 and lines[header - 2].strip(" \t>")) or not lines[header - 1].startswith(indent)
    is_tight = is_in_list and follows_text
    return f"\n{indent}" if is_tight else f"\n{indent.rstrip()}\n{indent}"


def _with_attribute(opening: str, name: str, attribute: str) -> str:
    """`opening` is a comment without its end."""
    for old in reversed(list(_ATTRIBUTE.finditer(opening))):
        if old[1].lower() == name:
            return opening[: old.start()] + attribute + opening[old.end() :]
    kept = opening.rstrip(" ")
    return f"{kept} {attribute} "
