"""What a column's numbers measure: its unit and scale, and what the word after each numeral means."""

from collections import Counter

from ...support.patterns import pattern
from ..measures.statements import Measure, header_measure, read_measure
from ..measures.units import Conversion, conversion, factors, is_currency, is_same_currency
from ..notes.marks import split_marks
from .notation import significance_letters
from .number_formats import Affixes, NumberCells
from .raw import Context, RawColumn

NO_MEASURE: Measure = None, None
_NO_MONEY = pattern(r"(?i)\b(?:shares\b|number of|ratio\b|percent|employees|headcount)|%")


class Quantity:
    """A column's unit and scale: as declared, else from its header, else from its cells.

    `unshared` is a unit that some cells print but that the column cannot claim for the rest.
    """

    def __init__(self, raw: RawColumn, context: Context) -> None:
        self._draft, self._context = raw, context
        self._meanings: dict[Affixes, tuple[tuple[str, ...], Measure | None]] = {}
        self.unit, self.scale = header_measure(raw.path)
        self.unshared: str | None = None
        self.evidence = "the header gives the unit or scale" if self.unit or self.scale else None
        if declared := raw.declaration:
            if declared.unit is not None:
                if declared.unit != self.unit and self.unit and not is_currency(self.unit):
                    self.scale = None
                self.unit, self.evidence = declared.unit or None, None
            if declared.scale is not None:
                self.scale = declared.scale if declared.scale != 1 else None

    def meaning(self, affixes: Affixes) -> tuple[tuple[str, ...], Measure | None]:
        """A dress's marks, and its own measure; None if its word is neither marks nor a measure."""
        if not affixes.word:
            return affixes.marks, (affixes.currency, None)
        if affixes not in self._meanings:
            letters = self._letter_marks(affixes)
            self._meanings[affixes] = (
                letters + affixes.marks,
                (affixes.currency, None) if letters else self._measure(affixes),
            )
        return self._meanings[affixes]

    def _letter_marks(self, affixes: Affixes) -> tuple[str, ...]:
        word, legend = affixes.word, self._context.legend
        if not word.isalpha() or len(word) > 8 or (not affixes.glued and read_measure(word)):
            return ()
        letters = split_marks(word, legend.defined)
        if legend.defined.issuperset(letters):
            return letters
        may_show_significance = affixes.letters and (self._draft.declaration or legend.speaks_of_letters)
        return letters if may_show_significance and not word.strip(significance_letters(self._context)) else ()

    def _measure(self, affixes: Affixes) -> Measure | None:
        word, declared = affixes.word, self._draft.declaration
        if declared and declared.unit and (word == declared.unit or (factors(word) and not affixes.letters)):
            return None if affixes.currency else (word, None)
        measure = read_measure(word)
        # "1.5bn" and "5K" are too easily codes or units to be taken for a scale; "1.5 million" is plain.
        if measure is None or (affixes.glued and (word == "K" or (measure[1] and word.isascii()))):
            return None
        return None if affixes.currency and measure[0] else (affixes.currency or measure[0], measure[1])

    def learn_from_cells(self, numbers: NumberCells) -> set[str]:
        """Take an undeclared column's measure from its cells. Returns the keys of those whose measure others lack."""
        if not any(affixes.word or affixes.currency for affixes in numbers.all_affixes):
            return set()
        own = {key: self.meaning(form.affixes)[1] or NO_MEASURE for key, form in numbers.numbers.items()}
        bare = {key for key, measure in own.items() if measure == NO_MEASURE}
        measures = set(own.values()) - {NO_MEASURE}
        if not measures:
            return set()
        counts = Counter(map(own.get, numbers.keys)) if len(measures) > 1 else Counter(measures)
        unit, scale = next(measure for measure, _ in counts.most_common() if measure and measure in measures)
        if self.unit and (bare or conversion(unit, self.unit) or is_same_currency(unit, self.unit)):
            return set()
        if bare and not _bare_cells_share(unit if len(measures) == 1 and not scale else None, numbers, bare):
            return own.keys() - bare
        labels = self._context.raw_columns[0]
        if bare and labels.stub and any(_NO_MONEY.search(labels.body.rich[row][:200]) for row in numbers.rows(bare)):
            self.unshared = unit
            return set()
        if unit == "%" or (self.unit and unit and not is_currency(unit)):
            self.scale = None
        self.unit, self.scale = unit or self.unit, scale or self.scale
        self.evidence = "the cells give the unit or scale"
        return set()

    def differing(self, affixes: Affixes) -> Measure | None:
        """A cell's own measure, if it is not the column's."""
        if not (affixes.word or affixes.currency):
            return None
        unit, scale = self.meaning(affixes)[1] or NO_MEASURE
        if unit in (None, self.unshared) or is_same_currency(unit, self.unit):
            unit = self.unit
        # "$5" under "in millions" is five million; "500 g" under "thousand tonnes" is just 500 g.
        scale = scale or (self.scale if unit == self.unit else None)
        return None if (unit, scale) == (self.unit, self.scale) else (unit, scale)

    def conversion_from(self, own: Measure) -> Conversion | None:
        return conversion(own[0], self.unit, own[1] or 1, self.scale or 1)

    def fault(self, affixes: Affixes) -> str | None:
        own = self.differing(affixes)
        if own is None or self.conversion_from(own):
            return None
        if self.unit is None:
            return "has a unit, but its column has none"
        return f"is in {own[0]}, which does not convert to {self.unit}"


def _bare_cells_share(unit: str | None, numbers: NumberCells, bare: set[str]) -> bool:
    """Whether bare numbers are in the others' unit: accounts print `$` and `%` only on the first and last lines."""
    if not any(numbers.texts[row].strip("0.,") for row in numbers.rows(bare)):
        return True
    if unit != "%":
        return unit is not None and is_currency(unit)
    rows = numbers.rows(numbers.numbers)
    affixed = [row for row in rows if numbers.keys[row] not in bare]
    return affixed[0] == rows[0] and set(affixed) <= {rows[0], rows[-1]}
