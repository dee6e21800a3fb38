"""A region as a Table."""

from collections.abc import Sequence

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.model.diagnostics import Problem
from ...convention.model.table import Annotation, Cells, Column, Table
from ...page.document import Page
from ...page.dom import Element
from ...page.text import printed, tidy
from ..options import Options
from .fields import fields_of
from .labels import labelled
from .lanes import Lane, lanes_of
from .naming import named
from .places import places_of
from .pruning import pruned
from .region import Region
from .twigs import CELLS, Record, Twig, text_of

_MAX_NESTING = 3


class Tabulator:
    """Makes tables of one page's regions."""

    def __init__(self, page: Page, options: Options) -> None:
        self.page, self.options = page, options
        # An image's alt text is not shown, and gets a column of its own.
        self._unshown = {*page.hidden, *page.root.select("img")}
        self._replies: set[Element] = set()

    def table(self, region: Region) -> Table:
        nested = (record[0].element for record, level in zip(region.records, region.levels, strict=False) if level)
        self._replies = {element for element in nested if element is not None}
        self._unshown |= self._replies
        start = _element(region.records[0]) or _element([region.parent])
        columns, problems = self._columns(region.records, region.header, 0)
        if region.levels:
            columns.append(Column(["level"], "integer", Cells([*region.levels])))
        line = self.page.position(start)[0] if start is not None else 1
        table = Table(columns, source=self.page.source, line=line)
        table.id = region.parent.attr("id") or None
        table.header_rows = int(region.header is not None)
        table.problems = problems
        parts = ("a line of text" if twig.element is None else f"<{twig.tag}>" for twig in region.records[0])
        table.evidence = [f"the first record is {' + '.join(parts)}"]
        table.texts = self._texts(region.records)
        if region.groups:
            table.groups = [(text,) if text else () for text in self._texts(region.groups)]
        return table

    def _texts(self, records: Sequence[Record]) -> list[str]:
        return [*map(printed, tidy([text_of(record, self._unshown) for record in records]))]

    def _columns(
        self, records: Sequence[Record], header: Twig | None, depth: int
    ) -> tuple[list[Column], list[Problem]]:
        page, height = self.page, len(records)
        fields = fields_of(records, self._replies)
        lanes = labelled([lane for field in fields for lane in lanes_of(field, page, self._unshown)])
        lanes = pruned(lanes, height) or lanes
        if header is not None:
            self._name_by_header(lanes, header)
        by_name = named(lanes, height)
        texts = {name: [lane.texts.get(row, "") for row in range(height)] for name, lane in by_name.items()}
        drafts = [
            RawColumn([name], texts[name], declaration=self.options.types.get(name))
            for name, lane in by_name.items()
            if not lane.is_address
        ]
        start = _element(records[0])
        context = Context(
            language=page.language(start) if start is not None else None,
            locale=self.options.locale,
            guess_language=lambda: page.guessed_language,
        )
        columns, doubts = read_columns(drafts, context)
        columns += [
            Column([name], "string", Cells([text or None for text in texts[name]]))
            for name, lane in by_name.items()
            if lane.is_address
        ]
        listed = {link for lane in lanes if lane.kind == "link" for link in lane.texts.values()}
        for lane, column in zip(by_name.values(), columns, strict=True):
            _attach_links(lane, column, listed)
            if lane.kind == "records" and depth < _MAX_NESTING:
                self._nest(lane, column, depth)
        problems = []
        for doubt in doubts:
            element = _element(records[doubt.row or 0])
            line, position = page.position(element) if element is not None else (1, 1)
            problems.append(doubt.problem(line, position))
        return columns, problems

    def _name_by_header(self, lanes: Sequence[Lane], header: Twig) -> None:
        titles = dict(zip(places_of(header.kids) or (), self._texts([[cell] for cell in header.kids]), strict=False))
        for lane in lanes:
            cell = next((twig for twig in lane.field.trail[:2] if twig.tag in CELLS), None)
            if lane.kind == "text" and cell and (places := places_of([cell])):
                lane.name = lane.name or titles.get(places[0], "")

    def _nest(self, lane: Lane, column: Column, depth: int) -> None:
        """Make a column of tables. The items of all records are typed together, so that they agree."""
        runs = {row: [twig for twig in twigs if twig.element is not None] for row, twigs in lane.field.parts.items()}
        inner, _ = self._columns([[item] for run in runs.values() for item in run], None, depth + 1)
        column.type, column.unit, column.scale = "table", None, None
        column.body = Cells([None] * len(column.body.values))
        start = 0
        for row, run in runs.items():
            column.body.values[row] = Table([_part(each, start, start + len(run)) for each in inner])
            start += len(run)


def _element(twigs: Sequence[Twig]) -> Element | None:
    node = twigs[0].node
    return node if type(node) is Element else node.parent if type(node.parent) is Element else None


def _part(column: Column, start: int, end: int) -> Column:
    notes = column.body.annotations
    cells = Cells(column.body.values[start:end], {row - start: notes[row] for row in range(start, end) if row in notes})
    return Column(column.path, column.type, cells, name=column.name, unit=column.unit, scale=column.scale)


def _attach_links(lane: Lane, column: Column, listed: set[str]) -> None:
    """Annotate cells with the links that no column lists."""
    for row, links in lane.links.items():
        if row in lane.texts and not listed.issuperset(links):
            column.body.annotations.setdefault(row, Annotation(printed(lane.texts[row]))).links = links
