"""Data table or layout table."""

from itertools import islice, pairwise

from ...convention.datatypes.declarations import datatype_names, declaring_comment
from ...convention.datatypes.recognition import is_amount, is_number
from ...page.grid import Grid
from ...page.rich import NESTED_TABLE
from ...structure.judgement import Judgement
from ...support.patterns import pattern
from .mixed_cells import is_sheet_of_pairs

_HEADED = "it has a row of column headers"
_SAMPLE = 30
_LONG_TEXT = 300
_BULLET = pattern(r"[•·●○◦▪■□◆◇※►▶»›*+\-–—\uf0b7]|[(\[]\w{1,3}[)\]]")
_TYPED = ",".join(f"[type={kind} i]" for kind in ("text", "password", "email", "search", "number", "tel", "date"))
_FIELDS = f"textarea,input:not([type]),input:is({_TYPED})"


def declared_kind(grid: Grid) -> tuple[bool, str] | None:
    """Whether the markup says that the table holds data, and how; None if it is silent."""
    table = grid.element
    role = (table.attr("role") or "").lower().split()[:1]
    if role in (["presentation"], ["none"]):
        return False, f'it has role="{role[0]}"'
    if grid.is_aria or role in (["table"], ["grid"], ["treegrid"]):
        return True, f'it has role="{role[0]}"'
    if any(child.tag == "caption" for child in grid.children):
        return (False, "it frames a picture") if _frames_picture(grid) else (True, "it has a caption")
    if any(datatype_names(element) for pair in set(grid.cols) for element in pair if element is not None):
        return True, "it declares a datatype"
    if declaring_comment(table):
        return True, "a comment declares it"
    if any(number is not None for number in grid.numbers(table.select("[headers]"))):
        return True, "its cells name their headers"
    return None


def _frames_picture(grid: Grid) -> bool:
    """Before `figure`, a table was how a picture got its caption. A second cell may give its credit."""
    if len(grid.row_elements) > 2 or len(grid.cells) != len(grid.row_elements) or grid.has("th,col"):
        return False
    return any(cell.select_one("img,svg,video,object") and not cell.text.strip() for cell in grid.cells)


def kind_by_shape(grid: Grid) -> tuple[bool, str] | None:
    """Most tables show their kind by the number and the tags of their cells, before their text is read."""
    if len(grid.cells) < 2:
        return False, "it has one cell or none"
    wide = list(islice((range(*ends) for ends in pairwise(grid.row_starts) if ends[1] - ends[0] > 1), 2))
    if len(wide) > 1:
        header = grid.row_elements[0]
        is_headed = wide[0].start == 0 and all(map(grid.is_header, wide[0])) and header.select_one("table") is None
        if is_headed and header.text.strip():
            return True, _HEADED
        return (False, "it is a bar of links") if _is_link_bar(grid) else None
    may_be_headed = any(map(grid.is_header, wide[0][1:2] if wide else (0,)))
    may_be_mixed = len(grid.cells) > 2 and len(first := grid.cells[0].text) < 200 and (":" in first or "：" in first)
    return None if may_be_headed or may_be_mixed else (False, "fewer than two rows have several cells")


def _is_link_bar(grid: Grid) -> bool:
    """Previous, Up and Next, perhaps with their pages' titles below."""
    if len(grid.row_elements) > 3 or len(grid.cells) > 24 or grid.element.select_one("th,table"):
        return False
    texts = [text for cell in grid.cells if (text := cell.text.strip())]
    links = {link.text.strip() for link in grid.element.select("a[href]")}
    return 2 * sum(text in links for text in texts) > len(texts) and not any(map(is_amount, texts))


def inferred_kind(grid: Grid) -> tuple[bool, str]:
    """Whether the content is that of a data table, and why."""
    rows = list(islice(filter(None, (grid.filled[y] for y in range(len(grid.rows)))), _SAMPLE))
    full = [cells for cells in rows if len(cells) > 1]
    if any(_heads_rows(grid, cells, rows) for cells in rows[:3]):
        return True, _HEADED
    if len(grid.cells) > 2 and is_sheet_of_pairs(grid, range(len(grid.rows))):
        return True, "each cell has a title and a value"
    if len(full) < 2:
        return False, "fewer than two rows have several cells with text"
    return IS_DATA(_Sample(grid, full, len(rows)))


def _heads_rows(grid: Grid, cells: list[int], rows: list[list[int]]) -> bool:
    if not all(map(grid.is_header, cells)) or any(NESTED_TABLE in grid.texts[cell] for cell in cells):
        return False
    if len(cells) > 1:
        return len(rows) > 1 or bool(grid.rows_in("thead")) or len(grid.rows) > 1
    # A list under one header, as opposed to a titled box.
    items = [row[0] for row in rows[1:]]
    is_list = grid.width == 1 and len(items) > 1 and not any(map(grid.is_header, items)) and not grid.nested
    return is_list and all(len(grid.texts[item]) < _LONG_TEXT for item in items) and _link_share(grid, items) < 0.8


class _Sample:
    """Of a table's first `height` rows with text, the `rows` that have several cells."""

    def __init__(self, grid: Grid, rows: list[list[int]], height: int) -> None:
        self.grid, self.rows, self.height = grid, rows, height
        self.cells = [cell for row in rows for cell in row[:_SAMPLE]]

    def holds_tables(self) -> bool:
        nested = sum(NESTED_TABLE in self.grid.texts[cell] for cell in self.cells) if self.grid.nested else 0
        return 4 * nested >= len(self.cells) and not any(map(self.grid.is_header, self.cells))

    def has_bullets(self) -> bool:
        return all(len(row) == 2 and _BULLET.fullmatch(self.grid.texts[row[0]]) for row in self.rows)

    def holds_page_parts(self) -> bool:
        long = (self.grid.cells[cell] for cell in self.cells if len(self.grid.texts[cell]) > _LONG_TEXT)
        return len(self.rows) < 8 and any(cell.select_one("h1,h2,h3,form") for cell in long)

    def holds_form(self) -> bool:
        if not self.grid.has("input,textarea"):
            return False
        return 2 * sum(map(self._asks_for_text, self.rows)) >= len(self.rows)

    def _asks_for_text(self, row: list[int]) -> bool:
        """Whether it ends in a field, or has an empty one between its label and a hint."""
        cells = self.grid.cells
        between = range(row[0] + 1, row[-1]) if len(row) == 2 else ()
        return any(cells[cell].select_one(_FIELDS) is not None for cell in (row[-1], *between))

    def holds_links(self) -> bool:
        grid = self.grid
        if not grid.has("a[href]"):
            return False
        values = [cell for cell in self.cells if not grid.is_header(cell)]
        if (share := _link_share(grid, values)) <= 0.5:
            return False
        links = sum(len(grid.cells[cell].select("a[href]")) for cell in values)
        are_all_linked = all(grid.cells[cell].select_one("a[href]") for cell in self.cells)
        return links > 2.5 * len(values) or (share > 0.7 and are_all_linked)

    def has_few_full_rows(self) -> bool:
        if 3 * len(self.rows) >= self.height or self.grid.element.select_one(":scope>*>tr>th") is not None:
            return False
        # Accounts may have more headings than lines of figures.
        return not all(any(is_number(self.grid.texts[cell]) for cell in row[1:]) for row in self.rows[-2:])


IS_DATA = Judgement(
    {
        "it arranges other tables": (-1, _Sample.holds_tables),
        "it sets out a list": (-1, _Sample.has_bullets),
        "its cells hold parts of a page": (-1, _Sample.holds_page_parts),
        "it arranges a form": (-1, _Sample.holds_form),
        "it arranges links": (-1, _Sample.holds_links),
        "most rows are a single cell": (-1, _Sample.has_few_full_rows),
    },
    bias=1,
    otherwise="its rows have like cells side by side",
)


def _link_share(grid: Grid, cells: list[int]) -> float:
    """How much of the cells' text is the text of links."""
    linked = sum(len(link.text.strip()) or 20 for cell in cells for link in grid.cells[cell].select("a[href]"))
    return linked / max(sum(len(grid.texts[cell]) for cell in cells), 1)
