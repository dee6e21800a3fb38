"""Fixing a page: edit, parse again, and keep only the edits after which every table reads the same.

A table gets all its fixes in one round. If that does harm, it gets fewer at a time, until the harmful one is found.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ..extractor.tables.reading import Readings
from ..page.dom import Element
from ..page.extents import start_of
from ..page.source import Source
from ..page.splice import Original, Piece, spliced
from .context import PageContext
from .engine import element_findings, parse
from .finding import Finding, in_source_order
from .fixes.comparison import Snapshot
from .fixes.editor import Edit, Editor, edited
from .rules import RULES

Filter = Callable[[Readings, list[Finding]], list[Finding]]
# One rule's fix in one table, which is known by a number that it keeps from round to round.
_Step = tuple[int, str]
# One fix may call for another again, as a new `th` does for `scope`, but never without end.
_MOST_REPEATS = 8


class Fixed(NamedTuple):
    """The page, how many of its findings were fixed, and a line for each fix that was left out."""

    content: bytes | str
    fix_count: int
    refused: list[str]


class _Version:
    """The page between two rounds. `numbers` are those of its tables, in order."""

    def __init__(self, context: PageContext, order: list[int | None], new_numbers: "count[int]") -> None:
        self.context, self.page = context, context.page
        self.starts = [start_of(table.element) for table in context.tables]
        in_order = sorted(range(len(self.starts)), key=self.starts.__getitem__)
        known = dict(zip(in_order, order, strict=True)) if len(order) == len(in_order) else {}
        self.numbers = [next(new_numbers) if (n := known.get(index)) is None else n for index in range(len(in_order))]
        self.index_of = dict(zip(self.numbers, count()))
        # In the order of the rules: the elements to change, or the places for a rule that checks the whole page.
        self.fixable: dict[_Step, list[Element]] = {}
        self.places: dict[_Step, list[tuple[int, int]]] = {}

    def counts(self) -> dict[_Step, int]:
        return {step: len(found) for steps in (self.places, self.fixable) for step, found in steps.items()}

    def free(self) -> None:
        """At once, since the garbage collector cannot see how large the parser's tree is."""
        self.context.readings.__exit__()
        vars(self).clear()


class _Round:
    """The edits of one round, and what is needed to judge them. It holds no part of the page's tree."""

    def __init__(self, version: _Version, steps: dict[int, list[str]], rules: Collection[str]) -> None:
        page, tables = version.page, version.context.tables
        self.original, self.steps, self.counts = Original.of(page), steps, version.counts()
        self.starts = sorted(zip(version.starts, version.numbers, strict=True))
        self.edits: dict[int, list[Edit]] = {}
        self.repairs: dict[int, int] = {}
        # For each edited table, those that it may change: it may be inside one, or hold a neighbour's notes.
        self.affected: dict[int, list[int]] = {}
        self.snapshots: dict[int, Snapshot] = {}
        for number, names in steps.items():
            table, editor = tables[version.index_of[number]], Editor(page, rules)
            for rule in map(RULES.__getitem__, names):
                if rule.page_fix and (places := version.places.get((number, rule.name))):
                    rule.page_fix(editor, table, places)
                elif rule.fix:
                    rule.fix(editor, table, version.fixable[number, rule.name])
            self.edits[number], self.repairs[number] = editor.edits(), len(table.repairs)
            index, outer = table.reading.index, table.reading.parent
            near = [*range(max(index - 1, 0), min(index + 2, len(tables)))]
            while outer:
                near.append(outer.index)
                outer = outer.parent
            self.affected[number] = [version.numbers[each] for each in near]
            for each in near:
                if version.numbers[each] not in self.snapshots:
                    self.snapshots[version.numbers[each]] = Snapshot(tables[each])

    def result(self) -> tuple[bytes | str, list[int | None]]:
        """The page after the steps, and the order of its tables."""
        pieces = edited([edit for number in self.steps for edit in self.edits[number]], 0, len(self.original.parsed))
        return spliced(self.original, pieces), _new_order(self.starts, pieces)

    def failures(self, after: _Version) -> dict[int, str]:
        """The tables whose steps did harm or no good, each with the reason."""
        if Original.of(after.page).encoding != self.original.encoding:
            return dict.fromkeys(self.steps, "the page would be read in another encoding; declare one")
        tables, counts = after.context.tables, after.counts()
        changed = {
            number
            for number in {each for edited in self.steps for each in self.affected[edited]}
            if number not in after.index_of or not self.snapshots[number].matches(tables[after.index_of[number]])
        }
        # An edited table is the likeliest cause of its own change.
        causes = changed & self.steps.keys() or {
            each for each in self.steps if changed.intersection(self.affected[each])
        }
        failed = dict.fromkeys(causes, "the fix would change how a table's values read")
        for number in self.steps.keys() - causes - changed:
            names = [name for name in self.steps[number] if not RULES[name].page_fix]
            # One repair fewer means that something misplaced has been cut out along with a row or a cell.
            is_disturbed = names and len(tables[after.index_of[number]].repairs) != self.repairs[number]
            if is_disturbed or (names and all(counts.get((number, n), 0) >= self.counts[number, n] for n in names)):
                failed[number] = "the table's markup is too irregular to edit"
        return failed


class Fixer:
    """Fixes one page. `shown` picks, of a page's findings, those that the user wants fixed."""

    def __init__(self, source: Source, profile: str, rules: Collection[str], shown: Filter) -> None:
        self.source, self.profile, self.rules, self.shown = source, profile, rules, shown
        self.fixing_rules = {name for name in rules if RULES[name].has_fix}
        self.new_numbers = count()
        self.made: Counter[_Step] = Counter()
        # Why each step was refused, and how many had been made by then.
        self.refused: dict[_Step, tuple[str, int]] = {}
        # How many steps a table takes at a time, once all at once has failed.
        self.most_steps: dict[int, int] = {}

    def run(self) -> Fixed:
        content = self.source.read()
        version = self._read(content, [])
        if why := version.page.why_read_only:
            version.free()
            return Fixed(content, 0, [f"{self.source.name}: not fixed, since {why}; fix the HTML that it is made from"])
        found = version.counts()
        while steps := self._next_steps(version) or self._retried_steps(version):
            current = _Round(version, steps, self.rules)
            version.free()
            version = self._finish(current)
        left = version.counts()
        fixed = Fixed(
            Original.of(version.page).content,
            sum(max(number - left.get(step, 0), 0) for step, number in found.items()),
            self._refusals(version),
        )
        version.free()
        return fixed

    def _read(self, content: bytes | str, order: list[int | None]) -> _Version:
        """`order` has the numbers of the tables that were there before."""
        context = PageContext(parse(replace(self.source, content=content)), self.profile, confirms_repairs=False)
        version = _Version(context, order, self.new_numbers)
        found = list(element_findings(context, self.fixing_rules))
        wanted = set(map(id, self.shown(context.readings, in_source_order(finding for _, finding in found))))
        for element, finding in found:
            if finding.table is not None and finding.fix and id(finding) in wanted:
                step = version.numbers[finding.table], finding.rule
                if element is None:
                    version.places.setdefault(step, []).append((finding.line, finding.column))
                else:
                    version.fixable.setdefault(step, []).append(element)
        return version

    def _next_steps(self, version: _Version) -> dict[int, list[str]]:
        """The rules to fix in each table. One that reshapes the table goes first, and alone."""
        steps: dict[int, list[str]] = {}
        for step in version.counts():
            if step not in self.refused and self.made[step] < _MOST_REPEATS:
                steps.setdefault(step[0], []).append(step[1])
        return {
            number: [name for name in names if RULES[name].reshapes][:1] or names[: self.most_steps.get(number)]
            for number, names in steps.items()
        }

    def _retried_steps(self, version: _Version) -> dict[int, list[str]]:
        """A fix that failed earlier may suit the page as it is now."""
        self.refused = {step: refusal for step, refusal in self.refused.items() if refusal[1] == self.made.total()}
        return self._next_steps(version)

    def _finish(self, current: _Round) -> _Version:
        """The page with the edits of those tables that take them."""
        refused = {}
        while failed := current.failures(after := self._read(*current.result())):
            after.free()
            for number, why in failed.items():
                names = current.steps.pop(number)
                if len(names) == 1:
                    refused[number, names[0]] = why
                # Declaring datatypes comes last, and is what most often fails.
                self.most_steps[number] = 1 if number in self.most_steps else max(len(names) - 1, 1)
        self.made.update((number, name) for number, names in current.steps.items() for name in names)
        self.refused |= {step: (why, self.made.total()) for step, why in refused.items()}
        return after

    def _refusals(self, version: _Version) -> list[str]:
        left = version.counts()
        refusals = sorted((version.index_of[s[0]], s[1], why) for s, (why, _) in self.refused.items() if s in left)
        return [
            f"{version.page.place(version.context.tables[index].element)}: {rule} is left for you to mend, since {why}"
            for index, rule, why in refusals
        ]


def _new_order(tables: list[tuple[int, int]], pieces: list[Piece]) -> list[int | None]:
    """The tables' numbers in the order that they will have in the source; None for one that a fix writes."""
    starts = [start for start, _ in tables]
    found: list[int | None] = []
    for piece in pieces:
        if isinstance(piece, str):
            found += [None] * piece.count("<table>")
        elif piece[0] < piece[1]:
            found += [number for _, number in tables[bisect_left(starts, piece[0]) : bisect_left(starts, piece[1])]]
    return found
