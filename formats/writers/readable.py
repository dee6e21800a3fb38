"""Tables for people to read. No value is ever cut short: words wrap, and columns that do not fit go below.

rich measures the text, but its Table takes many seconds on a large page and crops numbers on a narrow screen.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest

from rich.cells import cell_len, chop_cells

from ...convention.datatypes.registry import DATATYPES
from ...convention.measures.names import measure_text
from ...convention.model.table import NUMBERS, PATH_SEPARATOR, Annotation, Cells, Column, Table, Value
from ...convention.writing.printing import printed_values, value_text, with_parts
from ...support.wording import counted
from ..fields import Field
from ..remarks import Remarks
from ..terminal import inert
from .base import TextWriter

_GAP, _NARROWEST = "  ", 14
_BOLD, _DIM = "1", "2"


class _Strip:
    """A column as text: its name, its type, its records and then its summary rows."""

    def __init__(self, column: Column) -> None:
        kind = " ".join(filter(None, (column.type, measure_text(column.unit, column.scale))))
        texts = [
            column.name + _marks(column.marks),
            kind,
            *_shown(column, column.body),
            *_shown(column, column.summary),
        ]
        joined = "".join(texts)
        self.texts = texts if joined.isprintable() else [inert(" ".join(text.split())) for text in texts]
        self.widths = [*map(len if joined.isascii() else cell_len, self.texts)]
        self.is_number, self.is_stub = column.type in NUMBERS, column.stub
        self.widest = max(self.widths)
        unbroken = 0 if column.type in ("string", "table") else max(self.widths[2:], default=0)
        self.narrowest = min(self.widest, max(unbroken, _NARROWEST))

    def padded(self, width: int) -> list[str]:
        """Each cell as lines of this width."""
        pad = str.rjust if self.is_number else str.ljust
        return [
            pad(text, width + len(text) - size)
            if size <= width
            else "\n".join(pad(line, width + len(line) - cell_len(line)) for line in _wrapped(text, width))
            for text, size in zip(self.texts, self.widths, strict=True)
        ]


def _marks(marks: tuple[str, ...]) -> str:
    return f" [{','.join(marks)}]" if marks else ""


def _shown(column: Column, cells: Cells) -> list[str]:
    if cells is column.body and DATATYPES[column.type].storage == column.type:
        texts = Field("", DATATYPES[column.type].storage, cells.values).texts
    else:
        texts = printed_values(column, cells)
    for row, annotation in cells.annotations.items():
        texts[row] = _annotated(cells.values[row], texts[row], annotation)
    return texts


def _annotated(value: Value, text: str, annotation: Annotation) -> str:
    measure = measure_text(annotation.unit, annotation.scale if annotation.scale != 1 else None)
    suffix = f" {measure}" if measure else ""
    if value is None and annotation.low is not None and annotation.high is not None:
        # Its text may be in another unit than the column now has.
        text = f"{value_text(annotation.low)} – {value_text(annotation.high)}{suffix}"
    elif annotation.misfit or not text:
        return annotation.text + " (!)" * annotation.misfit
    else:
        text = with_parts(value, text, annotation, ("", suffix))
    return f"{annotation.qualifier or ''}{text}{_marks(annotation.marks)}"


def _wrapped(text: str, width: int) -> list[str]:
    lines: list[str] = []
    room = -1
    for word in text.split(" "):
        for part in chop_cells(word, width) if cell_len(word) > width else [word]:
            size = cell_len(part)
            if size < room:
                lines[-1] += " " + part
                room -= size + 1
            else:
                lines.append(part)
                room = width - size
    return lines


def _blocks(strips: list[_Strip], width: int) -> Iterator[list[_Strip]]:
    """Runs of columns that fit side by side. Each repeats the first stub, so that its rows can be told apart."""
    stub = [strip for strip in strips[:1] if strip.is_stub]
    block: list[_Strip] = []
    for strip in strips:
        if len(block) > len(stub) and sum(each.narrowest + len(_GAP) for each in block) + strip.narrowest > width:
            yield block
            block = [*stub]
        block.append(strip)
    yield block


def _shared_widths(block: list[_Strip], width: int) -> list[int]:
    """The room beyond each column's least, shared evenly among those that can use it."""
    widths = {strip: strip.narrowest for strip in block}
    spare = max(0, width - sum(widths.values()) - len(_GAP) * (len(block) - 1))
    for done, strip in enumerate(sorted(block, key=lambda strip: strip.widest - strip.narrowest)):
        share = min(strip.widest - strip.narrowest, spare // (len(block) - done))
        widths[strip] += share
        spare -= share
    return [*widths.values()]


def _row(cells: tuple[str, ...], widths: list[int]) -> str:
    line = _GAP.join(cells)
    if "\n" not in line:
        return line.rstrip()
    lines = zip_longest(*(cell.split("\n") for cell in cells))
    return "\n".join(_GAP.join(p or " " * w for p, w in zip(parts, widths, strict=True)).rstrip() for parts in lines)


class ReadableWriter(TextWriter):
    def render(self, table: Table, remarks: Remarks) -> str:
        where = f"{table.source}:{table.line}, table {table.index}, {counted(table.height, 'record')}"
        lines = [self._styled(inert(title), _BOLD)] if (title := table.caption or table.title) else []
        lines.append(self._styled(inert(where), _DIM))
        strips = [*map(_Strip, table.columns)]
        width = self.settings.width or sum(strip.widest + len(_GAP) for strip in strips)
        for block in _blocks(strips, width) if strips else ():
            lines += ["", *self._block(table, block, _shared_widths(block, width))]
        notes = [f"{_marks((note.mark,))} {note.text}".lstrip() if note.mark else note.text for note in table.notes]
        lines += ["", *(self._styled(inert(note), _DIM) for note in notes)] if notes else []
        return "\n".join(lines) + "\n"

    def _block(self, table: Table, block: list[_Strip], widths: list[int]) -> list[str]:
        names, types, *rows = (_row(cells, widths) for cells in zip(*map(_Strip.padded, block, widths), strict=True))
        for start, groups in ((0, table.groups), (table.height, table.summary_groups)):
            for y, (before, group) in enumerate(pairwise([(), *groups]), start):
                if group != before:
                    rows[y] = f"{self._styled(inert(PATH_SEPARATOR.join(group)), _BOLD)}\n{rows[y]}"
        rule = self._styled(_GAP.join(("─" if self.settings.has_unicode else "-") * width for width in widths), _DIM)
        if len(rows) > table.height:
            rows.insert(table.height, rule)
        return [self._styled(names, _BOLD), self._styled(types, _DIM), rule, *rows]

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.settings.has_colour else text

    def joined(self, pieces: Iterable[str]) -> Iterator[str]:
        for position, piece in enumerate(pieces):
            yield f"\n{piece}" if position else piece

    def for_terminal(self, text: str) -> str:
        return text  # the page's part of it is inert already, and the escapes are ours
