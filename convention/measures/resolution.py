"""The measure of each number in a table: the nearest statement that reaches it.

From near to far: the cell, its row's label, its section or unit row, its headers, the corner, the caption, the lines
above and the notes below. A scale that may reach a number, and is not known to, leaves it with no measure at all.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from ...spec.vocabulary import language_of
from ...support.phrases import mentions
from .estimates import unlike_their_rows
from .figures import Figures, NumberColumn, Printed
from .headers import Headers
from .model import Statement, stems
from .quantities import Kind, kinds_in
from .rows import RowLabel, Rows
from .runs import holds_money, with_runs_filled
from .scales import Unclear, Verdict, is_same_unit, scale_for, scale_of_unit
from .statements import statements_in
from .subjects import passed_over, passed_over_by_unit
from .surroundings import Surroundings
from .symbols import NO_MEASURE, Measure
from .units import is_currency, is_same_currency, narrower_currency
from .value_kinds import HEADER, ROW, SECTION, TABLE, UNSCALED, likeliest, value_kinds

Outcome = Measure | Unclear
# The statements of one text, and how near that is.
Level = tuple[int, Sequence[Statement]]

_NO_LABEL = RowLabel()
_LONGEST_WITH_COUNT_ROW = 200
_OF_SHARES = frozenset({Kind.SHARES, Kind.PER_SHARE, Kind.DILUTION})


class Resolver:
    """`whole` has what is stated for the whole table, the nearest text first."""

    def __init__(
        self,
        columns: Sequence[NumberColumn],
        rows: Rows,
        whole: Sequence[Sequence[Statement]],
        surroundings: Surroundings,
        language: str | None,
    ) -> None:
        self._figures, self._rows, self._whole = Figures(columns), rows, whole
        self._unit_rows, self._language = surroundings.unit_rows, language
        headers = Headers(columns, language)
        self._headers = {
            column: [level for level in enumerate(headers.statements(column), HEADER) if level[1]] for column in columns
        }
        self._of_no_row = set(unlike_their_rows(columns, surroundings.headings)) if rows.state_anything else set()
        self._passed_over = {
            each: (passed_over if each.is_about_scale else passed_over_by_unit)(columns, each.subject)
            for level in whole
            for each in level
        }
        self._is_scale_used = self._scale_passes_units = False

    def measures(self) -> list[Outcome | list[Outcome | None]]:
        """For each column, the outcome for all its numbers or, where they differ, for each row."""
        outcomes = [*map(self._column, self._figures.columns)]
        if not self._is_scale_used and any(each.measure.scale for level in self._whole for each in level):
            # Every column names its own unit, and yet the scale must be for something.
            self._scale_passes_units = True
            outcomes = [*map(self._column, self._figures.columns)]
        return outcomes

    def bare(self, column: NumberColumn) -> Outcome:
        """The measure of a number that prints none, in a row that says nothing."""
        return self._cell(Printed(), _NO_LABEL, column)

    def _column(self, column: NumberColumn) -> Outcome | list[Outcome | None]:
        is_mixed = column.prints_measures and any(form.unit is None for form in column.forms)
        if column.is_stub or not (is_mixed or self._rows_matter(column)):
            if not (column.prints_measures or self._headers[column] or (self._whole and not column.is_stub)):
                return self.bare(column)
            by_form = {form: self._cell(form, _NO_LABEL, column) for form in column.forms}
            if len(outcomes := set(by_form.values())) > 1:
                return [cell and by_form[cell] for cell in column.cells]
            return next(iter(outcomes), None) or self.bare(column)
        has_runs = is_mixed and not column.is_strict
        cells = with_runs_filled(column, self._rows, self._figures) if has_runs else column.cells
        pairs = list(zip(cells, self._labels_for(column), strict=True))
        known = {pair: self._cell(pair[0], pair[1], column) for pair in dict.fromkeys(pairs) if pair[0]}
        if len(outcomes := set(known.values())) > 1:
            return [*map(known.get, pairs)]
        return next(iter(outcomes), None) or self.bare(column)

    def _rows_matter(self, column: NumberColumn) -> bool:
        """Under a header's plain unit they do not, which spares a long table the reading of its labels."""
        if None not in column.declared:
            return False
        if self._whole or self._rows.state_anything or column.given_scale:
            return True
        stated = [each for _, statements in self._headers[column] for each in statements]
        if len(stated) != 1 or stated[0].measure.scale or stated[0].is_unclear:
            return bool(stated)
        return stated[0].measure.unit == "%" and len(column.cells) < _LONGEST_WITH_COUNT_ROW

    @cached_property
    def _labels(self) -> list[RowLabel]:
        stated = [*self._whole, *(statements for levels in self._headers.values() for _, statements in levels)]
        return self._rows.labels(frozenset(word for level in stated for each in level for word in each.excepted_words))

    @cached_property
    def _of_money(self) -> set[NumberColumn]:
        return {column for column in self._figures.columns if column.currency and holds_money(column, self._rows)}

    @cached_property
    def _of_goods(self) -> set[NumberColumn]:
        """`Units` are shares only in a table that speaks of shares in other words too."""
        columns = self._figures.columns
        texts = [text for column in columns for text in column.path] + [level[0].text for level in self._whole]
        if any(_OF_SHARES & {*kinds_in(text)} or mentions(text, "quantities.per_share") for text in texts):
            return set()
        return {column for column in columns if mentions(" ".join(column.path), "scales.unit_labels")}

    def _labels_for(self, column: NumberColumn) -> Sequence[RowLabel]:
        labels = self._rows.with_unit_cells(self._labels, column.position)
        # A header that lists two measures may head records that take two rows each.
        lines = self._header_lines(column)
        return (self._rows.with_lines(labels, len(lines)) if len(lines) > 1 else None) or labels

    def _header_lines(self, column: NumberColumn) -> list[Statement]:
        stated = [each for _, statements in reversed(self._headers[column]) for each in statements if each.measure.unit]
        units = {each.measure.unit for each in stated}
        return stated if len(units) == len(stated) and "%" not in units else []

    def _levels(self, row: RowLabel, column: NumberColumn) -> Iterator[Level]:
        if row.statements:
            yield ROW, row.statements
        if row.section_statements:
            yield SECTION, row.section_statements
        over = "" if row.unit_row is None else self._unit_rows[row.unit_row][column.position]
        if over and (found := statements_in(over, self._language)):
            yield SECTION, found
        if row.line is None:
            yield from self._headers[column] if not over or found else _without_unit_line(self._headers[column])
        else:
            line = self._header_lines(column)[row.line]
            yield HEADER, [line if row.line >= 0 else line._replace(is_unclear=True)]
        if not column.is_stub:
            yield from ((TABLE, statements) for statements in self._whole)

    def _cell(self, cell: Printed, row: RowLabel, column: NumberColumn) -> Outcome:
        declared = column.declared
        unit = declared.unit if cell.unit is None else cell.unit
        is_in_declared = not (cell.unit and declared.unit) or is_same_unit(cell.unit, declared.unit)
        scale = cell.scale or (declared.scale if is_in_declared else None)
        if is_in_declared and unit and declared.unit:
            unit = _more_exact(unit, declared.unit, HEADER)
        if unit == "%":
            return Measure(unit)
        levels = list(self._levels(row, column))
        is_implied = unit is None and not column.is_strict and (levels or column.currency)
        kinds = value_kinds(cell, row, column, self._figures) if levels or is_implied or column.given_scale else {}
        if column.given_scale and not scale:
            scale = 1 if kinds.get(ROW, kinds.get(SECTION)) in UNSCALED else column.given_scale
        for nearness, statements in levels:
            kind = _kind_against(statements, nearness, kinds)
            statement = _chosen(statements, kind or likeliest(kinds), unit)
            statement = statement and _for_first_number(statement, cell)
            if statement is None or self._is_outranked(statement, nearness, column):
                continue
            before = unit, scale
            if statement.is_about_scale:
                verdict = scale or self._scale(statement, nearness, cell, unit, kind, row, column)
                if isinstance(verdict, Unclear):
                    return verdict
                self._is_scale_used |= nearness == TABLE and verdict == statement.measure.scale
                scale = verdict
                is_year = verdict == 1 and column.holds_years and kind is None
                takes_unit = verdict is not None and not is_year and _takes_scaled_unit(kind, statement.measure.unit)
            else:
                takes_unit = _takes_unit(statement.measure.unit, nearness, kind, column) and (
                    not unit or is_same_unit(unit, statement.measure.unit)
                )
                if nearness == TABLE and takes_unit:
                    is_count = statement.measure.unit == "%" and self._figures.holds_counts(column)
                    takes_unit = not is_count and column not in self._passed_over.get(statement, ())
                if takes_unit and not scale and self._stops_scale(statement, nearness, levels):
                    scale = 1
            if takes_unit and declared.unit is None and unit != "":
                unit = _more_exact(unit, statement.measure.unit, nearness)
            if (unit, scale or 1) != (before[0], before[1] or 1):
                column.sources[statement.text] = None
            if unit and scale and not is_currency(unit):
                break
        if is_implied and unit is None:
            unit = self._implied_unit(likeliest(kinds), column, is_scaled=(scale or 1) > 1)
        return Measure(unit or None, scale if scale != 1 else None)

    def _scale(
        self,
        statement: Statement,
        nearness: int,
        cell: Printed,
        unit: str | None,
        kind: Kind | None,
        row: RowLabel,
        column: NumberColumn,
    ) -> Verdict:
        words = statement.excepted_words
        # The header that makes an exception is not itself excepted.
        headers = " ".join(each for each in column.path if statement.text not in each) if words else ""
        if words and (row.is_excepted or not words.isdisjoint(stems(headers))):
            return 1
        if nearness == TABLE and not unit and kind is None and column in self._passed_over.get(statement, ()):
            return Unclear(statement.text)
        if unit and statement.measure.unit and not is_same_unit(unit, statement.measure.unit):
            return scale_of_unit(statement, unit)
        if unit and not is_currency(unit) and not statement.measure.unit:
            # `Millions` over `kg` is for it. The caption's is for money, unless there is none.
            if nearness < TABLE and not cell.unit and not statement.subjects and not _is_general([statement]):
                return statement.measure.scale or Unclear(statement.text)
            is_last_resort = self._scale_passes_units and not statement.subjects and not column.declared.unit
            return Unclear(statement.text) if is_last_resort and not cell.unit else None
        # `$2` may be the price per share that its label names, or the millions that the price is worked out from.
        if kind is None and Kind.PER_SHARE in row.kinds and cell.digits < 4 and not self._figures.has_cents:
            return Unclear(statement.text) if nearness > ROW else statement.measure.scale
        is_per_thing = Kind.PER_THING in row.kinds or (nearness > HEADER and column.is_headed(Kind.PER_THING))
        may_be_count = Kind.MAYBE_COUNT in row.kinds and Kind.MONEY not in row.kinds and not cell.unit
        is_among_money = may_be_count and is_currency(statement.measure.unit or self._figures.currency)
        if kind is None and (is_per_thing or is_among_money) and nearness > ROW:
            return Unclear(statement.text)
        is_general = nearness > HEADER or _is_general([statement])
        return scale_for(statement, cell, kind, column, self._figures, is_general=is_general)

    def _is_outranked(self, statement: Statement, nearness: int, column: NumberColumn) -> bool:
        """`Change (%)` and `Price` are what they are, whatever the row `Flour (kg)` is measured in."""
        if nearness >= HEADER:
            return False
        if column in self._of_no_row:
            return True
        own = next((statements[0].measure.unit for at, statements in self._headers[column] if at == HEADER), None)
        unit, scale = statement.measure
        is_physical = unit not in (None, "%") and not is_currency(unit) and not scale
        is_price = column.is_headed(Kind.MONEY) and (is_currency(own) or column.is_headed(Kind.RATIO))
        return own == "%" or (is_physical and is_price)

    def _stops_scale(self, statement: Statement, nearness: int, levels: Sequence[Level]) -> bool:
        """Whether a unit with no scale means there is none. `US$` alone does not, nor `(USD)` under `Millions`."""
        unit = statement.measure.unit
        if unit == "%":
            return True
        above = (each for at, statements in levels if HEADER <= nearness < at < TABLE for each in statements)
        is_completed = any(each.measure.scale and not each.measure.unit and not each.exceptions for each in above)
        is_bare_currency = is_currency(unit) and not statement.is_bracketed
        return not (is_completed or is_bare_currency or self._scale_passes_units)

    def _implied_unit(self, kind: Kind | None, column: NumberColumn, *, is_scaled: bool) -> str | None:
        if kind == Kind.SHARES:
            is_english = language_of(self._language) in (None, "en") and "".join(column.path).isascii()
            return "shares" if is_english and column not in self._of_goods else None
        is_price = kind == Kind.RATIO and column.is_headed(Kind.MONEY) and not is_scaled
        kind = None if kind == Kind.MAYBE_RATIO else kind
        if not (kind in (None, Kind.PER_SHARE) or is_price) or column.holds_years:
            return None
        if (
            column.currency
            and kind is None
            and not is_scaled
            and (column.has_tagged_scale or column not in self._of_money)
        ):
            return None
        is_like_others = is_scaled and column not in self._figures.without_money
        return column.currency or (self._figures.currency if is_like_others else None)


def _without_unit_line(headers: Sequence[Level]) -> Sequence[Level]:
    """A lowest header that is only a measure gives way to a unit row, even to one that we cannot read."""
    if not headers or headers[0][0] != HEADER or not (own := headers[0][1][0]).is_whole:
        return headers
    return [(HEADER, [own._replace(is_unclear=True)]), *headers[1:]] if own.measure.scale else headers[1:]


def _is_general(statements: Sequence[Statement]) -> bool:
    """Whether a text says only what figures are in, and so may stand over several kinds of them."""
    return any(
        each.measure.scale and (each.exceptions or (each.text[0] in "(（" and not each.topics)) for each in statements
    )


def _kind_against(statements: Sequence[Statement], nearness: int, kinds: Mapping[int, Kind]) -> Kind | None:
    """The kind that may keep a statement off a number. `Shares (in thousands)` is not kept off by its own words."""
    if nearness == TABLE or len(statements) > 1 or (nearness != ROW and _is_general(statements)):
        return likeliest(kinds)
    if nearness == SECTION and kinds == {SECTION: Kind.MAYBE_RATIO}:
        return Kind.MAYBE_RATIO
    return likeliest({at: kind for at, kind in kinds.items() if at < nearness or nearness < HEADER <= at})


def _chosen(statements: Sequence[Statement], kind: Kind | None, unit: str | None) -> Statement | None:
    """Of the statements in one text, the one for this kind of value."""
    if len(statements) == 1:
        return statements[0]
    if kind in (Kind.PERCENT, Kind.RATIO):
        return next((each for each in statements if each.measure.unit == "%"), statements[0])
    wanted = (
        Kind.MONEY
        if kind in (*UNSCALED, Kind.MAYBE_RATIO, None)
        else Kind.SHARES
        if kind == Kind.SHARES
        else Kind.COUNT
    )
    fitting = [each for each in statements if wanted in each.subjects]
    fitting = fitting or [each for each in statements if not each.subjects and each.is_about_scale]
    fitting = [each for each in fitting if is_same_currency(unit, each.measure.unit)] or fitting
    scales = {each.measure.scale for each in fitting or statements} - {None}
    if len(scales) > 1 or (scales and not fitting):
        return statements[0]._replace(is_unclear=True, subjects=frozenset(), measure=NO_MEASURE)
    if fitting:
        return max(fitting, key=lambda each: each.measure.scale or 0)
    # Several units and no scale: `Dose (mg) by weight (kg)` settles nothing.
    return statements[0] if len({each.measure for each in statements}) == 1 else None


def _for_first_number(statement: Statement, cell: Printed) -> Statement | None:
    """The labels `Cases (%)` and `Height in feet (m)` mirror the cells `45 (37.5)` and `1,046 (319)`."""
    if not (statement.is_bracketed and statement.is_for_second_number(cell.second_follows)):
        return statement
    return Statement(statement.text, Measure(statement.unit_before)) if statement.unit_before else None


def _takes_scaled_unit(kind: Kind | None, unit: str | None) -> bool:
    """`Millions of dollars` gives a price its dollars, but not a ratio or a count."""
    return kind in (None, Kind.PER_SHARE) if is_currency(unit) else kind not in UNSCALED


def _takes_unit(unit: str | None, nearness: int, kind: Kind | None, column: NumberColumn) -> bool:
    if kind in (None, Kind.MAYBE_RATIO):
        return nearness < TABLE or is_currency(unit) or not (column.currency or column.holds_years)
    if kind in (Kind.COUNT_ALONE, Kind.STATISTIC):
        return False
    if nearness in (ROW, HEADER):
        return True
    if kind == Kind.PER_SHARE:
        return is_currency(unit) or nearness < TABLE
    if kind in (Kind.PERCENT, Kind.RATIO):
        return unit == "%"
    return nearness < TABLE and kind != Kind.COUNT and not is_currency(unit)


def _more_exact(unit: str | None, stated: str | None, nearness: int) -> str | None:
    """Between `$` and `dollars` the header's word wins over the cell's, and the cell's over the caption's."""
    if not (unit and stated and is_same_currency(unit, stated)):
        return unit or stated
    return narrower_currency(stated, unit) if nearness < TABLE else narrower_currency(unit, stated)
