"""What rows and cells state in markup: a datatype, a unit or scale, an exact value, an inline XBRL tag."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from ...convention.datatypes.declarations import Declaration, declared_by, declared_measure
from ...convention.datatypes.raw import RawColumn
from ...convention.measures.symbols import Measure
from ...convention.measures.units import is_currency
from ...page.document import Page
from ...page.dom import Element
from ...page.grid import EMPTY, Grid
from ...page.rich import LOWER, RAISE
from ...page.text import visible_text

DECLARING = "[class*=datatype- i],[data-unit],[data-scale]"
_EXACT = {"data": "value", "time": "datetime"}
_XBRL_NUMBER = "ix:nonfraction"
_LARGEST_POWER = 30


class StatedCells:
    """By cell number. A row's declaration is that of each of its cells but its row headers."""

    def __init__(self, grid: Grid, declaring: Sequence[Element], xbrl_units: "XbrlUnits") -> None:
        self.declarations: dict[int, Declaration] = {}
        self.measures: dict[int, Measure] = {}
        self.exact: dict[int, str] = {}
        self.declared_rows: set[int] = set()
        self._grid = grid
        if _XBRL_NUMBER in grid.markup:
            self._read_xbrl(grid.markup[_XBRL_NUMBER], xbrl_units)
        if declaring:
            self._read_declarations(declaring)
        for tag in _EXACT.keys() & grid.markup.keys():
            self._read_exact(grid.markup[tag], _EXACT[tag])

    def __bool__(self) -> bool:
        return bool(self.declarations or self.measures or self.exact)

    def _read_declarations(self, declaring: Sequence[Element]) -> None:
        grid = self._grid
        rows = dict(zip(grid.row_elements, range(len(grid.row_elements)), strict=True))
        # In document order, so a cell's own declaration follows its row's.
        for element, cell in zip(declaring, grid.numbers(declaring), strict=True):
            if element in rows:
                cells = [each for each in grid.own_cells(rows[element]) if not grid.is_header(each)]
            else:
                cells = [] if cell is None else [cell]
            declaration, measure = declared_by(element), declared_measure(element)
            if declaration and element in rows:
                self.declared_rows.add(rows[element])
            for each in cells:
                if declaration:
                    self.declarations[each] = declaration
                    self.measures.pop(each, None)
                elif measure:
                    unit, scale = self.measures.get(each, (None, None))
                    self.measures[each] = Measure(
                        unit if measure.unit is None else measure.unit, measure.scale or scale
                    )

    def _read_exact(self, elements: list[Element], attribute: str) -> None:
        """Only an element that holds all of its cell's figures speaks for the cell."""
        grid = self._grid
        for element, cell in zip(elements, grid.cells_holding(elements), strict=True):
            if cell is not None and (value := (element.attr(attribute) or "").strip()):
                shown, whole = visible_text(element, grid.page.hidden), grid.texts[cell]
                rest = whole.replace(shown, "", 1) if shown in whole else whole.replace(element.text.strip(), "", 1)
                rest = rest.partition(RAISE)[0]
                if shown and not any(map(str.isdigit, rest.partition("(")[0])) and len(rest) < 16:
                    self.exact.setdefault(cell, value)

    def _read_xbrl(self, tags: list[Element], units: "XbrlUnits") -> None:
        """The sign stays as printed. A tag speaks for its cell only if it holds the cell's first figure."""
        grid = self._grid
        for tag, cell in zip(tags, grid.cells_holding(tags), strict=True):
            figure = tag.text.strip()
            if cell is None or cell in self.measures or not figure[:1].isdigit():
                continue
            before, found, _ = grid.texts[cell].partition(figure)
            power = (tag.attr("scale") or "0").strip()
            if (
                found
                and not any(map(str.isdigit, before.rpartition(LOWER)[2].rpartition(" ")[2]))
                and power.lstrip("-").isdecimal()
            ):
                unit = units.named(tag.attr("unitref") or "")
                if 0 <= int(power) <= _LARGEST_POWER:
                    self.measures[cell] = Measure(unit or None, 10 ** int(power))
                elif power == "-2" and not unit:
                    self.measures[cell] = Measure("%", 1)

    def add_to(self, raw: RawColumn, cells: Sequence[int]) -> None:
        """Give a column what its cells state. A declaration that they all share is the column's."""
        pairs = [(row, cell) for row, cell in enumerate(cells) if cell != EMPTY]
        raw.measures = {row: self.measures[cell] for row, cell in pairs if cell in self.measures}
        raw.exact = {row: self.exact[cell] for row, cell in pairs if cell in self.exact}
        if raw.declaration and raw.declaration.is_option:
            return
        raw.declarations = {row: self.declarations[cell] for row, cell in pairs if cell in self.declarations}
        shared = set(raw.declarations.values())
        if len(shared) == 1 and len(raw.declarations) == len(pairs):
            raw.declaration, raw.declarations = shared.pop(), {}


class XbrlUnits:
    """The units that a page's inline XBRL defines."""

    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def _measures(self) -> dict[str, str]:
        """Of a quotient such as dollars per share, the first."""
        units = self._page.root.iter_elements("xbrli:unit")
        return {
            unit.attr("id") or "": measure.text.strip()
            for unit in units
            for measure in islice(unit.iter_elements("xbrli:measure"), 1)
        }

    def named(self, reference: str) -> str:
        """A currency's code, `shares`, or nothing."""
        name = self._measures.get(reference, reference).rpartition(":")[2]
        return name.upper() if len(name) == 3 and is_currency(name.upper()) else name if name == "shares" else ""
