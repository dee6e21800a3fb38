"""What can be seen in a row that may be a header. `headers.py` weighs it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse, islice, pairwise

from ..convention.datatypes.raw import shape_of
from ..convention.datatypes.recognition import is_amount, is_date_like, is_number, is_year, starts_with_number
from ..convention.measures.statements import header_measure, stated_measure
from ..convention.notes.legend import MISSING_SIGNS
from ..page.rich import printed
from ..spec.vocabulary import word_set, words
from ..support.patterns import pattern
from .grid import COLONS, EMPTY, CellGrid
from .texts import bare_unit, is_nil_amount, is_words, mostly, mostly_units

_MOST_COLUMNS = 60
_DAY_AND_WORD = pattern(r"\d\d?(?:[ -]?|\. )([^\W\d]{3,9}|[^\W\d](?=\d)|/(?=\d))\.?(?:[ -]?\d\d?[^\W\d]?)?")
_DOTTED_DATE = pattern(r"\d\d?\.\d\d?\.\d{4}")
_DIGITS = pattern("9+")


class Candidate:
    """Row `y`, between the `header` rows found so far and a sample of the rows `below`.

    `corner` is the text that it has in the first column, `cells` are its other cells with text, and `data` are the
    rows below that look like records.
    """

    def __init__(self, grid: CellGrid, header: list[int], y: int, below: list[int]) -> None:
        self.grid, self.header, self.y, self.below = grid, header, y, below
        self.row, self.cells = grid.rows[y], _beside_corner(grid, y)
        self.above = grid.rows[header[-1]] if header else [EMPTY] * grid.width
        self.corner = grid.texts[self.row[0]] if self.row[0] != self.above[0] else ""
        counts = grid.filled_counts
        self.data = [z for z in below if counts[z] > 1] or below

    def _texts(self, cells: Sequence[int]) -> list[str]:
        return [self.grid.texts[cell] for cell in cells[:_MOST_COLUMNS]]

    def _column(self, x: int) -> list[str]:
        return [text for z in self.data if (text := self.grid.text_at(z, x)) not in MISSING_SIGNS]

    @cached_property
    def _over_numbers(self) -> tuple[int, int]:
        """How many of `cells` are words above a column of numbers, and how many are numbers above one."""
        texts, last_rows = self.grid.texts, [self.grid.rows[z] for z in self.data[-8:]]
        labels = numbers = 0
        for cell in self.cells:
            x, own = self.row.index(cell), texts[cell]
            slots = slice(x, x + min(self.grid.colspan(cell), 4))
            under = [texts[other] for row in last_rows for other in row[slots]]
            # Accounts set a currency sign or a closing bracket in a cell of its own.
            under = [text for text in under if text not in MISSING_SIGNS and (len(text) > 1 or text.isdigit())]
            amounts = [*filter(is_amount, under)]
            if not under or 3 * len(amounts) < 2 * len(under):
                continue
            is_date = (is_year(own) and not all(map(is_year, amounts))) or (
                _is_day(own) and all(map(is_number, amounts))
            )
            if is_amount(own) and not is_date:
                numbers += 1
            elif own not in MISSING_SIGNS:
                labels += 1
        return labels, numbers

    # How the row is set.

    def is_marked(self, y: int) -> bool:
        """Whether the source marks the cells of row `y` as headers, and not those of all the records too."""
        return _is_marked(self.grid, y) and not (self.data and all(_is_marked(self.grid, z) for z in self.data))

    def is_in_sheet(self) -> bool:
        return self.grid.is_sheet

    def is_bold(self) -> bool:
        return _is_bold(self.grid, self.y) and not all(_is_bold(self.grid, z) for z in self.data[-4:])

    def is_styled_apart(self) -> bool:
        own = self.grid.style(self.y)
        styles = [self.grid.style(z) for z in self.data[:6]] if own else []
        # Rows that are all styled differently, or striped, say nothing.
        return len(self.grid.filled[self.y]) > 1 and own not in styles and len(set(styles)) < len(styles)

    def has_empty_corner(self) -> bool:
        return not self.corner and any(self.grid.text_at(z, 0) for z in self.data)

    def groups_next_row(self) -> bool:
        following = self.grid.rows[self.below[0]]
        has_no_label = self.row[0] == following[0] or not self.grid.texts[following[0]]
        return has_no_label and _divides_groups(self.grid, self.row, following)

    def has_row_header(self) -> bool:
        return bool(self.corner) and self.grid.is_header(self.row[0])

    def has_bold_label(self) -> bool:
        return all(self.grid.is_bold(self.grid.rows[z][0]) for z in (self.y, *self.data[:3]))

    def has_key(self) -> bool:
        """Whether it, like the rows below, has a label that ends in a colon, or a bold label and one value."""
        grid = self.grid
        if self.corner.endswith(COLONS) and grid.text_at(self.data[0], 0).endswith(COLONS):
            return True
        if grid.width != 2 or not all(grid.is_set_apart(*grid.rows[z]) for z in (self.y, *self.data[:3])):
            return False
        return not grid.is_sheet and (len(self.data) < 3 or not all(map(is_number, self._column(1))))

    def is_linked_like_next(self) -> bool:
        own = [*map(self.grid.is_linked, self.row[:8])]
        return any(own) and own == [*map(self.grid.is_linked, self.grid.rows[self.data[0]][:8])]

    # What it says.

    def has_words_over_numbers(self) -> bool:
        labels, numbers = self._over_numbers
        return labels > numbers and (self.grid.width > 2 or not any(map(is_words, self._column(1))))

    def has_mostly_words_over_numbers(self) -> bool:
        return 2 * self._over_numbers[0] > len(self.cells)

    def has_numbers_over_numbers(self) -> bool:
        labels, numbers = self._over_numbers
        return numbers > labels

    def has_word_over_numbering(self) -> bool:
        keys = self._column(0)
        is_word = bool(self.corner) and not _has_digit(self.corner)
        return is_word and len(keys) > 2 and all(map(starts_with_number, keys))

    def has_years(self) -> bool:
        return len(self.cells) > 1 and all(map(is_year, self._texts(self.cells))) and is_words(self.corner)

    def counts_up(self) -> bool:
        """As hours, days or grades do: in even steps."""
        numbers = [int(text) for text in self._texts(self.cells) if text.isdecimal() and len(text) < 6]
        steps = {after - before for before, after in pairwise(numbers)}
        return len(numbers) > 3 and len(steps) == 1 and min(steps) > 0 and is_words(self.corner)

    def has_several_texts(self) -> bool:
        return len(self.grid.filled[self.y]) > 2

    def has_column_words(self) -> bool:
        """Whether it is two texts such as `Name` and `Description`."""
        texts = self._texts(self.grid.filled[self.y])
        if len(texts) != 2:
            return False
        if _is_column_word(texts[1]) and (_is_column_word(texts[0]) or len(texts[1]) < 12):
            return True
        # The keys of a key-value table are such words too, but then so are some below.
        named = [x for x, text in enumerate(texts) if _ends_in_column_word(text)]
        below = [*self._column(0), *self._column(-1)] if named and max(map(len, texts)) < 30 else []
        if len(below) < 6 or any(map(_ends_in_column_word, below)):
            return False
        return 1 in named or not any(map(_has_digit, (*texts, *below)))

    def has_short_word_last(self) -> bool:
        """Whether it is two texts, the last a short one above much longer texts or above a few categories."""
        last, values = self.grid.texts[self.row[-1]], self._column(-1)
        if len(self.grid.filled[self.y]) != 2 or len(values) < 3 or not 0 < len(last) < 16 or _has_digit(last):
            return False
        return 3 * len(set(values)) <= 2 * len(values) or min(map(len, values)) > 2 * len(last) + 4

    def has_phrase_over_names(self) -> bool:
        """Whether it is two texts, one with a word in lower case, over names whose every word is a capital's."""
        texts = self._texts(self.row)
        if len(self.grid.filled[self.y]) != 2 or len(self.data) < 3 or any(map(_has_digit, texts)):
            return False
        phrases = (x for x, text in enumerate(texts) if 0 < text.count(" ") < 4 and text.split()[-1].islower())
        return any(all(name.istitle() for name in self._column(x) or [""]) for x in phrases)

    def has_long_text(self) -> bool:
        return max(map(len, self._texts(self.row))) > 70

    def has_value_in_corner(self) -> bool:
        return _is_value(self.corner)

    def has_digits_like_next(self) -> bool:
        own, following = (self._texts(self.grid.filled[z]) for z in (self.y, self.data[0]))
        return mostly(_has_digit, own) and 2 * sum(map(_has_digit, following)) > len(own)

    def is_written_like_data(self) -> bool:
        """Whether it has, over each column of numbers or dates, one of the same form. Years may head years."""
        texts = self._texts(self.row)
        # `is_year` also takes a date that begins with its year.
        if all(is_year(text) and _form(text).count("9") < 3 for text in texts if starts_with_number(text)):
            return False
        columns = [(text, self._column(x)) for x, text in enumerate(texts) if text]
        alike = [_form(text) in map(_form, column) for text, column in columns if mostly(starts_with_number, column)]
        return bool(alike) and all(alike)

    def comes_again(self) -> bool:
        """Whether one of its texts recurs in its own column, other than in a copy of the whole row."""
        own, starts = self._texts(self.row), self.grid.row_starts
        if set(filter(None, own)).isdisjoint(self.grid.texts[starts[self.data[0]] : starts[self.data[-1] + 1]]):
            return False
        for row in map(self.grid.rows.__getitem__, self.data):
            texts = self._texts(row)
            if texts != own and any(text and text == own[x] and row[x] != self.row[x] for x, text in enumerate(texts)):
                return True
        return False

    @cached_property
    def _has_values(self) -> bool:
        # A sign in a cell of its own, such as $ or %, is a part of the number beside it.
        texts = [text for text in self._texts(self.cells) if text in MISSING_SIGNS or any(map(str.isalnum, text))]
        return mostly(lambda text: _is_value(text) or text in MISSING_SIGNS, texts)

    def is_plainly_record(self) -> bool:
        """Whether it is a label and mostly plain numbers."""
        is_numeric = self.corner and mostly(lambda text: is_number(text) and not is_year(text), self._texts(self.cells))
        return is_numeric or self.has_nil_amounts()

    def has_nil_amounts(self) -> bool:
        """Whether it has a label, no other words, and a dash with a sign, which may have a cell of its own."""
        texts = self._texts(self.cells) if self.corner else []
        signed = (one + other for one, other in pairwise(texts) if len(one) == 1 and other in MISSING_SIGNS)
        return not any(map(is_words, filterfalse(is_nil_amount, texts))) and any(map(is_nil_amount, (*texts, *signed)))

    def has_plain_numbers(self) -> bool:
        is_numeric = self._has_values or self.has_numbers_over_numbers()
        return is_numeric and any(map(is_number, self._texts(self.cells)))

    def has_label_and_values(self) -> bool:
        return bool(self.corner) and (self._has_values or self.has_numbers_over_numbers())

    def has_only_units(self) -> bool:
        return is_unit_row(self.grid, self.y)

    def has_units_over_numbers(self) -> bool:
        texts = self._texts(self.row)
        columns = (self._column(x) for x, text in enumerate(texts) if bare_unit(text))
        return mostly_units(texts) and any(mostly(starts_with_number, column) for column in columns)

    # How it stands to the header rows above it.

    def has_first_label(self) -> bool:
        return bool(self.corner) and not any(self.grid.text_at(z, 0) for z in self.header)

    def is_spanned_from_above(self) -> bool:
        shared = set(self.row).intersection(self.above) - {EMPTY} if self.grid.spans else set()
        return self.row[0] in shared or any(self.grid.texts[cell] for cell in shared)

    def divides_groups(self) -> bool:
        return _divides_groups(self.grid, self.above, self.row)

    def fills_gaps(self) -> bool:
        """Whether it has names where the row above, instead of a span, has an empty cell or the same text again."""
        own, above = self._texts(self.row), self._texts(self.above)
        gaps = [
            x
            for x in range(1, len(own))
            if own[x] and (not above[x] or (above[x] == above[x - 1] and self.above[x] not in self.grid.spans))
        ]
        if not gaps or any(own[x] == own[x - 1] for x in gaps):
            return False
        labels, numbers = self._over_numbers
        heads_dates = (not starts_with_number(own[x]) and mostly(starts_with_number, self._column(x)) for x in gaps)
        return numbers == 0 and (labels > 0 or any(heads_dates))

    def follows_whole_header(self) -> bool:
        names = self._texts(self.above[1:])
        is_whole = all(names) and len(set(names)) == len(names) > 1
        if not is_whole or not self.corner or _is_bold(self.grid, self.y):
            return False
        # A header's words may run on into a second row, which then names the column of labels too.
        if _is_column_word(self.corner) or (self.corner[0].isupper() and self._texts(self.cells)[0].islower()):
            return False
        return not any(any(header_measure([printed(text)])) for text in self._texts(self.cells[:3]))

    def is_plain_under_bold(self) -> bool:
        return bool(self.corner) and _is_bold(self.grid, self.header[-1]) and not _is_bold(self.grid, self.y)

    def is_section(self) -> bool:
        """Whether it has one text, other than a unit, across all the columns of values."""
        is_across = len(self.cells) == 1 and self.row[0] != self.above[0] and self.row[1] == self.row[-1]
        return is_across and not _states_unit(self.grid.texts[self.cells[0]])


def is_unit_row(grid: CellGrid, y: int) -> bool:
    """Whether row `y` has no label, and only units."""
    cells = grid.filled[y]
    return cells[0] != grid.rows[y][0] and all(_states_unit(grid.texts[cell]) for cell in cells[:_MOST_COLUMNS])


def _beside_corner(grid: CellGrid, y: int) -> list[int]:
    cells = grid.filled[y]
    return cells[1:_MOST_COLUMNS] if cells[0] == grid.rows[y][0] else cells[:_MOST_COLUMNS]


def _is_marked(grid: CellGrid, y: int) -> bool:
    return all(map(grid.is_header, _beside_corner(grid, y) or grid.filled[y]))


def _is_bold(grid: CellGrid, y: int) -> bool:
    """Whether three in four of the row's first cells are."""
    cells = _beside_corner(grid, y)[:8]
    plain = filterfalse(grid.is_bold, cells)
    return bool(cells) and next(islice(plain, len(cells) // 4, None), None) is None


def _divides_groups(grid: CellGrid, above: Sequence[int], row: Sequence[int]) -> bool:
    """Whether a header above, other than the corner, spans several of this row's texts."""
    if not grid.spans:
        return False
    under: dict[int, set[int]] = {}
    for over, cell in zip(above, row, strict=True):
        if over in grid.spans and over != above[0] and grid.texts[over] and grid.texts[cell] not in MISSING_SIGNS:
            under.setdefault(over, set()).add(cell)
    return any(len(cells) > 1 for cells in under.values())


def _states_unit(text: str) -> bool:
    return len(text) < 40 and not (text[0].isdigit() or is_nil_amount(text)) and bool(stated_measure(printed(text)))


def _is_column_word(text: str) -> bool:
    return text.lower() in word_set("headers.names") or text.endswith(words("headers.name_endings"))


def _ends_in_column_word(text: str) -> bool:
    return text.count(" ") < 3 and _is_column_word(text.rpartition(" ")[2])


def _is_value(text: str) -> bool:
    return is_amount(text) and not is_year(text)


def _is_day(text: str) -> bool:
    """`3 May`, `2024-05-03` or `5月3日`, but not `3 days`."""
    if is_number(text) and not _DOTTED_DATE.fullmatch(text):
        return False
    named = _DAY_AND_WORD.fullmatch(text)
    return is_date_like(text) or (named is not None and not bare_unit(named[1]))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _form(text: str) -> str:
    """`9.9` for both `4.5` and `-12.25`."""
    return _DIGITS.sub("9", shape_of(text)).lstrip("-")
