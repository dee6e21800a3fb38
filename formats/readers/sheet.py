"""A sheet of texts, taken apart as `structure/` reads it, and refused where that reading would be a guess."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, groupby

from ...convention.datatypes.recognition import starts_with_number
from ...convention.model.table import Note
from ...convention.notes.legend import MISSING_SIGNS
from ...structure.grid import Merge, SheetGrid
from ...structure.headers import header_cells
from ...structure.roles import Roles, find_roles, opens_with_unit_line
from ...structure.texts import bare_unit, mostly, mostly_units
from ...structure.titles import count_titles
from ...support.errors import KootableError, LimitError
from ...support.limits import MAX_SLOTS
from ...support.wording import option
from .data import Data, ReadOptions, Series, cleaned, path_of

_SAMPLE = 50


def kept_part(span: range, kept: Sequence[int]) -> range:
    """The positions among the `kept` rows or columns of those that lie in `span`."""
    return range(bisect_left(kept, span.start), bisect_left(kept, span.stop))


class Sheet:
    """Rows of a file that has a `delimiter`, or of a workbook, whose texts are rich. `lines` has each row's line.

    `is_bold` is asked for a row and a column, by their positions in `rows`.
    """

    def __init__(
        self,
        source: str,
        rows: list[list[str]],
        lines: list[int],
        *,
        delimiter: str | None = None,
        merges: Iterable[Merge] = (),
        is_bold: Callable[[int, int], bool] = lambda y, x: False,
    ) -> None:
        self.source, self.lines, self.delimiter = source, lines, delimiter
        self._fields = [*map(len, rows)]
        width = max(self._fields, default=0)
        if len(rows) * width > MAX_SLOTS:
            raise LimitError(f"{source}: the table has more than {MAX_SLOTS:,} cells, the limit; split it")
        cells = [*chain.from_iterable(row if len(row) == width else row + [""] * (width - len(row)) for row in rows)]
        columns = (cleaned(cells[x::width], is_rich=not delimiter) for x in range(width))
        used = {x: texts for x, texts in enumerate(columns) if any(texts)}
        if not used:
            raise KootableError(f"{source}: there is no data in it; check that it was saved in full")
        self._xs = xs = list(used)
        kept = [(down, kept_part(across, xs)) for down, across in merges if kept_part(across, xs)]
        self.grid = SheetGrid([*used.values()], kept, lambda y, x: is_bold(y, xs[x]))

    def data(self, options: ReadOptions) -> Data:
        grid, roles = self.grid, self._roles(options)
        if self.delimiter and roles.header:
            self._check_fields(roles, options)
        if roles.plain_sections:
            options.warn(
                f"{self._place(roles.plain_sections[0])}: rows that have only a label are read as sections; "
                "if they are records, put a dash in one of their empty cells"
            )
        paths = self._header_paths(roles.header) if roles.header else self._given_paths(options)
        columns = [Series(path, grid.column_texts(x, roles.body), x=x) for x, path in enumerate(paths)]
        data = Data(self.source, [series for series in columns if series.path or any(series.texts)])
        data.structure, data.lines = (grid, roles), [self.lines[y] for y in roles.body]
        data.caption = self._line(roles.title[0]) if roles.title else ""
        data.notes = [Note("", self._line(y)) for y in sorted([*roles.title[1:], *roles.notes])]
        data.headings = [self._line(y) for y in (*roles.title, roles.unit_line) if y is not None]
        return data

    def place_in_rows(self, x: int) -> int:
        """Where in the given rows the grid's column `x` is."""
        return self._xs[x]

    def _place(self, y: int) -> str:
        return f"{self.source}:{self.lines[y]}"

    def _line(self, y: int) -> str:
        return " ".join(self.grid.texts[cell] for cell in self.grid.filled[y]).removeprefix("# ")

    def _roles(self, options: ReadOptions) -> Roles:
        grid, wanted = self.grid, options.header_rows
        rows = grid.rows_with_text
        if wanted is None:
            roles = find_roles(grid)
            self._check_header(roles, options)
            return roles
        if wanted > len(rows):
            raise KootableError(f"{self.source}: {option('header_rows', wanted)}: there are only {len(rows)} rows")
        # In a file, every line above the records counts.
        return find_roles(grid, header_rows=max(wanted - opens_with_unit_line(grid, rows), 0))

    def _check_header(self, roles: Roles, options: ReadOptions) -> None:
        grid, rows = self.grid, self.grid.rows_with_text
        if not roles.header:
            titles = count_titles(grid, rows)
            raise KootableError(
                f"{self._place(rows[titles])}: this row looks like data, not like column names; add a header row, or "
                f"pass {option('header_rows', titles + 1)} if it is one, or {option('header_rows', 0)} and name the "
                f"columns with {option('columns')}"
            )
        first, last = roles.header[0], roles.header[-1]
        if self._may_be_list(first):
            raise KootableError(
                f"{self._place(first)}: this may be a header under a title, or a value that holds {self.delimiter!r}; "
                f"pass {option('header_rows', 2)} for the first, or {option('delimiter', 'tab')} for the second"
            )
        if "" != grid.text_at(first, 0) != grid.text_at(last, 0) != "" and not grid.has_spans_in(roles.header):
            options.warn(
                f"{self._place(last)}: this row is read as a part of the header; "
                f"if it is data, pass {option('header_rows', rows.index(last))}"
            )

    def _may_be_list(self, header: int) -> bool:
        """Whether the file may be one column, such as `Name` over `Smith, Jo`, whose values hold the delimiter."""
        grid, rows = self.grid, self.grid.rows_with_text
        if grid.width != 2 or rows[:2] != [header - 1, header] or self._fields[rows[0]] != 1:
            return False
        columns = ({*grid.column_texts(x, rows[2:_SAMPLE])} - MISSING_SIGNS for x in range(2))
        return not any(mostly(starts_with_number, texts) for texts in columns)

    def _check_fields(self, roles: Roles, options: ReadOptions) -> None:
        """A row with a field too many or too few may have its values under the wrong headers."""
        fields, grid = self._fields, self.grid
        named = max(fields[y] for y in roles.header)
        for y in [y for y in roles.body if fields[y] > named]:
            if self._xs[grid.rows[y].index(grid.filled[y][-1])] >= named:
                raise KootableError(
                    f"{self._place(y)}: this row has {fields[y]} fields and the header {named}; put quotes around a "
                    f"value that holds {self.delimiter!r}, or name the delimiter with {option('delimiter')}"
                )
        if short := [y for y in roles.body if fields[y] < named and fields[y] <= self._xs[-1]]:
            others = f" (and {len(short) - 1} more)" if len(short) > 1 else ""
            options.warn(
                f"{self._place(short[0])}: this row{others} has {fields[short[0]]} fields and the header "
                f"{named}; its last cells are left empty, so check that no value is missing before them"
            )

    def _given_paths(self, options: ReadOptions) -> list[list[str]]:
        if len(options.names) != self.grid.width:
            raise KootableError(
                f"{self.source}: with {option('header_rows', 0)}, "
                f"name each of its {self.grid.width} columns with {option('columns')}"
            )
        return [*map(path_of, options.names)]

    def _header_paths(self, header: list[int]) -> list[list[str]]:
        """Each column's levels. A row of units is no level: it turns `Yield` into `Yield (kg)`."""
        grid = self.grid
        units = [grid.text_at(header[-1], x) for x in range(grid.width)]
        has_units = len(header) > 1 and mostly_units(units)
        paths = [
            [level for text, _ in groupby(grid.texts[cell] for cell in cells) for level in path_of(text)]
            for cells in header_cells(grid, header[:-1] if has_units else header)
        ]
        if not has_units:
            return paths
        for x in range(1, grid.width):
            if units[x] and not paths[x]:
                paths[x] = paths[x - 1]  # one name over the same quantity in two units
        return [*map(_with_unit, paths, units)]


def _with_unit(path: list[str], text: str) -> list[str]:
    unit = bare_unit(text) or text.strip("()[]")
    if unit in MISSING_SIGNS:
        return path
    if not path:
        return [unit]
    is_said = text == path[-1] or unit in path[-1].replace("(", " ").replace(")", " ").split()
    return path if is_said else [*path[:-1], f"{path[-1]} ({unit})"]
