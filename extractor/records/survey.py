"""A page that has been mined alone, and waits to hear what the other pages show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ...convention.model.diagnostics import Problem
from ...convention.model.table import Table
from ...page.document import Page
from ...page.loader import load_page
from ...page.source import Source
from ...support.errors import SchemaMismatchError
from .layouts import Layout, Layouts
from .mine import MineOptions, prepared, regions_of, table_of
from .tabulate import PageRegion
from .template import Template


class MinedPage(NamedTuple):
    """A page's tables. The first has the columns of the layout with this number, if there is one."""

    tables: list[Table]
    layout_number: int | None


@dataclass
class Survey:
    """Its *lead* region is the main one, or the one that was asked for."""

    source: Source
    options: MineOptions
    lead: PageRegion | None
    # The lead region's table, once it is made, and the tables of the regions after it.
    table: Table | None = None
    others: list[Table] = field(default_factory=list)
    # How many records the lead region has, and how much text.
    height: int = 0
    size: int = 0
    # The number of its layout, the template to read it by, and those of other layouts to try.
    layout_number: int | None = None
    template: Template | None = None
    alternatives: Mapping[int, Template] = field(default_factory=dict)
    warnings: Sequence[str] = ()

    @cached_property
    def layout(self) -> Layout | None:
        return self.lead and Layout.of(self.lead)

    def __getstate__(self) -> dict[str, object]:
        """A parsed page stays in its process."""
        return {**vars(self), "layout": self.layout, "lead": None}

    def lead_region(self) -> PageRegion:
        return self.lead or next(islice(regions_of(self._page(), self.options), self.options.region or 0, None))

    def _page(self) -> Page:
        return self.lead.page if self.lead else prepared(load_page(self.source), self.options)

    @property
    def needs_page(self) -> bool:
        return bool(self.template or self.alternatives or (self.height and self.table is None))

    def finished(self) -> MinedPage:
        number, table, others = self.layout_number, self.table, self.others
        page = self._page() if self.template or self.alternatives else None
        if page and self.template:
            read = self._read(page, self.template)
            number, table = (number, read) if read and read.height >= self.height else (None, table)
        if table is None and self.height:
            table = table_of(self.lead_region(), self.options)
        for other_number, template in self.alternatives.items():
            # One record cannot be mined, and a short list may lose to something that the other pages rank lower.
            read = self._read(page, template) if page else None
            if read and (read.height == 1 or sum(map(len, read.texts)) * 2 >= self.size):
                own, text = [table, *others] if table and self.options.region is None else [], "".join(read.texts)
                number, table, others = other_number, read, [each for each in own if each.texts[0] not in text]
                break
        if table is None:
            return MinedPage([], None)
        table.problems += [Problem(table.line, 1, warning) for warning in self.warnings]
        for index, each in enumerate([table, *others], self.options.region or 0):
            each.index = index
        return MinedPage([table, *others], number)

    def _read(self, page: Page, template: Template) -> Table | None:
        from .template_reading import read_by_template

        with suppress(SchemaMismatchError):
            return read_by_template(page, template, self.options.read)
        return None


class Surveyor:
    """Surveys pages in one process."""

    def __init__(self, options: MineOptions) -> None:
        self._options = options
        self._layouts: Layouts | None = None

    def survey(self, page: Page) -> Survey:
        options = self._options
        regions = regions_of(prepared(page, options), options)
        survey = Survey(page.origin, options, next(islice(regions, options.region or 0, None), None))
        if survey.lead:
            survey.height, survey.size = len(survey.lead.region.records), survey.lead.region.size
            # The table of a layout that comes again is made later, with those of its other pages.
            if self._layouts is None or (survey.layout and self._layouts.add(survey.layout)[1]):
                survey.table = table_of(survey.lead, options)
            self._layouts = self._layouts or Layouts()
            if options.region is None:
                survey.others = [table_of(region, options) for region in regions]
        return survey
