"""Integers and floats."""

from collections.abc import Callable, Container
from decimal import Decimal

from ...page.text import SEPARATOR, printed
from ..table import Cells, Value
from .codes import refuse_codes
from .draft import Context, Draft, Texts, Typed, Unsettled, quoted, shape_of
from .figures import Dress, Figures, decimal_marks
from .notation import choose_decimal_mark, figures_of, keys_read_both_ways, may_hold_numbers, negative_signs
from .quantities import Quantity

_NO_NUMERAL = "", slice(0)
_NO_NUMBER = "is not a number"


def read(draft: Draft, context: Context) -> Typed | None:
    return _Reader(draft, context).read() if may_hold_numbers(draft, context) else None


def _plain(numerals: list[str], mark: str) -> list[str]:
    """Numerals as Python writes them."""
    joined = SEPARATOR.join(numerals)
    plain = joined.replace(" ", "").replace("'", "").replace("," if mark == "." else ".", "").replace(",", ".")
    return numerals if plain == joined else plain.split(SEPARATOR)


class _Reader:
    """Decides on a column's few distinct figures, then converts its many cells in one pass."""

    def __init__(self, draft: Draft, context: Context) -> None:
        self.draft, self.context = draft, context
        self.figures = figures_of(draft, context)
        self.quantity = Quantity(draft, context)
        self.typed = Typed("float", [])

    def read(self) -> Typed:
        draft, figures, quantity, typed = self.draft, self.figures, self.quantity, self.typed
        faults = self._unreadable(figures)
        self._refuse_undeclared(faults)
        try:
            self.mark, evidence = choose_decimal_mark(draft, figures, self.context)
        except Unsettled:
            if not draft.declaration:
                raise
            self.mark, evidence = ".", None
            faults |= dict.fromkeys(
                keys_read_both_ways(figures), "may be thousands or a fraction; set the page's `lang`"
            )
        self.negative = negative_signs(draft, figures, self.context)
        if not draft.declaration:
            faults |= dict.fromkeys(quantity.learn_from_cells(figures), "has a unit or scale that other cells lack")
        for key, figure in figures.numbers.items():
            if fault := self._notation_fault(figure.numeral, figure.dress) or quantity.fault(figure.dress):
                faults.setdefault(key, fault)
        self._refuse_undeclared(faults)
        typed.unit, typed.scale = quantity.unit, quantity.scale
        typed.evidence = [found for found in (evidence, quantity.evidence) if found]
        if quantity.unshared:
            typed.doubts.append(f"has no unit: only some rows are in {quantity.unshared}; others count something else")
        self._read_body(faults)
        if draft.summary.rich:
            self._read_summary(mark_is_known=evidence is not None)
        return typed

    def _unreadable(self, figures: Figures) -> dict[str, str]:
        meaningless = {dress for dress in figures.dresses if dress.word and self.quantity.meaning(dress)[1] is None}
        return {
            key: _NO_NUMBER
            for key, figure in figures.by_key.items()
            if figure is None or figure.dress in meaningless or not decimal_marks(figure.numeral)
        }

    def _refuse_undeclared(self, faults: dict[str, str]) -> None:
        figures = self.figures
        if self.draft.declaration or (not faults and figures.numbers):
            return
        rows = figures.rows(faults)
        if not rows:
            raise Unsettled("no cell holds a value")
        fault = faults[figures.keys[rows[0]]]
        is_worth_telling = fault != _NO_NUMBER or len(figures.rows(figures.numbers.keys() - faults)) >= 3 * len(rows)
        advice = "pass --type to read the other cells as numbers" if is_worth_telling and not self.draft.stub else None
        raise Unsettled(f"{quoted(self.draft.body.rich[rows[0]])} {fault}", advice, rows[0])

    def _notation_fault(self, numeral: str, dress: Dress) -> str | None:
        spread = dress.uncertainty
        if self.mark not in decimal_marks(numeral) or (spread and self.mark not in decimal_marks(shape_of(spread))):
            return "has another decimal mark than its column"
        return None if dress.sign in ("", "+") or dress.sign in self.negative else "may or may not be negative"

    def _numerals(self, figures: Figures, faults: Container[str]) -> list[str]:
        """Each cell's signed numeral; empty where there is none."""
        numerals, keys = figures.texts.copy(), figures.keys
        cuts = {
            key: ("-" if figure.dress.sign in self.negative else "", figure.cut)
            for key, figure in figures.numbers.items()
            if key not in faults
        }
        for row in {*figures.dressed_rows, *figures.rows(faults)} if faults else figures.dressed_rows:
            sign, cut = cuts.get(keys[row], _NO_NUMERAL)
            numerals[row] = sign + numerals[row][cut]
        return numerals

    def _read_body(self, faults: dict[str, str]) -> None:
        figures, typed, declared = self.figures, self.typed, self.draft.declaration
        numerals = self._numerals(figures, faults)
        if not declared:
            refuse_codes(self.draft, figures, numerals, self.mark, self.context)
        are_whole = not any(self.mark in figure.numeral for figure in figures.numbers.values()) and not any(
            dress.exponent or self.quantity.differing(dress) for dress in figures.dresses
        )
        typed.type = declared.type if declared else "integer" if are_whole else "float"
        cast: Callable[[str], Value] = int if are_whole and typed.type == "integer" else Decimal
        is_plain = all(
            not figure.numeral.strip("9" if self.mark == "," else "9.") for figure in figures.numbers.values()
        )
        plain = numerals if is_plain else _plain(numerals, self.mark)
        typed.body.values = [*map(cast, plain)] if all(plain) else [cast(each) if each else None for each in plain]
        if figures.dressed_rows:
            self._apply_dresses(typed.body, self.draft.body, figures, faults)
        for row in figures.rows(faults):
            typed.reject(row, self.draft.body.rich[row], faults[figures.keys[row]])
        if typed.type == "integer" and cast is Decimal:
            self._require_whole_numbers()

    def _apply_dresses(self, cells: Cells, texts: Texts, figures: Figures, faults: Container[str]) -> None:
        """Annotate the cells that hold more than their value, and work out those with an exponent or another unit."""
        quantity = self.quantity
        marks, computed = {}, {}
        for key, figure in figures.by_key.items():
            if figure is None or key in faults or not key:
                continue
            dress = figure.dress
            own, found = quantity.differing(dress), quantity.meaning(dress)[0]
            has_extra = own or dress.qualifier or dress.uncertainty
            if has_extra or found or not figure.numeral or (quantity.unshared and (dress.currency or dress.word)):
                marks[key] = found
            if has_extra or dress.exponent:
                computed[key] = dress
        keys, rows = figures.keys, figures.dressed_rows if marks else ()
        cells.annotations = self.context.annotate(texts, {row: marks[keys[row]] for row in rows if keys[row] in marks})
        for row in figures.rows(computed):
            self._compute(cells, row, computed[keys[row]])

    def _compute(self, cells: Cells, row: int, dress: Dress) -> None:
        if dress.exponent:
            cells.values[row] = Decimal(f"{cells.values[row]:f}{dress.exponent}")
        annotation, value = cells.annotations.get(row), cells.values[row]
        if annotation is None or not isinstance(value, int | Decimal):
            return
        annotation.qualifier = dress.qualifier
        if dress.uncertainty:
            annotation.uncertainty = Decimal(_plain([dress.uncertainty], self.mark)[0])
        own = self.quantity.differing(dress)
        if own and cells is self.typed.summary:
            annotation.unit = own[0]
        elif own and (convert := self.quantity.conversion_from(own)):
            cells.values[row] = convert(value)
            if annotation.uncertainty is not None:
                annotation.uncertainty = convert.difference(annotation.uncertainty)

    def _require_whole_numbers(self) -> None:
        values = self.typed.body.values
        for row, value in enumerate(values):
            if isinstance(value, Decimal) and value == value.to_integral_value():
                values[row] = int(value)
            elif value is not None:
                self.typed.reject(row, self.draft.body.rich[row], "is not a whole number")

    def _read_summary(self, *, mark_is_known: bool) -> None:
        """A summary may be a total, a mean or a P-value, so it keeps its printed numbers, or else its text."""
        texts, cells, quantity = self.draft.summary, self.typed.summary, self.quantity
        figures = Figures(texts, self.context.legend)
        if not mark_is_known:
            try:
                self.mark = choose_decimal_mark(self.draft, figures, self.context)[0]
            except Unsettled:
                cells.values = [printed(text) or None for text in texts.rich]
                return
        self.negative += negative_signs(self.draft, figures, self.context)
        faults = set(self._unreadable(figures))
        for key, figure in figures.numbers.items():
            is_rescaled = quantity.differing(figure.dress) and (quantity.meaning(figure.dress)[1] or (None, None))[1]
            if is_rescaled or self._notation_fault(figure.numeral, figure.dress):
                faults.add(key)
        cells.values = [Decimal(each) if each else None for each in _plain(self._numerals(figures, faults), self.mark)]
        self._apply_dresses(cells, texts, figures, faults)
        for row, value in enumerate(cells.values):
            if figures.keys[row] in faults:
                cells.values[row] = printed(texts.rich[row])
            elif self.typed.type == "integer" and isinstance(value, Decimal) and value.as_tuple().exponent == 0:
                cells.values[row] = int(value)
