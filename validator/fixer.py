"""Fixing a page: edit, parse again, and keep only the edits after which every table reads the same.

In each round a table gets the fix of one rule, so every fix starts from a true reading of the table as it then is.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ..extractor.tables.reading import Readings
from ..page.dom import Element
from ..page.extents import start_of
from ..page.source import Source
from ..page.splice import Piece, spliced
from .context import PageContext
from .engine import element_findings, parse
from .finding import Finding, in_source_order
from .fixes.comparison import reads_the_same
from .fixes.editor import Editor
from .rules import RULES

Filter = Callable[[Readings, list[Finding]], list[Finding]]
# One rule's fix in one table, which is known by a number that it keeps from round to round.
_Step = tuple[int, str]
_BROKEN = "broken-markup"
# One fix may call for another again, as a new `th` does for `scope`, but never without end.
_MOST_REPEATS = 8


class Fixed(NamedTuple):
    """The page, how many of its findings were fixed, and a line for each fix that was left out."""

    content: bytes | str
    fix_count: int
    refused: list[str]


class _Version:
    """The page between two rounds. `numbers` are those of its tables, in order."""

    def __init__(self, context: PageContext, numbers: list[int]) -> None:
        self.context, self.page, self.numbers = context, context.page, numbers
        self.index_of = dict(zip(numbers, count()))
        # In the order of the rules.
        self.fixable: dict[_Step, list[Element]] = {}
        self.repairs: Counter[int] = Counter()

    def free(self) -> None:
        """Without waiting for the garbage collector, which cannot see how large the parser's tree is."""
        self.context.readings.__exit__()


class Fixer:
    """Fixes one page. `shown` picks, of a page's findings, those that the user has not silenced."""

    def __init__(self, source: Source, profile: str, rules: Collection[str], shown: Filter, *, unsafe: bool) -> None:
        self.source, self.profile, self.rules, self.shown = source, profile, rules, shown
        self.allowed = ("safe", "unsafe") if unsafe else ("safe",)
        self.new_numbers = count()
        self.made: Counter[_Step] = Counter()
        self.refused: dict[_Step, str] = {}

    def run(self) -> Fixed:
        version = self._read(self.source.read(), {})
        found = {step: len(elements) for step, elements in version.fixable.items()}
        refused_at: dict[_Step, int] = {}
        while True:
            steps = self._next_steps(version)
            if not steps and any(made < self.made.total() for made in refused_at.values()):
                self.refused, refused_at = {}, {}  # a fix that failed earlier may suit the page as it is now
            elif not steps:
                break
            elif (after := self._try(version, steps)) is not None:
                self.made.update(steps)
                version.free()
                version = after
            else:
                refused_at = dict.fromkeys(self.refused, self.made.total()) | refused_at
        fixed = sum(max(number - len(version.fixable.get(step, ())), 0) for step, number in found.items())
        refusals = self._refusals(version)
        version.free()
        return Fixed(version.page.content, fixed, refusals)

    def _read(self, content: bytes | str, known: dict[int, int]) -> _Version:
        """`known` gives the numbers of the tables that were there before, by where they now start."""
        context = PageContext(parse(replace(self.source, content=content)), self.profile)
        context.confirms_repairs = False
        starts = [start_of(table.element) for table in context.tables]
        version = _Version(context, [known[start] if start in known else next(self.new_numbers) for start in starts])
        found = list(element_findings(context, {*self.rules, _BROKEN}))
        enabled = in_source_order(finding for _, finding in found if finding.rule in self.rules)
        wanted = set(map(id, self.shown(context.readings, enabled)))
        for element, finding in found:
            if finding.table is None:
                continue
            number = version.numbers[finding.table]
            if finding.rule == _BROKEN:
                version.repairs[number] += 1
            elif element and finding.fix in self.allowed and id(finding) in wanted:
                version.fixable.setdefault((number, finding.rule), []).append(element)
        return version

    def _next_steps(self, version: _Version) -> list[_Step]:
        """Each table's first fix that is still to be tried. A table waits for those inside it."""
        first: dict[int, _Step] = {}
        for step in version.fixable:
            if step not in self.refused and self.made[step] < _MOST_REPEATS:
                first.setdefault(version.index_of[step[0]], step)
        waiting = set()
        for index in first:
            outer = version.context.tables[index].reading.parent
            while outer and outer.index not in waiting:
                waiting.add(outer.index)
                outer = outer.parent
        return [first[index] for index in sorted(first.keys() - waiting)]

    def _try(self, version: _Version, steps: list[_Step]) -> _Version | None:
        """The page after these steps; or None, with at least one of them refused."""
        editor = Editor(version.page)
        for number, rule in steps:
            if fix := RULES[rule].fix:
                fix(editor, version.context.tables[version.index_of[number]], version.fixable[number, rule])
        pieces = editor.pieces(0, len(version.page.text))
        after = self._read(spliced(version.page, pieces), _new_starts(version, pieces))
        refused = _failed_steps(version, after, steps)
        self.refused |= refused
        if refused:
            after.free()
        return None if refused else after

    def _refusals(self, version: _Version) -> list[str]:
        refusals = sorted((version.index_of[number], rule, why) for (number, rule), why in self.refused.items())
        return [
            f"{version.page.place(version.context.tables[index].element)}: {rule} is left for you to mend, since {why}"
            for index, rule, why in refusals
        ]


def _new_starts(version: _Version, pieces: list[Piece]) -> dict[int, int]:
    """The tables' numbers, by where each will start."""
    tables = sorted(zip((start_of(table.element) for table in version.context.tables), version.numbers, strict=True))
    starts = [start for start, _ in tables]
    found, length = {}, 0
    for piece in pieces:
        if isinstance(piece, str):
            length += len(piece)
            continue
        start, end = piece
        for old, number in tables[bisect_left(starts, start) : bisect_right(starts, end - 1)]:
            found[length + old - start] = number
        length += end - start
    return found


def _failed_steps(before: _Version, after: _Version, steps: list[_Step]) -> dict[_Step, str]:
    """The steps that did harm or no good, each with the reason."""
    if after.page.encoding != before.page.encoding:
        return dict.fromkeys(steps, "the page would be read in another encoding; declare one")
    failed = {
        step: "the table's markup is too irregular to edit"
        for step in steps
        # One repair fewer means that something misplaced has been cut out along with a row or a cell.
        if after.repairs[step[0]] != before.repairs[step[0]]
        or len(after.fixable.get(step, ())) >= len(before.fixable[step])
    }
    edited = [before.index_of[number] for number, _ in steps]
    for index, number in enumerate(before.numbers):
        new = after.context.tables[after.index_of[number]].reading if number in after.index_of else None
        if new is None or not reads_the_same(before.context.tables[index].reading, new):
            # A table that was not edited is changed by one inside it, or by one after it that holds its notes.
            cause = steps[min(bisect_left(edited, index), len(steps) - 1)]
            failed[cause] = "the fix would change how a table's values read"
    return failed
