"""The part that each row of a table plays."""

from itertools import compress, count, repeat
from operator import sub

from ...convention.notes.legend import declared_kind, leading_mark, worded_kind
from ...convention.notes.marks import SYMBOLS
from ...page.grid import Grid
from ...page.text import RAISE
from .cell_features import colspan, filled, is_amount, is_set_apart, is_unit_line, spans_table
from .headers import count_header_rows, is_unit_row


class Roles:
    """Grid rows by role, each list from top to bottom. Rows in no list are blank.

    `title` and `header` head the table; `repeated` are headers printed again further down; `sections` label the
    `body` rows under them; `summary` rows hold totals and the like; `notes` maps each note row to its declared kind.
    """

    def __init__(self) -> None:
        self.title: list[int] = []
        self.header: list[int] = []
        self.repeated: list[int] = []
        self.sections: list[int] = []
        self.body: list[int] = []
        self.summary: list[int] = []
        self.hidden: list[int] = []
        self.notes: dict[int, str | None] = {}
        self.unit_line: int | None = None  # a note above the header that gives the figures' unit
        self.header_evidence = ""


def find_roles(
    grid: Grid, *, has_caption: bool, is_declared: bool, header_rows: int | None, with_hidden: bool
) -> Roles:
    """Rows are as the markup says where it speaks. In a table that declares its datatypes, little else is inferred."""
    roles = Roles()
    counts = _filled_counts(grid)
    rows = list(compress(count(), counts))
    footer = set(grid.rows_in("tfoot"))
    if (footer and not footer.issuperset(rows)) or is_declared:
        _read_footer(grid, [y for y in rows if y in footer], roles)
        rows = [y for y in rows if y not in footer] if footer else rows
    if grid.hidden and not with_hidden:
        hidden = _hidden_rows(grid)
        roles.hidden = [y for y in rows if y in hidden]
        rows = [y for y in rows if y not in hidden]
    if len(rows) > 2 and not is_declared and grid.width > 1 and is_unit_line(grid, rows[0]):
        roles.unit_line, rows = rows[0], rows[1:]
        roles.notes[roles.unit_line] = None
    rows = _take_header(grid, rows, roles, header_rows, is_declared)
    _take_titles(grid, roles, has_caption, is_declared)
    apart = _repeated_headers(grid, rows, roles) if not is_declared else set()
    if grid.width > 1:
        apart |= _take_lone_cells(grid, rows, counts, roles, is_declared)
    roles.body = [y for y in rows if y not in apart] if apart else rows
    if is_declared and grid.spans and 0 in counts:
        roles.body = sorted([*roles.body, *_spanned_rows(grid, roles, counts, with_hidden)])
    return roles


def _spanned_rows(grid: Grid, roles: Roles, counts: list[int], with_hidden: bool) -> list[int]:
    """Rows with no text of their own, which still hold the values that span into them from a record."""
    body, hidden = set(roles.body), () if with_hidden else _hidden_rows(grid)
    blank = (y for y, own in enumerate(counts) if not own and y not in hidden)
    return [y for y in blank if any(grid.texts[cell] and grid.row_of(cell) in body for cell in grid.rows[y])]


def _filled_counts(grid: Grid) -> list[int]:
    """How many cells with text start in each row."""
    starts, stops = grid.row_starts, grid.row_starts[1:]
    if grid.texts.index("") == len(grid.cells):
        return list(map(sub, stops, starts))
    return list(map(bytes(map(bool, grid.texts)).count, repeat(1), starts, stops))


def _hidden_rows(grid: Grid) -> set[int]:
    hidden = grid.page.hidden
    return {
        y
        for group in grid.groups
        if group.tag == "tbody"
        for y in group.rows
        if grid.row_elements[y] in hidden or (group.element in hidden and not grid.is_aria)
        # A header row hidden by CSS is still the header.
        if y or not all(map(grid.is_header, grid.own_cells(y)))
    }


def _read_footer(grid: Grid, rows: list[int], roles: Roles) -> None:
    for y in rows:
        cells = filled(grid, y)
        row = grid.row_elements[y]
        own = next(filter(None, (declared_kind(grid.cells[cell]) for cell in cells)), None)
        around = declared_kind(row) or declared_kind(row.closest("tfoot") or row)
        is_alone = len(cells) == 1 and grid.rows[y][0] == cells[0]
        # A class such as "date" may style one cell of a summary row.
        is_labelled = len(cells) > 1 and any(is_amount(grid.texts[cell]) for cell in cells[1:])
        if (own or around) and not is_labelled:
            roles.notes[y] = own or around
        elif (
            spans_table(grid, y)
            or (is_alone and not grid.is_header(cells[0]) and not is_amount(grid.texts[cells[0]]))
            or (
                len(cells) == 2
                and not is_labelled
                and colspan(grid, cells[1]) > 1
                and _opens_note(grid.texts[cells[0]])
            )
        ):
            roles.notes[y] = None
        else:
            roles.summary.append(y)


def _take_header(grid: Grid, rows: list[int], roles: Roles, wanted: int | None, is_declared: bool) -> list[int]:
    head = grid.groups[0].rows if grid.groups and grid.groups[0].tag == "thead" else range(0)
    depth = sum(y in head for y in rows[: len(head)])
    if wanted is not None:
        depth, roles.header_evidence = wanted, "--header-rows"
    elif (depth and (depth < len(rows) or depth <= 3)) or (is_declared and head):
        roles.header_evidence = "they are in thead"
        if not is_declared and all(spans_table(grid, y) for y in rows[:depth]) and depth < len(rows):
            depth = max(depth, count_header_rows(grid, rows)[0])  # only the title is in thead
        if not is_declared and depth < len(rows) - 1 and is_unit_row(grid, rows[depth]):
            depth += 1
    else:
        depth, roles.header_evidence = count_header_rows(grid, rows)
    roles.header = [y for position, y in enumerate(rows[:depth]) if not (position and _holds_filters(grid, y))]
    return rows[depth:]


def _holds_filters(grid: Grid, y: int) -> bool:
    """Whether a header row is only menus and search boxes for its columns."""
    return all(grid.cells[cell].select_one("select,input") for cell in filled(grid, y))


def _take_titles(grid: Grid, roles: Roles, has_caption: bool, is_declared: bool) -> None:
    """A row across the top of the header names the table, or gives its unit, rather than naming columns."""
    while roles.header and not (is_declared and has_caption):
        y, is_last = roles.header[0], len(roles.header) == 1
        is_title = spans_table(grid, y) and (not is_last or grid.rows[y][-1] == filled(grid, y)[0] or grid.width > 3)
        if not is_title and (is_last or is_declared or not is_unit_line(grid, y)):
            break
        roles.title.append(roles.header.pop(0))


def _repeated_headers(grid: Grid, rows: list[int], roles: Roles) -> set[int]:
    texts, starts = grid.texts, grid.row_starts
    printed_rows = {tuple(texts[starts[y] : starts[y + 1]]) for y in roles.header if len(filled(grid, y)) > 1}
    firsts = {row[0] for row in printed_rows}

    def repeats(y: int) -> bool:
        return texts[starts[y]] in firsts and tuple(texts[starts[y] : starts[y + 1]]) in printed_rows

    if firsts:
        roles.repeated = [y for y in (*rows, *roles.summary) if texts[starts[y]] in firsts and repeats(y)]
        roles.summary = [y for y in roles.summary if not repeats(y)]
    return set(roles.repeated)


def _take_lone_cells(grid: Grid, rows: list[int], counts: list[int], roles: Roles, is_declared: bool) -> set[int]:
    """Rows with one cell of text: notes at the foot of the table, and section rows above."""
    end = len(rows)
    while (
        end > (0 if roles.header else 1)
        and counts[rows[end - 1]] <= 2
        and _is_note_row(grid, rows[end - 1], is_declared)
    ):
        end -= 1
    roles.notes = dict(sorted([*roles.notes.items(), *((y, None) for y in rows[end:])]))
    lone = [n for n in range(end - 1) if counts[rows[n]] == 1]
    labels = [
        n for n in lone if filled(grid, rows[n])[0] == _first_with_text(grid, rows[n]) and _is_label_row(grid, rows[n])
    ]
    # Label rows that open the body and come again are sections, even with nothing to set them off.
    is_pattern = not is_declared and len(labels) > 1 and labels[0] == 0 and grid.width > 2 and 2 * len(labels) <= end
    plain = set(labels)
    for n in lone:
        y = rows[n]
        spans = spans_table(grid, y) and (not is_declared or grid.rows[y].count(grid.rows[y][0]) == grid.width)
        if spans or (n in plain and not is_declared and (is_pattern or _is_set_off(grid, y, rows[n + 1]))):
            roles.sections.append(y)
    return {*roles.sections, *rows[end:]}


def _first_with_text(grid: Grid, y: int) -> int:
    return next(cell for cell in grid.rows[y] if grid.texts[cell])


def _is_label_row(grid: Grid, y: int) -> bool:
    """Whether the row's one text stands on the left, with nothing beside it."""
    cell = filled(grid, y)[0]
    beside = any(grid.texts[other] for other in grid.rows[y] if other != cell)
    return not beside and grid.rows[y][0] == cell and grid.spans.get(cell, (1, 1))[0] == 1


def _is_set_off(grid: Grid, y: int, next_row: int) -> bool:
    cell, below = filled(grid, y)[0], grid.rows[next_row][0]
    if grid.texts[cell].partition(RAISE)[0].rstrip().endswith((":", "：")) and not grid.texts[below].endswith(
        (":", "：")
    ):
        return True
    if grid.cells[cell].attr("scope") in ("rowgroup", "colgroup"):
        return True
    return is_set_apart(grid, cell, below)


def _opens_note(text: str) -> bool:
    mark = leading_mark(text + " x")
    return (mark is not None and mark[1]) or worded_kind(text + " ") is not None


def _is_note_row(grid: Grid, y: int, is_declared: bool) -> bool:
    cells = filled(grid, y)
    if len(cells) != 1:
        is_mark = len(cells) == 2 and not is_declared and grid.width > 2 and len(grid.texts[cells[0]]) < 9
        return is_mark and 2 * colspan(grid, cells[1]) >= grid.width and _opens_note(grid.texts[cells[0]])
    if spans_table(grid, y):
        return not is_declared or grid.rows[y].count(cells[0]) == grid.width
    text = grid.texts[cells[0]]
    is_sentence = " " in text or text[0] in SYMBOLS or not text.isascii()
    return not is_declared and _is_label_row(grid, y) and is_sentence and len(text) > 8 and _opens_note(text)


def record_groups(grid: Grid, roles: Roles, records: list[int]) -> list[tuple[int, ...]]:
    """For each record, the cells of the section rows above it. Those that follow each other nest."""
    sections = set(roles.sections)
    group_starts = {group.rows.start for group in grid.groups}
    wanted, body = set(records), set(roles.body)
    found: list[tuple[int, ...]] = []
    current: tuple[int, ...] = ()
    outer = current
    run: list[int] = []
    for y in range(len(grid.rows)):
        if y in group_starts and not run:
            current = outer = ()
        if y in sections:
            run.append(filled(grid, y)[0])
        elif y in wanted:
            if run:
                current, run = (*outer[: -len(run)], *run), []
                outer = current
            found.append(current)
        elif y in body and not run:
            current = current[:-1]  # a total closes its section
    return found
