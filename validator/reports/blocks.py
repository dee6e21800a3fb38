"""One page's findings as blocks of text, with what repeats within a table folded."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from ...extractor.tables.reading import Reading
from ...page.source import Source
from ...support.errors import KootableError
from ...support.wording import counted
from ..engine import parse
from ..finding import Finding
from ..linted_page import LintedPage
from .missing_parts import DATATYPES, PART_RULES, declarations, declarations_height, missing_markup
from .repeats import message_kind, table_signature
from .tally import what_fixes_mend
from .terminal import Terminal

# Up to this many findings of a rule in a table are all shown. Of more, only so many different messages.
_SHOWN = 3
_LISTED_LINES = 6
_FIXES = {"safe": "--fix mends this", "unsafe": "--fix --unsafe-fixes mends this", None: ""}


class Untyped(NamedTuple):
    """A table whose datatypes are inferred only if it is shown, since that costs more than linting it."""

    source: Source
    table: int
    profile: str
    height: int


@dataclass(slots=True, eq=False, repr=False)
class Block:
    """`text` stands for `size` findings. Blocks on different pages have the same `key` if one template made them.

    Most blocks of a large site repeat others, so the `quoted` finding and its source line wait for `write_out`.
    """

    line: int
    column: int
    text: str
    size: int
    # The rule and message of each finding that it shows.
    messages: tuple[tuple[str, str], ...]
    key: Hashable
    quoted: tuple[Finding, str] | None = None
    untyped: Untyped | None = None

    def write_out(self, terminal: Terminal) -> None:
        if self.quoted:
            self.text, self.quoted = _quotation(terminal, *self.quoted) + self.text, None

    @property
    def height(self) -> int:
        return self.text.count("\n") + (self.untyped.height - 1 if self.untyped else 0)


def completed(blocks: Iterable[Block], terminal: Terminal) -> Iterator[str]:
    """Their texts. A file is read again, once, for the datatypes of its tables."""
    source: Source | None = None
    readings: list[Reading] = []
    with ExitStack() as stack:
        for block in blocks:
            table = block.untyped
            if table and table.source is not source:
                stack.close()
                source, readings = table.source, []
                with suppress(KootableError):  # it has gone since, and its findings still stand
                    readings = list(stack.enter_context(parse(table.source)))
            if table and table.table < len(readings):
                yield _typed(block.text, readings[table.table], table.profile, terminal)
            else:
                yield block.text


def _quotation(terminal: Terminal, finding: Finding, line: str) -> str:
    return terminal.heading(finding) + terminal.excerpt(finding, line, _FIXES[finding.fix])


def _typed(text: str, reading: Reading, profile: str, terminal: Terminal) -> str:
    return text.replace(terminal.added([DATATYPES]), terminal.added(declarations(reading, profile)))


class Blocks:
    def __init__(self, linted: LintedPage, terminal: Terminal) -> None:
        self.linted, self.terminal = linted, terminal
        origin = linted.page.origin
        # The run's last page may be its only one, which is not worth reading twice.
        is_on_disk = origin.path and not origin.content
        self._file = replace(origin, context=None) if is_on_disk and origin.progress < 1 else None

    def unfolded(self) -> Iterator[str]:
        return (f"{_quotation(self.terminal, each, self.linted.line(each.line))}\n" for each in self.linted.findings)

    def folded(self) -> list[Block]:
        blocks = (block for table in self.linted.by_table.items() for block in self._of_table(*table))
        return sorted(blocks, key=attrgetter("line", "column"))

    def _of_table(self, reading: Reading | None, findings: list[Finding]) -> Iterator[Block]:
        signature = table_signature(reading)
        by_rule: dict[str, list[Finding]] = {}
        for finding in findings:
            by_rule.setdefault(finding.rule, []).append(finding)
        parts = [rule for rule in by_rule if rule in PART_RULES]
        if reading and reading.is_data and (len(parts) > 1 or "missing-datatype" in parts) and self._is_html(reading):
            yield self._missing_parts(reading, [by_rule.pop(rule) for rule in parts], signature)
        for group in by_rule.values():
            shown = group if len(group) <= _SHOWN else _first_messages(group, _SHOWN)
            for finding in shown:
                text, size = "", 1
                if finding is shown[-1] and len(group) > len(shown):
                    shown_ids = set(map(id, shown))
                    others = [other for other in group if id(other) not in shown_ids]
                    text, size = self.terminal.note(_more(finding, others)), 1 + len(others)
                messages = ((finding.rule, finding.message),)
                quoted = finding, self.linted.line(finding.line)
                yield Block(finding.line, finding.column, text, size, messages, (signature, messages), quoted)

    def _is_html(self, reading: Reading) -> bool:
        """Whether the author wrote this table's tags."""
        line, column = self.linted.page.position(reading.element)
        return self.linted.line(line)[column - 1 : column + 5].lower() == "<table"

    def _missing_parts(self, reading: Reading, groups: list[list[Finding]], signature: Hashable) -> Block:
        linted, terminal = self.linted, self.terminal
        findings = [finding for group in groups for finding in group]
        line, column = linted.page.position(reading.element)
        whole = replace(
            min(findings, key=attrgetter("severity")),
            line=line,
            column=column,
            end_line=0,
            message=f"this table lacks the parts below ({counted(len(findings), 'finding')})",
            rule="",
        )
        fixes = [finding.fix for finding in findings]
        mended = what_fixes_mend(fixes.count("safe"), fixes.count("unsafe"))
        text = terminal.heading(whole) + terminal.excerpt(whole, linted.line(line), mended)
        for first, *others in (alike for group in groups for alike in _by_kind(group)):
            place = f"{first.line}:{first.column}" + f" and {len(others):,} more" * bool(others)
            where = f"{place}: " if others or (first.line, first.column) != (line, column) else ""
            text += terminal.note(where + terminal.message(first))
        markup = list(missing_markup(reading, linted.profile, findings))
        text, untyped = text + terminal.added(markup), None
        if DATATYPES in markup and self._file:
            untyped = Untyped(self._file, reading.index, linted.profile, declarations_height(reading))
        elif DATATYPES in markup:
            text = _typed(text, reading, linted.profile, terminal)
        messages = tuple((group[0].rule, group[0].message) for group in groups)
        return Block(line, column, text, len(findings), messages, (signature, tuple(dict(messages))), untyped=untyped)


def _first_messages(findings: list[Finding], most: int) -> list[Finding]:
    first_with: dict[str, Finding] = {}
    for finding in findings:
        first_with.setdefault(finding.message, finding)
        if len(first_with) == most:
            break
    return list(first_with.values())


def _by_kind(findings: list[Finding]) -> list[list[Finding]]:
    """Grouped by what they say. Any further kinds join the last group."""
    kinds: dict[str, int] = {}
    messages = dict.fromkeys(finding.message for finding in findings)
    group_of = {each: kinds.setdefault(message_kind(each), min(len(kinds), _SHOWN - 1)) for each in messages}
    groups: list[list[Finding]] = [[] for _ in range(min(len(kinds), _SHOWN))]
    for finding in findings:
        groups[group_of[finding.message]].append(finding)
    return groups


def _more(finding: Finding, others: list[Finding]) -> str:
    lines = list(dict.fromkeys(other.line for other in others))
    listed = ", ".join(map(str, lines if len(lines) <= _LISTED_LINES else [*lines[:3], "...", lines[-1]]))
    where = "on this page" if finding.table is None else "in this table"
    return f"and {len(others):,} more {finding.rule} {where}, on line{'s' * (len(lines) > 1)} {listed}"
