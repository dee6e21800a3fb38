"""Fixing a page: edit, parse again, and keep only the edits after which every table reads the same.

In each round a table gets the fix of one rule, so every fix starts from a true reading of the table as it then is.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count

from ..extractor.tables.reading import Readings
from ..page.dom import Element
from ..page.extents import start_of
from ..page.source import Source
from ..page.splice import Piece, spliced
from .engine import parse, site_findings
from .finding import Finding
from .fixes.editor import Editor
from .fixes.sameness import reads_the_same
from .rules import RULES
from .subject import Site

Skip = Callable[[Readings, list[Finding]], list[Finding]]
# One rule's fix in one table, which is known by a number that it keeps from round to round.
_Step = tuple[int, str]
_BROKEN = "broken-markup"
# One fix may call for another again, as a new `th` does for `scope`, but never without end.
_MOST_REPEATS = 8


class Fixed:
    """The page, how many of its findings were mended, and a line for each fix that was left out."""

    __slots__ = ("content", "count", "refused")

    def __init__(self, content: bytes | str, count: int, refused: list[str]) -> None:
        self.content, self.count, self.refused = content, count, refused


def fix_page(
    source: Source,
    *,
    profile: str,
    rules: Collection[str],
    unsafe: bool,
    skip: Skip | None = None,
) -> Fixed:
    """Mend what the rules can. `skip` returns those of a page's findings that the user wants to see."""
    return _Fixer(source, profile, rules, unsafe, skip).run(source.read())


class _Version:
    """The page between two rounds. `numbers` are those of its tables, in order."""

    def __init__(self, site: Site, numbers: list[int]) -> None:
        self.site, self.page, self.numbers = site, site.page, numbers
        self.index_of = dict(zip(numbers, count()))
        # In the order of the rules.
        self.fixable: dict[_Step, list[Element]] = {}
        self.repairs: Counter[int] = Counter()


class _Fixer:
    def __init__(self, source: Source, profile: str, rules: Collection[str], unsafe: bool, skip: Skip | None) -> None:
        self.source, self.profile, self.rules, self.skip = source, profile, rules, skip
        self.allowed = ("safe", "unsafe") if unsafe else ("safe",)
        self.new_numbers = count()
        self.made: Counter[_Step] = Counter()
        self.refused: dict[_Step, str] = {}

    def run(self, content: bytes | str) -> Fixed:
        version = self._read(content, {})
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
                version = after
            else:
                refused_at = dict.fromkeys(self.refused, self.made.total()) | refused_at
        mended = sum(max(number - len(version.fixable.get(step, ())), 0) for step, number in found.items())
        return Fixed(version.page.content, mended, self._refusals(version))

    def _read(self, content: bytes | str, known: dict[int, int]) -> _Version:
        """`known` gives the numbers of the tables that were there before, by where they now start."""
        site = Site(parse(replace(self.source, content=content)), self.profile)
        site.names_repairs = False
        starts = [start_of(table.element) for table in site.tables]
        version = _Version(site, [known[start] if start in known else next(self.new_numbers) for start in starts])
        found = list(site_findings(site, {*self.rules, _BROKEN}))
        shown = [finding for _, finding in found if finding.rule in self.rules]
        if self.skip:
            shown = self.skip(site.readings, sorted(shown, key=lambda finding: (finding.line, finding.column)))
        wanted = set(shown)
        for element, finding in found:
            if finding.table is None:
                continue
            number = version.numbers[finding.table]
            if finding.rule == _BROKEN:
                version.repairs[number] += 1
            elif element and finding.fix in self.allowed and finding in wanted:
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
            outer = version.site.tables[index].reading.parent
            while outer and outer.index not in waiting:
                waiting.add(outer.index)
                outer = outer.parent
        return [first[index] for index in sorted(first.keys() - waiting)]

    def _try(self, version: _Version, steps: list[_Step]) -> _Version | None:
        """The page after these steps; or None, with at least one of them refused."""
        editor = Editor(version.page)
        for number, rule in steps:
            if mend := RULES[rule].mend:
                mend(editor, version.site.tables[version.index_of[number]], version.fixable[number, rule])
        pieces = editor.pieces(0, len(version.page.text))
        after = self._read(spliced(version.page, pieces), _new_starts(version, pieces))
        refused = _faulty_steps(version, after, steps)
        self.refused |= refused
        return None if refused else after

    def _refusals(self, version: _Version) -> list[str]:
        refusals = sorted((version.index_of[number], rule, why) for (number, rule), why in self.refused.items())
        return [
            f"{version.page.place(version.site.tables[index].element)}: {rule} is left for you to mend, since {why}"
            for index, rule, why in refusals
        ]


def _new_starts(version: _Version, pieces: list[Piece]) -> dict[int, int]:
    """The tables' numbers, by where each will start."""
    tables = sorted(zip((start_of(table.element) for table in version.site.tables), version.numbers, strict=True))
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


def _faulty_steps(before: _Version, after: _Version, steps: list[_Step]) -> dict[_Step, str]:
    """The steps that did harm or no good, each with the reason."""
    if after.page.encoding != before.page.encoding:
        return dict.fromkeys(steps, "the page would be read in another encoding; declare one")
    faulty = {
        step: "the table's markup is too irregular to edit"
        for step in steps
        # One repair fewer means that something misplaced has been cut out along with a row or a cell.
        if after.repairs[step[0]] != before.repairs[step[0]]
        or len(after.fixable.get(step, ())) >= len(before.fixable[step])
    }
    edited = [before.index_of[number] for number, _ in steps]
    for index, number in enumerate(before.numbers):
        new = after.site.tables[after.index_of[number]].reading if number in after.index_of else None
        if new is None or not reads_the_same(before.site.tables[index].reading, new):
            # A table that was not edited is upset by one inside it, or by one after it that holds its notes.
            culprit = steps[min(bisect_left(edited, index), len(steps) - 1)]
            faulty[culprit] = "the fix would change how a table's values read"
    return faulty
