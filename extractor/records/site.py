"""Mining many pages so that those of one layout have the same columns.

Each page is first surveyed alone. Then the records of each layout's sample, which is its first pages and those that
show something new, are aligned together. Any further pages are read by the template that is learnt from the sample.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from ...convention.model.table import Table
from ...formats.spool import Spool
from ...support.errors import KootableError
from ...support.wording import counted
from .layouts import Layout, Layouts, host_of
from .survey import Survey
from .tabulate import Tabulator
from .template import Learnt, Template

# A sample has a layout's first pages, and then those that show something new, up to a number or a size.
FIRST_PAGES, MAX_SAMPLE, _MAX_SAMPLE_BYTES = 20, 100, 16 * 2**20
# Past this much HTML, pages wait on disk.
_MAX_HELD_BYTES = 4 * 2**20
# How many of the commonest layouts are looked for on the pages of the others.
_MAX_TRIED = 2


@dataclass(eq=False)
class _Group:
    """The pages of one layout. `sample` has the positions of those that are aligned together."""

    number: int
    host: str
    opener_class: str = ""
    page_count: int = 0
    size: int = 0
    sample: list[int] = field(default_factory=list)
    sample_bytes: int = 0
    parts: set[object] = field(default_factory=set)
    # The sample's tables that are yet to be given out, and what was learnt from it.
    tables: dict[int, Table] | None = None
    learnt: Learnt | None = None
    refusal: KootableError | None = None

    def add(self, position: int, survey: Survey, layout: Layout | None) -> None:
        self.page_count += 1
        self.size += survey.size
        parts: set[object] = {*layout.parts, layout.path} if layout else set()
        is_wanted = len(self.sample) < FIRST_PAGES or not self.parts >= parts
        if is_wanted and len(self.sample) < MAX_SAMPLE and self.sample_bytes < _MAX_SAMPLE_BYTES:
            self.sample.append(position)
            self.sample_bytes += survey.source.size()
            self.parts |= parts


class Site:
    """The surveys of all the pages of a run. With `saves_template`, `template()` may be called."""

    def __init__(self, surveys: Iterable[Survey], *, saves_template: bool = False) -> None:
        self._held: list[Survey] = []
        self._spool = Spool()
        self._groups: list[_Group] = []
        self._numbers: list[int | None] = []
        surveys = iter(surveys)
        first = [*islice(surveys, 2)]
        layouts, held_bytes = Layouts(), 0
        for position, survey in enumerate(chain(first, surveys)):
            number = None
            if survey.height:
                layout = survey.layout if len(first) > 1 else None
                number, is_new = layouts.add(layout) if layout else (0, True)
                if is_new:
                    self._groups.append(
                        _Group(number, host_of(survey.source.url), layout.opener_class if layout else "")
                    )
                self._groups[number].add(position, survey, layout)
            self._numbers.append(number)
            held_bytes += survey.source.size() + 4000
            (self._held if not position or held_bytes < _MAX_HELD_BYTES else self._spool).append(survey)
        self._commonest = sorted(self._groups, key=lambda group: (-group.page_count, -group.size))[:_MAX_TRIED]
        self._saved = self._commonest[0] if saves_template and self._groups else None

    @property
    def has_further_pages(self) -> bool:
        """Whether some pages are in no sample."""
        return any(group.page_count > len(group.sample) for group in self._groups)

    def template(self) -> Template | None:
        """The template of the commonest layout; None if no page has records."""
        if self._saved is None:
            return None
        if learnt := self._learnt(self._saved):
            return learnt.template
        raise self._saved.refusal or AssertionError

    def surveys(self) -> Iterator[Survey]:
        """Each page's survey, with its table or with the templates to read it by."""
        for position, number in enumerate(self._numbers):
            survey, group = self._survey_at(position), None if number is None else self._groups[number]
            survey.layout_number = number
            if group and (group.page_count > 1 or group is self._saved):
                self._share_columns(position, survey, group)
            if not survey.options.region:
                tried = (other for other in self._commonest if self._may_have(survey, group, other))
                templates = {other.number: self._implicit(other, is_strict=True) for other in tried}
                survey.alternatives = {number: template for number, template in templates.items() if template}
            yield survey

    def _survey_at(self, position: int) -> Survey:
        held = self._held
        return held[position] if position < len(held) else self._spool[position - len(held)]

    def _share_columns(self, position: int, survey: Survey, group: _Group) -> None:
        has_more = group.page_count > len(group.sample)
        learnt = self._learnt(group) if has_more or group is self._saved else None
        if group.tables is None:
            self._align(group)
        if group.tables and position in group.tables:
            survey.table = group.tables.pop(position)
        elif template := self._implicit(group, is_strict=False):
            survey.template = template
        else:
            survey.layout_number = None
        if position == group.sample[0] and learnt:
            further = f"; {counted(group.page_count - len(group.sample), 'later page')} will be read by it" * has_more
            survey.warnings = [warning + further for warning in learnt.warnings]
            if group is self._saved and (rest := sum(each.page_count for each in self._groups) - group.page_count):
                survey.warnings += [
                    f"the template is this page's; the records of {counted(rest, 'page')} are unlike it"
                ]

    def _align(self, group: _Group) -> Tabulator:
        surveys = [*map(self._survey_at, group.sample)]
        mined = Tabulator([survey.lead_region() for survey in surveys], surveys[0].options.read)
        if group.tables is None:
            group.tables = dict(zip(group.sample, mined.tables, strict=True))
        return mined

    def _learnt(self, group: _Group) -> Learnt | None:
        from .template_learning import learn_template

        if not (group.learnt or group.refusal):
            try:
                group.learnt = learn_template(self._align(group))
            except KootableError as error:
                group.refusal = error
        return group.learnt

    def _implicit(self, group: _Group, *, is_strict: bool) -> Template | None:
        """The group's template as this run uses it. Nobody asked for its numbers' types, so they cause no errors."""
        if not (learnt := self._learnt(group)):
            return None
        columns = [
            replace(column, type=column.type * (column.type == "string"), required=column.required and is_strict)
            for column in learnt.template.columns
        ]
        return replace(learnt.template, columns=columns)

    def _may_have(self, survey: Survey, own: _Group | None, other: _Group) -> bool:
        """Whether a page is worth searching for the records of a commoner layout."""
        if own is other or host_of(survey.source.url) != other.host:
            return False
        if own is None:
            return True
        if own is self._commonest[0] or not other.opener_class:
            return False
        with suppress(KootableError):
            content = survey.source.read()
            return other.opener_class in content if isinstance(content, str) else other.opener_class.encode() in content
        return False
