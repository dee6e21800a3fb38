"""Integers, floats and quantities."""

from collections import Counter
from decimal import Decimal

from ...page.patterns import pattern
from ...page.text import SEPARATOR, printed
from ..marks import split_marks
from ..measures import Measure, read_measure, stated_measure
from ..table import Annotation, Cells, Value
from ..units import conversion, factors, is_currency, is_same_currency
from .codes import refuse_codes
from .draft import Context, Draft, Typed, Unsettled, quoted, shape_of
from .figures import Dress, Figures, decimal_marks
from .notation import choose_decimal_mark, figures_of, may_hold_numbers, negative_signs, significance_letters

_NO_MEASURE: Measure = None, None
_NO_MONEY = pattern(r"(?i)\b(?:shares\b|number of|ratio\b|percent|employees|headcount)|%")


def read(draft: Draft, context: Context) -> Typed | None:
    return _Reader(draft, context).read() if may_hold_numbers(draft, context) else None


def header_measure(path: list[str]) -> Measure:
    """The unit and the scale that the headers state, the lowest header first."""
    unit = scale = None
    for header in reversed(path):
        # Alone at the top, a short word such as "Min" or "Pa" is a name sooner than a unit.
        is_name = (
            len(path) == 1
            and header.isalpha()
            and (header in ("day", "hour", "second") or (header.istitle() and len(header) < 4))
        )
        if not is_name and (measure := stated_measure(header)):
            if unit and measure[0] not in (None, unit):
                break
            unit, scale = unit or measure[0], scale or (measure[1] if unit != "%" else None)
    return unit, scale


def _plain(numerals: list[str], mark: str) -> list[str]:
    """Numerals as Python writes them."""
    joined = original = SEPARATOR.join(numerals)
    for separator in (" ", "'", "," if mark == "." else "."):
        joined = joined.replace(separator, "")
    joined = joined.replace(",", ".")
    return numerals if joined == original else joined.split(SEPARATOR)


class _Reader:
    def __init__(self, draft: Draft, context: Context) -> None:
        self.draft, self.context, self.declared = draft, context, draft.declaration
        self.figures = figures_of(draft, context)
        self.typed = Typed("float", [])
        self.unshared_unit: str | None = None
        # For each dress: the marks that it carries, and its own measure (None if its word means nothing).
        self.meanings: dict[Dress, tuple[tuple[str, ...], Measure | None]] = {}

    def read(self) -> Typed:
        figures, typed = self.figures, self.typed
        faults = {key: "is not a number" for key, figure in figures.by_key.items() if figure is None}
        for key, figure in figures.numbers.items():
            if not decimal_marks(figure.numeral) or self._meaning(figure.dress)[1] is None:
                faults[key] = "is not a number"
        self._refuse_undeclared(faults)
        self.mark, evidence = choose_decimal_mark(self.draft, figures, self.context)
        typed.evidence += [evidence] if evidence else []
        self.negative = negative_signs(self.draft, figures, self.context)
        self._choose_measure(faults)
        for key, figure in figures.numbers.items():
            if key not in faults and (
                fault := self._notation_fault(figure.numeral, figure.dress) or self._unit_fault(figure.dress)
            ):
                faults[key] = fault
        self._refuse_undeclared(faults)
        self._read_body(faults)
        if self.draft.summary.rich:
            self._read_summary()
        return typed

    def _refuse_undeclared(self, faults: dict[str, str]) -> None:
        figures = self.figures
        if self.declared or (not faults and figures.numbers):
            return
        rows = figures.rows(set(faults))
        if not rows:
            raise Unsettled("no cell holds a value")
        fault = faults[figures.keys[rows[0]]]
        numbers = len(figures.rows(figures.numbers.keys() - faults.keys()))
        worth_telling = numbers >= 3 * len(rows) or fault != "is not a number"
        advice = "pass --type to read the other cells as numbers" if worth_telling and not self.draft.stub else None
        raise Unsettled(f"{quoted(self.draft.body.rich[rows[0]])} {fault}", advice, rows[0])

    def _meaning(self, dress: Dress) -> tuple[tuple[str, ...], Measure | None]:
        if dress not in self.meanings:
            self.meanings[dress] = self._interpret(dress)
        return self.meanings[dress]

    def _interpret(self, dress: Dress) -> tuple[tuple[str, ...], Measure | None]:
        word, legend = dress.word, self.context.legend
        if not word:
            return dress.marks, (dress.currency, None)
        letters = split_marks(word, legend.explanations) if word.isalpha() and len(word) < 9 else ()
        if letters and (dress.glued or not read_measure(word)):
            defined = all(letter in legend.explanations for letter in letters)
            allowed = dress.letters and (self.declared or legend.speaks_of_letters)
            if defined or (allowed and not word.strip(significance_letters(self.context))):
                return letters + dress.marks, (dress.currency, None)
        if (
            self.declared
            and self.declared.unit
            and (word == self.declared.unit or (factors(word) and not dress.letters))
        ):
            return dress.marks, None if dress.currency else (word, None)
        measure = read_measure(word)
        # "1.5bn" and "5K" are too easily codes or units to be taken for a scale; "1.5 million" is plain.
        if measure is None or (measure[1] and dress.glued and word.isascii()) or (dress.glued and word == "K"):
            return dress.marks, None
        if dress.currency and measure[0]:
            return dress.marks, None
        return dress.marks, (dress.currency or measure[0], measure[1])

    def _choose_measure(self, faults: dict[str, str]) -> None:
        typed, declared, figures = self.typed, self.declared, self.figures
        typed.unit, typed.scale = header_measure(self.draft.path)
        if declared:
            if declared.unit is not None:
                if declared.unit != typed.unit and typed.unit and not is_currency(typed.unit):
                    typed.scale = None
                typed.unit = declared.unit or None
            if declared.scale is not None:
                typed.scale = declared.scale if declared.scale != 1 else None
            return
        if typed.unit or typed.scale:
            typed.evidence.append("the header gives the unit or scale")
        own = {key: self._meaning(figure.dress)[1] or _NO_MEASURE for key, figure in figures.numbers.items()}
        measures = set(own.values())
        if measures == {_NO_MEASURE}:
            return
        cells: Counter[Measure] = Counter()
        for key, count in Counter(figures.keys).items():
            if key in own and own[key] != _NO_MEASURE:
                cells[own[key]] += count
        unit, scale = cells.most_common(1)[0][0]
        bare = {key for key, measure in own.items() if measure == _NO_MEASURE}
        if typed.unit and (bare or (unit and (conversion(unit, typed.unit) or is_same_currency(unit, typed.unit)))):
            return
        if bare and not self._bare_cells_share(unit, scale, own, bare):
            faults.update(dict.fromkeys(own.keys() - bare, "has a unit or scale that other cells lack"))
            return
        if bare and unit and self._rows_differ_in_kind(bare):
            self.unshared_unit = unit
            typed.doubts.append(f"has no unit: only some rows are in {unit}, and the others may count something else")
            return
        if unit == "%" or (typed.unit and unit and not is_currency(unit)):
            typed.scale = None
        typed.unit, typed.scale = unit or typed.unit, scale or typed.scale
        typed.evidence.append("the cells give the unit or scale")

    def _rows_differ_in_kind(self, bare: set[str]) -> bool:
        labels = self.context.drafts[0]
        return labels.stub and any(_NO_MONEY.search(labels.body.rich[row][:200]) for row in self.figures.rows(bare))

    def _bare_cells_share(self, unit: str | None, scale: int | None, own: dict[str, Measure], bare: set[str]) -> bool:
        """Whether bare numbers are in the others' unit: accounts print `$` and `%` only on the first and last lines."""
        figures = self.figures
        if not any(figures.texts[row].strip("0.,") for row in figures.rows(bare)):
            return True
        if scale or len(set(own.values())) > 2 or unit is None:
            return False
        rows = figures.rows(set(own))
        dressed = [row for row in rows if figures.keys[row] not in bare]
        return is_currency(unit) or (unit == "%" and dressed[0] == rows[0] and set(dressed) <= {rows[0], rows[-1]})

    def _notation_fault(self, numeral: str, dress: Dress) -> str | None:
        if self.mark not in decimal_marks(numeral) or self.mark not in decimal_marks(shape_of(dress.uncertainty)):
            return "has another decimal mark than its column"
        if dress.sign not in ("", "+", *self.negative):
            return "may or may not be negative"
        return None

    def _differs(self, dress: Dress) -> Measure | None:
        """A cell's own measure, if it is not the column's."""
        typed = self.typed
        unit, scale = self._meaning(dress)[1] or _NO_MEASURE
        if unit is None and scale is None:
            return None
        if unit in (None, self.unshared_unit) or is_same_currency(unit, typed.unit):
            unit = typed.unit
        # "$5" under "in millions" is five million; "500 g" under "thousand tonnes" is just 500 g.
        scale = scale or (typed.scale if unit == typed.unit else None)
        return None if (unit, scale) == (typed.unit, typed.scale) else (unit, scale)

    def _unit_fault(self, dress: Dress) -> str | None:
        own = self._differs(dress)
        if own is None or conversion(own[0], self.typed.unit):
            return None
        if self.typed.unit is None:
            return "has a unit, but its column has none"
        return f"is in {own[0]}, which does not convert to {self.typed.unit}"

    def _numerals(self, figures: Figures, faults: dict[str, str]) -> list[str]:
        """Each cell's signed numeral; empty where there is none."""
        nothing = "", slice(0, 0)
        cuts = dict.fromkeys(figures.by_key, nothing)
        for key, figure in figures.numbers.items():
            if key not in faults:
                cuts[key] = "-" if figure.dress.sign in self.negative else "", figure.cut
        if all(not sign and cut == slice(0, len(key)) for key, (sign, cut) in cuts.items()):
            return figures.texts
        return [
            sign + text[cut]
            for text, (sign, cut) in zip(figures.texts, map(cuts.__getitem__, figures.keys), strict=True)
        ]

    def _read_body(self, faults: dict[str, str]) -> None:
        figures, typed, declared = self.figures, self.typed, self.declared
        numerals = self._numerals(figures, faults)
        if not declared:
            refuse_codes(self.draft, figures, numerals, self.mark, self.context)
        sound = [figure for key, figure in figures.numbers.items() if key not in faults]
        dresses = {figure.dress for figure in sound}
        computed = {dress for dress in dresses if dress.exponent or self._differs(dress)}
        whole = not computed and not any(self.mark in figure.numeral for figure in sound)
        typed.type = declared.type if declared else "integer" if whole else "float"
        cast = int if whole and typed.type == "integer" else Decimal
        plain = _plain(numerals, self.mark)
        values: list[Value] = [*map(cast, plain)] if all(plain) else [cast(each) if each else None for each in plain]
        typed.body.values = values
        notable = computed | {d for d in dresses if d.qualifier or d.uncertainty or self._meaning(d)[0]}
        if self.unshared_unit:
            notable |= {dress for dress in dresses if dress.currency or dress.word}
        keys = {
            key
            for key, figure in figures.by_key.items()
            if figure and (figure.dress in notable or (key and not figure.numeral))
        }
        rich = self.draft.body.rich
        for row in figures.rows(keys | faults.keys()):
            figure = figures.by_key[figures.keys[row]]
            if figure is None or figures.keys[row] in faults:
                typed.reject(row, rich[row], faults[figures.keys[row]])
            elif rich[row]:
                self._finish_cell(typed.body, row, rich[row], figure.dress, convert=figure.dress in computed)
        if typed.type == "integer" and cast is Decimal:
            self._require_whole_numbers()

    def _finish_cell(self, cells: Cells, row: int, rich: str, dress: Dress, *, convert: bool) -> None:
        value = cells.values[row]
        annotation = self.context.annotate(rich, self._meaning(dress)[0])
        if annotation.marks and not (convert or dress.qualifier or dress.uncertainty or dress.exponent):
            cells.annotations[row] = annotation
            return
        annotation.qualifier = dress.qualifier
        if dress.uncertainty:
            annotation.uncertainty = Decimal(_plain([dress.uncertainty], self.mark)[0])
        if dress.exponent:
            value = cells.values[row] = Decimal(f"{value:f}{dress.exponent}")
        own = self._differs(dress) if convert else None
        if (
            own
            and isinstance(value, Decimal)
            and (to := conversion(own[0], self.typed.unit, own[1] or 1, self.typed.scale or 1))
        ):
            cells.values[row] = to(value)
            if annotation.uncertainty is not None:
                annotation.uncertainty = to.difference(annotation.uncertainty)
        is_unshared = self.unshared_unit and (dress.currency or dress.word)
        if own or is_unshared or value is None or annotation.marks or dress.qualifier or dress.uncertainty:
            cells.annotations[row] = annotation

    def _require_whole_numbers(self) -> None:
        values = self.typed.body.values
        for row, value in enumerate(values):
            if isinstance(value, Decimal) and value == value.to_integral_value():
                values[row] = int(value)
            elif value is not None:
                self.typed.reject(row, self.draft.body.rich[row], "is not a whole number")

    def _read_summary(self) -> None:
        """A summary may be a total, a mean or a P-value, so it keeps its printed numbers, or else its text."""
        texts = self.draft.summary
        figures = Figures(texts, self.context.legend)
        if not self.typed.evidence or "decimal mark" not in self.typed.evidence[0]:
            try:
                self.mark = choose_decimal_mark(self.draft, figures, self.context)[0]
            except Unsettled:
                self.mark = "?"
        if not self.context.legend.gives_brackets_a_meaning and "(" not in self.negative and self.declared:
            self.negative += ("(",)
        faults = {key: "" for key, figure in figures.by_key.items() if figure is None}
        for key, figure in figures.numbers.items():
            measure = self._meaning(figure.dress)[1]
            if (
                measure is None
                or self._notation_fault(figure.numeral, figure.dress)
                or (measure[1] and self._differs(figure.dress))
            ):
                faults[key] = ""
        cells = self.typed.summary
        for row, numeral in enumerate(_plain(self._numerals(figures, faults), self.mark)):
            rich, figure = texts.rich[row], figures.by_key[figures.keys[row]]
            if figure is None or figures.keys[row] in faults:
                cells.values.append(printed(rich))
                continue
            whole = self.typed.type == "integer" and "." not in numeral and not figure.dress.exponent
            cells.values.append(None if not numeral else int(numeral) if whole else Decimal(numeral))
            if rich:
                self._finish_cell(cells, row, rich, figure.dress, convert=False)
            if numeral and (own := self._differs(figure.dress)):
                cells.annotations.setdefault(row, Annotation(printed(rich))).unit = own[0]
