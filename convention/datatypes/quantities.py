"""What a column's numbers measure: its unit and scale, and what the word after each numeral means."""

from collections import Counter

from ...page.patterns import pattern
from ..marks import split_marks
from ..measures import Measure, header_measure, read_measure
from ..units import Conversion, conversion, factors, is_currency, is_same_currency
from .draft import Context, Draft
from .figures import Dress, Figures
from .notation import significance_letters

NO_MEASURE: Measure = None, None
_NO_MONEY = pattern(r"(?i)\b(?:shares\b|number of|ratio\b|percent|employees|headcount)|%")


class Quantity:
    """A column's unit and scale: as declared, else from its header, else from its cells.

    `unshared` is a unit that some cells print but that the column cannot claim for the rest.
    """

    def __init__(self, draft: Draft, context: Context) -> None:
        self._draft, self._context = draft, context
        self._meanings: dict[Dress, tuple[tuple[str, ...], Measure | None]] = {}
        self.unit, self.scale = header_measure(draft.path)
        self.unshared: str | None = None
        self.evidence = "the header gives the unit or scale" if self.unit or self.scale else None
        if declared := draft.declaration:
            if declared.unit is not None:
                if declared.unit != self.unit and self.unit and not is_currency(self.unit):
                    self.scale = None
                self.unit, self.evidence = declared.unit or None, None
            if declared.scale is not None:
                self.scale = declared.scale if declared.scale != 1 else None

    def meaning(self, dress: Dress) -> tuple[tuple[str, ...], Measure | None]:
        """A dress's marks, and its own measure; None if its word is neither marks nor a measure."""
        if not dress.word:
            return dress.marks, (dress.currency, None)
        if dress not in self._meanings:
            letters = self._letter_marks(dress)
            self._meanings[dress] = letters + dress.marks, (dress.currency, None) if letters else self._measure(dress)
        return self._meanings[dress]

    def _letter_marks(self, dress: Dress) -> tuple[str, ...]:
        word, legend = dress.word, self._context.legend
        if not word.isalpha() or len(word) > 8 or (not dress.glued and read_measure(word)):
            return ()
        letters = split_marks(word, legend.defined)
        if legend.defined.issuperset(letters):
            return letters
        may_show_significance = dress.letters and (self._draft.declaration or legend.speaks_of_letters)
        return letters if may_show_significance and not word.strip(significance_letters(self._context)) else ()

    def _measure(self, dress: Dress) -> Measure | None:
        word, declared = dress.word, self._draft.declaration
        if declared and declared.unit and (word == declared.unit or (factors(word) and not dress.letters)):
            return None if dress.currency else (word, None)
        measure = read_measure(word)
        # "1.5bn" and "5K" are too easily codes or units to be taken for a scale; "1.5 million" is plain.
        if measure is None or (dress.glued and (word == "K" or (measure[1] and word.isascii()))):
            return None
        return None if dress.currency and measure[0] else (dress.currency or measure[0], measure[1])

    def learn_from_cells(self, figures: Figures) -> set[str]:
        """Take an undeclared column's measure from its cells. Returns the keys of those whose measure others lack."""
        if not any(dress.word or dress.currency for dress in figures.dresses):
            return set()
        own = {key: self.meaning(figure.dress)[1] or NO_MEASURE for key, figure in figures.numbers.items()}
        bare = {key for key, measure in own.items() if measure == NO_MEASURE}
        measures = set(own.values()) - {NO_MEASURE}
        if not measures:
            return set()
        counts = Counter(map(own.get, figures.keys)) if len(measures) > 1 else Counter(measures)
        unit, scale = next(measure for measure, _ in counts.most_common() if measure and measure in measures)
        if self.unit and (bare or conversion(unit, self.unit) or is_same_currency(unit, self.unit)):
            return set()
        if bare and not _bare_cells_share(unit if len(measures) == 1 and not scale else None, figures, bare):
            return own.keys() - bare
        labels = self._context.drafts[0]
        if bare and labels.stub and any(_NO_MONEY.search(labels.body.rich[row][:200]) for row in figures.rows(bare)):
            self.unshared = unit
            return set()
        if unit == "%" or (self.unit and unit and not is_currency(unit)):
            self.scale = None
        self.unit, self.scale = unit or self.unit, scale or self.scale
        self.evidence = "the cells give the unit or scale"
        return set()

    def differing(self, dress: Dress) -> Measure | None:
        """A cell's own measure, if it is not the column's."""
        if not (dress.word or dress.currency):
            return None
        unit, scale = self.meaning(dress)[1] or NO_MEASURE
        if unit in (None, self.unshared) or is_same_currency(unit, self.unit):
            unit = self.unit
        # "$5" under "in millions" is five million; "500 g" under "thousand tonnes" is just 500 g.
        scale = scale or (self.scale if unit == self.unit else None)
        return None if (unit, scale) == (self.unit, self.scale) else (unit, scale)

    def conversion_from(self, own: Measure) -> Conversion | None:
        return conversion(own[0], self.unit, own[1] or 1, self.scale or 1)

    def fault(self, dress: Dress) -> str | None:
        own = self.differing(dress)
        if own is None or self.conversion_from(own):
            return None
        if self.unit is None:
            return "has a unit, but its column has none"
        return f"is in {own[0]}, which does not convert to {self.unit}"


def _bare_cells_share(unit: str | None, figures: Figures, bare: set[str]) -> bool:
    """Whether bare numbers are in the others' unit: accounts print `$` and `%` only on the first and last lines."""
    if not any(figures.texts[row].strip("0.,") for row in figures.rows(bare)):
        return True
    if unit != "%":
        return unit is not None and is_currency(unit)
    rows = figures.rows(figures.numbers)
    dressed = [row for row in rows if figures.keys[row] not in bare]
    return dressed[0] == rows[0] and set(dressed) <= {rows[0], rows[-1]}
