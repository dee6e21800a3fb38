"""A sheet of texts: its titles, header, records and notes."""

from itertools import zip_longest

from ...convention.model.table import Note
from ...convention.notes.legend import leading_mark, worded_kind
from ...convention.notes.marks import SYMBOLS
from ...support.errors import KootableError, LimitError
from ...support.limits import MAX_SLOTS
from .data import Data, ReadOptions, Series, cleaned, path_of
from .heading import (
    Row,
    count_header_rows,
    count_title_rows,
    filled,
    header_paths,
    is_value,
    looks_like_a_record,
    value_columns,
)


class Sheet:
    """Rows of a file that has a `delimiter`, or of a workbook, whose texts are rich.

    `sections` are the lines that are one cell across the table, and `has_merges` says that a header that spans is
    repeated in each of its columns.
    """

    def __init__(self, source: str, rows: list[list[str]], lines: list[int], *, delimiter: str | None = None) -> None:
        self.source, self.delimiter = source, delimiter
        self.sections: set[int] = set()
        self.has_merges = False
        if len(rows) * max(map(len, rows), default=0) > MAX_SLOTS:
            raise LimitError(f"{source}: the table has more than {MAX_SLOTS:,} cells, the limit; split it")
        columns = (cleaned([*texts], is_rich=not delimiter) for texts in zip_longest(*rows, fillvalue=""))
        used = {x: texts for x, texts in enumerate(columns) if any(texts)}
        self._xs = list(used)
        kept = [(y, row) for y, row in enumerate(zip(*used.values(), strict=True)) if any(row)]
        if not kept:
            raise KootableError(f"{source}: there is no data in it; check that it was saved in full")
        self.rows: list[Row] = [row for _, row in kept]
        self.lines = [lines[y] for y, _ in kept]
        self._fields = [len(rows[y]) for y, _ in kept]
        self._after_blank = [n > 0 and y > kept[n - 1][0] + 1 for n, (y, _) in enumerate(kept)]

    def data(self, options: ReadOptions) -> Data:
        rows = self.rows
        start, stop = self._header_span(options)
        end = self._start_of_notes(stop)
        header = rows[start:stop]
        body = [y for y in range(stop, end) if rows[y] not in header or len(rows[y]) < 2]  # files joined end to end
        if self.delimiter and header:
            self._check_fields(range(start, stop), body, options)
        groups = self._groups(body) if self.sections else {}
        body = list(groups) or body
        paths = header_paths(header, is_filled=self.has_merges) if header else self._given_paths(options)
        texts = zip(*map(rows.__getitem__, body), strict=True) if body else [()] * len(paths)
        columns = [Series(path, [*cells]) for path, cells in zip(paths, texts, strict=True) if path or any(cells)]
        data = Data(self.source, columns)
        data.lines, data.groups = [self.lines[y] for y in body], list(groups.values())
        self._add_prose(data, rows[:start], rows[end:])
        return data

    def _header_span(self, options: ReadOptions) -> tuple[int, int]:
        rows, wanted = self.rows, options.header_rows
        titles = count_title_rows(rows, self._after_blank)
        if wanted is not None:
            if wanted > len(rows):
                raise KootableError(f"{self.source}: --header-rows {wanted}: there are only {len(rows)} rows")
            return max(min(titles, wanted - 1), 0), wanted
        if looks_like_a_record(rows[titles:]):
            raise KootableError(
                f"{self.source}:{self.lines[titles]}: this row looks like data, not like column names; add a header "
                f"row, or pass --header-rows {titles + 1} if it is one, or --header-rows 0 and a --column for each"
            )
        is_list = titles == 1 and self._fields[0] == 1 and len(rows[0]) == 2 and not self._after_blank[1]
        if is_list and not value_columns(rows[2:]):
            raise KootableError(
                f"{self.source}:{self.lines[1]}: this may be a header under a title, or a value that holds "
                f"{self.delimiter!r}; pass --header-rows 2 for the first, or --delimiter tab for the second"
            )
        stop = titles + count_header_rows(rows[titles:])
        if stop > titles + 1 and "" != rows[titles][0] != rows[stop - 1][0] != "" and not self.has_merges:
            options.warn(
                f"{self.source}:{self.lines[stop - 1]}: this row is read as a part of the header; "
                f"if it is data, pass --header-rows {stop - 1}"
            )
        return titles, stop

    def _given_paths(self, options: ReadOptions) -> list[list[str]]:
        width = len(self.rows[0])
        if len(options.names) != width:
            raise KootableError(f"{self.source}: with --header-rows 0, name each of its {width} columns with --column")
        return [*map(path_of, options.names)]

    def _start_of_notes(self, first_record: int) -> int:
        """Notes are the closing rows of one cell, from the first that is worded or set apart as a note."""
        rows = self.rows
        lone = len(rows)
        while lone > first_record and len(rows[0]) > 1 and filled(rows[lone - 1]) == [0]:
            lone -= 1
        for y in range(lone, len(rows)):
            text = rows[y][0]
            is_marked = (leading_mark(text) or ("", False))[1] or text[0] in SYMBOLS + "#"
            is_prose = self._after_blank[y] and (text.count(" ") > 2 or text.endswith((".", "。")))
            is_worded = worded_kind(text) and any(sign in ":：©" or sign.isdigit() for sign in text[:40])
            if is_worded or is_prose or (is_marked and " " in text) or self.lines[y] in self.sections:
                return y
        return len(rows)

    def _check_fields(self, header: range, body: list[int], options: ReadOptions) -> None:
        """A row with a field too many or too few may have its values under the wrong headers."""
        fields = self._fields
        named = max(fields[y] for y in header)
        for y in [y for y in body if fields[y] > named]:
            if self._xs[filled(self.rows[y])[-1]] >= named:
                raise KootableError(
                    f"{self.source}:{self.lines[y]}: this row has {fields[y]} fields and the header {named}; put "
                    f"quotes around a value that holds {self.delimiter!r}, or name the delimiter with --delimiter"
                )
        if short := [y for y in body if fields[y] < named and fields[y] <= self._xs[-1]]:
            others = f" (and {len(short) - 1} more)" if len(short) > 1 else ""
            options.warn(
                f"{self.source}:{self.lines[short[0]]}: this row{others} has {fields[short[0]]} fields and the header "
                f"{named}; its last cells are left empty, so check that no value is missing before them"
            )

    def _groups(self, body: list[int]) -> dict[int, tuple[str, ...]]:
        """The section above each record."""
        groups: dict[int, tuple[str, ...]] = {}
        current: tuple[str, ...] = ()
        run: list[str] = []
        for y in body:
            if self.lines[y] in self.sections:
                run.append(self.rows[y][0])
                continue
            if run:
                current, run = (*current[: -len(run)], *run), []
            groups[y] = current
        return groups

    def _add_prose(self, data: Data, above: list[Row], below: list[Row]) -> None:
        """The first title is the caption, and the other lines around the table are notes."""
        texts = [" ".join(filter(None, row)).removeprefix("# ") for row in (*above, *below)]
        titles = (n for n, row in enumerate(above) if len(filled(row)) == 1 and not _is_detail(texts[n]))
        if (title := next(titles, None)) is not None:
            data.caption = texts.pop(title)
        data.notes = [Note("", text) for text in texts]


def _is_detail(text: str) -> bool:
    """Whether a line above the table says `Source: ...` or `Exported: 2026-01-31`, and so is no title."""
    label, colon, rest = text.partition(": ")
    return (
        bool(colon)
        and len(label) < 20
        and bool(worded_kind(text) or (is_value(rest) and rest.count(" ") < 3 and len(rest) > 7))
    )
