"""A table as the HTML report draws it: as the extractor reads it, from its text alone, with a pin on each finding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ...convention.model.table import NUMBERS, Column
from ...extractor.tables.reading import Reading
from ...page.dom import Element
from ...page.grid import EMPTY
from ...page.rich import NESTED_TABLE, printed
from ...support.wording import counted
from .markup import escaped

# A table of up to _WHOLE rows is drawn whole. A longer one shows its ends, and the rows with the first findings.
_WHOLE, _TOP, _BOTTOM, _PINNED_ROWS = 40, 12, 6, 12
_COLUMNS, _LETTERS = 60, 160


@dataclass(eq=False)
class Pin:
    """One rule's numbered marker on the elements of a table. `messages` has what it says about each."""

    number: int
    anchor: str
    severity: str
    messages: dict[Element, str] = field(default_factory=dict)

    def html(self, element: Element) -> str:
        title = escaped(self.messages[element])
        return f'<a class="pin {self.severity}" href="#{self.anchor}" title="{title}">{self.number}</a>'


class Drawing:
    def __init__(self, reading: Reading, pins: list[Pin]) -> None:
        self.reading, self.grid = reading, reading.grid
        self.width = min(self.grid.width, _COLUMNS)
        self.rows = {row: y for y, row in enumerate(self.grid.row_elements)}
        self.col_xs = {col: x for x, (_, col) in reversed([*enumerate(self.grid.cols[: self.width])]) if col}
        self.pins: dict[Element, dict[Pin, Element]] = {}
        self.pinned_rows: set[int] = set()
        for pin in pins:
            self._place(pin)
        self.row_roles = _row_roles(reading) if reading.is_data else {}
        self.typed = list(zip(reading.typed.sources, reading.typed.columns, strict=True)) if reading.is_data else []
        # A key-value sheet's columns run along its rows, so their types stand beside the keys.
        self.key_types = {source.header[-1]: column for source, column in self.typed if not source.xs and source.header}
        self.numeric = {x for source, column in self.typed if column.type in NUMBERS for x in source.xs}

    def _place(self, pin: Pin) -> None:
        rows: set[int] = set()
        for element in pin.messages:
            holder, y = self._holder(element)
            self.pins.setdefault(holder, {}).setdefault(pin, element)
            if y is not None and len(rows) < _PINNED_ROWS:
                rows.add(y)
        self.pinned_rows |= rows

    def _holder(self, element: Element) -> tuple[Element, int | None]:
        """The drawn cell, row or column that an element is or lies in, or else the table; and its row."""
        grid = self.grid
        node: Element | None = element
        while node is not None and node is not grid.element:
            if (cell := grid.number_of.get(node)) is not None:
                y = grid.row_of(cell)
                return (node if cell in grid.rows[y][: self.width] else grid.row_elements[y]), y
            if node in self.rows or node in self.col_xs:
                return node, self.rows.get(node)
            node = node.parent if type(node.parent) is Element else None
        return grid.element, None

    def pins_on(self, holder: Element) -> str:
        return "".join(pin.html(element) for pin, element in self.pins.get(holder, {}).items())

    def html(self, label: str) -> str:
        if not self.width:
            return ""
        cut = self.grid.width - self.width
        return (
            f'<div class="sheet" role="group" tabindex="0" aria-label="{label}"><table>{self._types()}'
            f"<tbody>{''.join(self._body())}</tbody></table></div>"
        ) + (f'<p class="aside">{counted(cut, "more column")} not drawn</p>' if cut else "")

    def _types(self) -> str:
        columns = {source.xs[0]: column for source, column in self.typed if source.xs}
        pins = {x: self.pins_on(col) for col, x in self.col_xs.items()}
        if not columns and not any(pins.values()):
            return ""
        labels = {x: _type_label(column) for x, column in columns.items()}
        cells = "".join(
            f"<td{' class=number' * (x in self.numeric)}>{labels.get(x, '')}{pins.get(x, '')}</td>"
            for x in range(self.width)
        )
        return f'<thead><tr class="types"><td class="line">line</td>{cells}</tr></thead>'

    def _body(self) -> Iterator[str]:
        height = len(self.grid.rows)

        def is_drawn(y: int) -> bool:
            return height <= _WHOLE or y < _TOP or y >= height - _BOTTOM or y in self.pinned_rows

        for drawn, run in groupby(range(height), is_drawn):
            ys = list(run)
            if drawn:
                yield from self._rows(ys)
            else:
                gap = f"{counted(len(ys), 'row')} not drawn"
                yield f'<tr><td class="line"></td><td class="gap" colspan="{self.width}">{gap}</td></tr>'

    def _rows(self, ys: list[int]) -> Iterator[str]:
        grid = self.grid
        for y, cells in zip(ys, _rectangles([grid.rows[y][: self.width] for y in ys]), strict=True):
            row = grid.row_elements[y]
            drawn = "".join(self._cell(y, *cell) for cell in cells)
            yield f'<tr><td class="line">{self.pins_on(row)}{grid.page.position(row)[0]}</td>{drawn}</tr>\n'

    def _cell(self, y: int, x: int, cell: int, rowspan: int, colspan: int) -> str:
        if cell == EMPTY:
            return '<td class="void"></td>'
        role = self.row_roles.get(y, "layout")
        if role in ("data", "summary") and x < self.reading.stubs[0]:
            role = "stub"
        text = printed(self.grid.texts[cell][: _LETTERS + 1]).replace(NESTED_TABLE, "[table]")
        text = escaped(text if len(text) <= _LETTERS else f"{text[:_LETTERS]}…")
        element = self.grid.cells[cell]
        worst = min((pin.severity for pin in self.pins.get(element, ())), default="")
        is_number = x in self.numeric and colspan == 1 and role != "note"
        classes = role + " number" * is_number + (f" has-{worst}" if worst else "")
        scope = {"header": "col", "stub": "row"}.get(role) if text else None
        tag, attributes = ("th", f' scope="{scope}"') if scope else ("td", "")
        attributes += f' rowspan="{rowspan}"' * (rowspan > 1) + f' colspan="{colspan}"' * (colspan > 1)
        label = f" {_type_label(self.key_types[cell])}" if cell in self.key_types else ""
        return f'<{tag} class="{classes}"{attributes}><bdi>{text}</bdi>{label}{self.pins_on(element)}</{tag}>'


def _row_roles(reading: Reading) -> dict[int, str]:
    roles, typed = reading.roles, reading.typed
    return (
        dict.fromkeys(range(len(reading.grid.rows)), "layout")
        | dict.fromkeys(typed.records, "data")
        | dict.fromkeys(typed.summary, "data" if reading.is_transposed else "summary")
        | dict.fromkeys([*roles.title, *roles.header, *roles.repeated], "header")
        | dict.fromkeys(roles.sections, "stub")
        | dict.fromkeys(roles.notes, "note")
    )


def _type_label(column: Column) -> str:
    scale = f"×{column.scale:,}" if column.scale else None
    words = escaped(" · ".join(filter(None, (column.type, column.unit, scale))))
    if column.declared:
        return f'<span class="type">{words}</span>'
    return f'<span class="type inferred" title="inferred">{words}?</span>'


def _rectangles(rows: list[Sequence[int]]) -> Iterator[list[tuple[int, int, int, int]]]:
    """For each row, the column, cell, rowspan and colspan of what starts in it. An overlapped cell comes in pieces."""
    free_from = [0] * len(rows[0])
    for y, row in enumerate(rows):
        found = []
        for x, cell in enumerate(row):
            if free_from[x] > y:
                continue
            right, bottom = x + 1, y + 1
            while cell != EMPTY and right < len(row) and row[right] == cell and free_from[right] <= y:
                right += 1
            while cell != EMPTY and bottom < len(rows) and set(rows[bottom][x:right]) == {cell}:
                bottom += 1
            free_from[x:right] = [bottom] * (right - x)
            found.append((x, cell, bottom - y, right - x))
        yield found
