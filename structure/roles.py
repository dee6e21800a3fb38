"""The part that each row of a table plays."""

from bisect import bisect
from dataclasses import dataclass, field

from ..convention.datatypes.recognition import is_amount, is_year
from ..support.wording import option
from .grid import CellGrid
from .header_features import is_unit_row
from .headers import count_header_rows, is_unmarked_level
from .notes import is_footer_note, start_of_notes
from .sections import find_sections
from .texts import is_words
from .titles import dates_table, find_unit_rows, is_detail, is_unit_line, is_unspanned_title
from .totals import is_plain_total


@dataclass
class Roles:
    """Grid rows by role, each list from top to bottom. Rows in no list are blank.

    `title` and `header` head the table; `repeated` are headers printed again further down; `sections` label the
    `body` rows under them; `summary` rows are the footer's values; `notes` maps each note row to its declared kind.
    Totals among the records are in `body`: only their values can prove them (`totals.py`).
    """

    title: list[int] = field(default_factory=list)
    header: list[int] = field(default_factory=list)
    repeated: list[int] = field(default_factory=list)
    sections: list[int] = field(default_factory=list)
    body: list[int] = field(default_factory=list)
    summary: list[int] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)
    notes: dict[int, str | None] = field(default_factory=dict)
    # The note above the header that gives the figures' unit.
    unit_line: int | None = None
    # Rows in the body that say what the figures below them are in. One with a label is a section too.
    unit_rows: list[int] = field(default_factory=list)
    # The `summary` rows that stand among the records, and how many of their sections each is in (None for all).
    subtotals: dict[int, int | None] = field(default_factory=dict)
    # The header, and its repeats, where the corner of each names the section under it.
    named_headers: list[int] = field(default_factory=list)
    # The sections that nothing sets off, which may be records with no values.
    plain_sections: list[int] = field(default_factory=list)
    # How many rows the titles, the header and the notes among them take, and why.
    header_rows: int = 0
    header_evidence: str = ""


def find_roles(
    grid: CellGrid,
    *,
    header_rows: int | None = None,
    has_caption: bool = False,
    is_declared: bool = False,
    is_headed: bool = False,
) -> Roles:
    """Rows are as their source says where it speaks. In a table that declares its datatypes, little else is inferred.

    `header_rows` overrides the inference; like `Roles.header_rows`, it does not count an opening unit line.
    """
    roles = Roles()
    rows = grid.rows_with_text
    if grid.foot and (is_declared or any(y not in grid.foot for y in rows)):
        _read_footer(grid, [y for y in rows if y in grid.foot], roles)
        rows = [y for y in rows if y not in grid.foot]
    if grid.hidden_rows:
        roles.hidden = [y for y in rows if y in grid.hidden_rows]
        rows = [y for y in rows if y not in grid.hidden_rows]
    if is_declared and (marked := grid.declared_summaries()):
        roles.subtotals = {y: marked[y] for y in rows if y in marked}
        roles.summary = sorted([*roles.summary, *roles.subtotals])
        rows = [y for y in rows if y not in marked]
    if grid.spans and not is_declared:
        rows = [y for y in rows if not grid.only_opens_spans(y)]
    stated = grid.declared_roles() if is_declared else {}
    if stated:
        rows = _take_declared(grid, rows, stated, roles)
    if not is_declared and opens_with_unit_line(grid, rows):
        roles.unit_line = rows.pop(0)
        roles.notes[roles.unit_line] = None
    # A head that holds only the title does not say where the header ends.
    is_stated = is_declared and not (stated and all(y in stated for y in grid.head))
    depth, roles.header_evidence = _header_depth(grid, rows, header_rows, is_stated, is_headed)
    roles.header = rows[:1][:depth] + [y for y in rows[1:depth] if not all(map(grid.is_control, grid.filled[y]))]
    roles.header_rows, rows = len(roles.header), rows[depth:]
    if not (is_declared and has_caption):
        _take_titles(grid, roles, is_declared)
    if not is_declared:
        _take_repeated_headers(grid, rows, roles)
    apart = {*roles.repeated}
    if grid.width > 1:
        apart |= _take_notes_and_sections(grid, rows, roles, is_declared)
    if grid.width > 1 and not is_declared:
        apart |= _take_unit_rows(
            grid, [y for y in rows if y not in roles.notes and y not in roles.repeated] if apart else rows, roles
        )
    if stated:
        labelled = (y for y in roles.unit_rows if _has_label(grid, y))
        sections = (y for y, role in stated.items() if role == "section" and grid.filled[y] and y not in roles.hidden)
        roles.sections = sorted({*roles.sections, *labelled, *sections})
        roles.header_rows += sum(y in stated for y in roles.title)
    roles.body = [y for y in rows if y not in apart] if apart else rows
    if is_declared and grid.spans and 0 in grid.filled_counts:
        roles.body = sorted([*roles.body, *_spanned_rows(grid, roles)])
    return roles


def _take_declared(grid: CellGrid, rows: list[int], stated: dict[int, str], roles: Roles) -> list[int]:
    """Returns the rows whose role the source does not state."""
    roles.title, roles.repeated, roles.unit_rows, notes = (
        [y for y in rows if stated.get(y) == role] for role in ("title", "repeated", "units", "note")
    )
    roles.notes |= {y: grid.note_kind(y) for y in notes}
    if notes[:1] == rows[:1] and opens_with_unit_line(grid, rows):
        roles.unit_line = rows[0]
    return [y for y in rows if y not in stated]


def _has_label(grid: CellGrid, y: int) -> bool:
    return len(grid.filled[y]) > 1 and grid.filled[y][0] == grid.rows[y][0]


def opens_with_unit_line(grid: CellGrid, rows: list[int]) -> bool:
    return len(rows) > 2 and is_unit_line(grid, rows[0])


def _read_footer(grid: CellGrid, rows: list[int], roles: Roles) -> None:
    for y in rows:
        if is_footer_note(grid, y):
            roles.notes[y] = grid.note_kind(y)
        else:
            roles.summary.append(y)


def _header_depth(
    grid: CellGrid, rows: list[int], wanted: int | None, is_declared: bool, is_headed: bool
) -> tuple[int, str]:
    if wanted is not None:
        return wanted, option("header_rows", wanted)
    depth = sum(y in grid.head for y in rows[: len(grid.head)])
    if not (is_declared and grid.head):
        if depth == 0 or depth == len(rows) > 3:  # some pages put all their rows in the head
            return count_header_rows(grid, rows, is_headed=is_headed)
        if depth < len(rows) and all(map(grid.spans_table, rows[:depth])):
            depth = max(depth, count_header_rows(grid, rows)[0])  # only the title is in the head
        if depth < len(rows) - 1 and is_unmarked_level(grid, rows, depth):
            depth += 1
        if depth < len(rows) - 1 and is_unit_row(grid, rows[depth]):
            depth += 1
    return depth, "they are in thead"


def _take_titles(grid: CellGrid, roles: Roles, is_declared: bool) -> None:
    """A line across the top of the header names the table, or says something of it, rather than naming columns."""
    while roles.header:
        y = roles.header[0]
        if len(roles.header) == 1:
            is_line = grid.spans_table(y) and (grid.is_one_cell(y) or grid.width > 3)
        else:
            is_line = grid.spans_table(y) or (not is_declared and is_unspanned_title(grid, y))
        if not is_line:
            break
        del roles.header[0]
        if is_detail(grid, y):
            roles.notes[y] = None
        else:
            roles.title.append(y)


def _take_repeated_headers(grid: CellGrid, rows: list[int], roles: Roles) -> None:
    texts, starts = grid.texts, grid.row_starts
    headers = [texts[starts[y] : starts[y + 1]] for y in roles.header if len(grid.filled[y]) > 1]
    if firsts := {header[0] for header in headers}:
        alike = [y for y in (*rows, *roles.summary) if texts[starts[y]] in firsts]
        roles.repeated = [y for y in alike if texts[starts[y] : starts[y + 1]] in headers]
    if headers and grid.filled[roles.header[-1]][0] == starts[roles.header[-1]]:
        _take_named_headers(grid, rows, roles)
    if roles.repeated:
        roles.summary = sorted({*roles.summary} - {*roles.repeated})


def _take_named_headers(grid: CellGrid, rows: list[int], roles: Roles) -> None:
    """The header printed again for each section, with the section's name in its corner."""
    texts, starts, header = grid.texts, grid.row_starts, roles.header[-1]
    corner, *names = texts[starts[header] : starts[header + 1]]
    if not names or not all(name and (is_words(name) or is_year(name)) for name in names[:3]):
        return
    last = names[-1]
    alike = [y for y in rows[:-1] if texts[starts[y + 1] - 1] == last and texts[starts[y] + 1 : starts[y + 1]] == names]
    named = [y for y in alike if texts[starts[y]] not in ("", corner) and not is_amount(texts[starts[y]])]
    # A record may have the header's words too, if they are few.
    if len(names) < 2 or len(set(names)) < len(names) or 2 * len(alike) > len(rows):
        named = [y for y in named if grid.is_set_apart(grid.filled[y][-1], grid.filled[rows[bisect(rows, y)]][-1])]
    if named:
        roles.repeated = sorted({*roles.repeated, *named})
        roles.named_headers = named if named[0] == rows[0] or grid.filled_counts[rows[0]] == 1 else [header, *named]


def _take_notes_and_sections(grid: CellGrid, rows: list[int], roles: Roles, is_declared: bool) -> set[int]:
    # With no header, the first row is a record whatever it looks like.
    end = max(start_of_notes(grid, rows, is_declared), 0 if roles.header else 1)
    roles.notes = dict(sorted((roles.notes | dict.fromkeys(rows[end:])).items()))
    counts = grid.filled_counts
    if lone := [position for position in range(end - 1) if counts[rows[position]] == 1]:
        sections = find_sections(grid, rows[:end], lone, is_declared)
        if [*sections] == rows[:1] and not is_declared and dates_table(grid.text_at(rows[0], 0)):
            roles.notes = {rows[0]: None} | roles.notes  # it dates the whole table, and sets no rows apart
            return {rows[0], *rows[end:]}
        roles.sections = [*sections]
        roles.plain_sections = [y for y, is_set_off in sections.items() if not is_set_off]
    apart = {*roles.sections, *rows[end:]}
    if is_declared and apart and (records := grid.declared_records()):
        roles.sections = [y for y in roles.sections if y not in records]
        roles.notes = {y: kind for y, kind in roles.notes.items() if y not in records}
        return apart.difference(records)
    return apart


def _take_unit_rows(grid: CellGrid, rows: list[int], roles: Roles) -> set[int]:
    roles.unit_rows = find_unit_rows(grid, rows[:-1])
    labelled = {y for y in roles.unit_rows if _has_label(grid, y)}
    roles.sections = sorted({*roles.sections} - {*roles.unit_rows} | labelled)
    return {*roles.unit_rows}


def _spanned_rows(grid: CellGrid, roles: Roles) -> list[int]:
    """Rows with no text of their own, which still hold the values that span into them from a record."""
    own = {cell for y in roles.body for cell in grid.filled[y]}
    blank = (y for y, filled in enumerate(grid.filled_counts) if not filled and y not in grid.hidden_rows)
    return [y for y in blank if not own.isdisjoint(grid.rows[y])]


def row_groups(grid: CellGrid, roles: Roles, records: list[int], summary: list[int]) -> list[tuple[int, ...]]:
    """For each record, and then each summary row, the cells of the section rows above it.

    Sections that follow each other nest. A total closes its section, and a total of the whole table is in none.
    """
    sections, wanted, body = {*roles.sections, *roles.named_headers}, set(records), set(roles.body)
    found: dict[int, tuple[int, ...]] = {}
    current: tuple[int, ...] = ()
    outer = current
    run: list[int] = []
    for y in range(len(grid.rows)):
        if y in grid.group_starts and not run:
            current = outer = ()
        if y in sections:
            run.append(grid.filled[y][0])
        elif y in wanted:
            if run:
                current, run = (*outer[: -len(run)], *run), []
                outer = current
            found[y] = current
        elif y in roles.subtotals:
            found[y] = current[: roles.subtotals[y]]
        elif y in body and not run:
            found[y], current = current, current[:-1]
    totals = [y for y in summary if y in body]
    if (
        len(totals) == 1
        and len({found[y] for y in records}) > 1
        and totals[0] > records[-1]
        and is_plain_total(grid, totals[0])
    ):
        found[totals[0]] = ()
    return [found.get(y, ()) for y in (*records, *summary)]
