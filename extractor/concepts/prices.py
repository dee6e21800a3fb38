"""The one prominent price of a page that prints it with no label."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, takewhile

from ...convention.datatypes.recognition import NUMERAL, currency_pattern, has_price, is_price
from ...page.text import HEADINGS
from ...support.patterns import pattern
from .amounts import plain_amounts
from .choice import Candidate, Choice
from .extraction import ValueExtractor
from .model import Concept
from .page_text import Box, PageText
from .price_names import (
    has_name,
    has_word,
    is_former,
    names_other_amount,
    names_reduced_price,
    names_regular_price,
    starts_before_tax,
    starts_difference,
    starts_rate,
)
from .tag_paths import tag_path

WEIGHTS = {
    "its element is named as a price": 2,
    "its element is named as today's price": 1,
    "it fills its element": 1,
    "it is set large or bold": 1,
    "it is near the main heading": 1,
    "it is next to the main heading": 1,
    "it lies in a menu, sidebar or footer": -2,
    "a sentence runs through it": -2,
    "another heading comes between": -1,
    "it lies in another heading's section": -3,
}
_ENOUGH = 3
# These only count against a price that has a rival: a shop may sell by the kilogram, or have no sale on.
_AGAINST_RIVALS = {"it is the regular price": -1, "it is before tax": -1, "it is a rate": -2, "it is an option's": -2}
# In lines from the main heading.
_NEXT_TO, _NEAR, _SEARCHED = range(-3, 13), range(-15, 41), range(-60, 121)
_LONGEST = 40
_MOST_LINES_IN_CARD = 12
_NUMERAL = pattern(NUMERAL)
_RUNS_ON = pattern(r"\d[.,]?\d|[.,]\d")
_LARGE = pattern(r"font[^;]*?(?:bold|[ :][2-9]\dpx)")
# The rest of a range, after its lower end.
_UP_TO = pattern(r" ?[-–—] ?\D{0,4}\d[\d.,]*+(?! ?%)")
_WORD_START = pattern(r"(?<= )\S")
# What stands before a surcharge, a reduction or one of several instalments.
_TERM = pattern(r"(?:[-+−–]|^ ?[x×](?: \w\w)?) *+$")
_DIGIT = pattern(r"\d")
_SENTENCE_END = pattern(r" [^\W\d_]++ [^\W\d_]++ [^\W\d_]")
_CURRENCY_AFTER = pattern(lambda: rf"^ ?{currency_pattern()}")
_WORDS = pattern(r"[^\W\d_]{4}")


class Prices:
    """The amounts of money around a page's main `heading`."""

    def __init__(self, shown: PageText, heading: Box) -> None:
        self._shown, self._heading = shown, heading
        self._line = shown.lines_of(heading).start
        self._around_heading = set(heading.upward())
        self._cards: dict[Box, bool] = {}

    def prominent(self, concept: Concept, named: Iterable[Box], extractor: ValueExtractor) -> Choice:
        """The price that stands out from the others, if one does. `named` are the elements named after the concept."""
        shown, ranked = self._shown, []
        named = set(named)
        for box in sorted({*self._priced_boxes(), *named}, key=lambda each: (each.first, each.stop)):
            text = self._with_currency(box) if shown.length_of(box) <= _LONGEST else ""
            if box in self._around_heading:
                continue
            is_one_number = len(set(_NUMERAL.findall(plain_amounts(text)))) == 1
            if not is_one_number or self._is_other_amount(box) or self.is_of_other_item(box):
                continue
            if _UP_TO.match(shown.text, shown.span(box)[1]):
                text = f"≥{text}"
            features = [name for name, is_present in self._features(box, text, box in named).items() if is_present]
            weight = sum(map(WEIGHTS.__getitem__, features))
            if weight >= _ENOUGH and not (extracted := extractor.extract(text, concept)).fault and extracted.value:
                source = f"the prominent price at {tag_path(box)}"
                reasons = [name for name in features if WEIGHTS[name] > 0]
                position = partial(shown.position, shown.starts[box.first])
                weight += sum(_AGAINST_RIVALS[name] for name, is_so in self._lesser_features(box).items() if is_so)
                ranked.append((weight, Candidate(text, position, extracted, source, reasons, is_unlabelled=True)))
        if not ranked:
            return Choice(None)
        most = max(weight for weight, _ in ranked)
        best, *others = (candidate for weight, candidate in ranked if weight == most)
        for other in others:
            if not other.extracted.agrees_with(best.extracted):
                return Choice(None, other, "is one of several prices that stand out alike, so none is taken")
        return Choice(best)

    def reduction(self, price: Candidate, concept: Concept, extractor: ValueExtractor) -> Candidate | None:
        """Another price under the heading, printed as `Sale: $9` or `Now $9`, which the model has no label for."""
        shown = self._shown
        for line in range(self._line + 1, min(self._line + _NEXT_TO.stop, len(shown.lines))):
            start, end = shown.line_span(line)
            for word in _WORD_START.finditer(shown.text, start, min(end, start + _LONGEST)):
                text = shown.text[word.start() : end]
                if is_price(text) and names_reduced_price(shown.text[start : word.start()]):
                    extracted = extractor.extract(text, concept)
                    if not (extracted.agrees_with(price.extracted) or self.is_of_other_item(shown.box_at(start))):
                        return Candidate(text, partial(shown.position, word.start()), extracted, "a sale price")
        return None

    def is_of_other_item(self, box: Box) -> bool:
        """Whether the element lies in a link to another page, a block of related items, or one card of several."""
        return any(
            _leads_away(each) or has_name(each, "find.other_item_names") or self._is_card(each)
            for each in self._apart_from_heading(box)
        )

    def _apart_from_heading(self, box: Box) -> Iterator[Box]:
        return takewhile(lambda each: each not in self._around_heading, box.upward())

    def _priced_boxes(self) -> Iterator[Box]:
        """For each number near the heading, the smallest element that shows it to be a price."""
        shown = self._shown
        first = shown.line_starts[max(self._line + _SEARCHED.start, 0)]
        last = shown.line_starts[min(self._line + _SEARCHED.stop, len(shown.lines))]
        for piece in range(shown.piece_at(first), shown.piece_at(last - 1) + 1):
            if _DIGIT.search(shown.text, shown.starts[piece], shown.starts[piece + 1]):
                small = self._small_boxes(shown.holder(piece))
                priced = [box for box in small if has_price(plain_amounts(self._with_currency(box)))]
                for box in (priced or [box for box in small if has_name(box, "find.price_names")])[:1]:
                    yield next((outer for outer in small[small.index(box) :] if self._has_whole_number(outer)), box)

    def _with_currency(self, box: Box) -> str:
        """The element's text; for a bare number, with the currency that the text before or after it may be."""
        shown = self._shown
        start, end = shown.span(box)
        text = shown.text[start:end]
        if not _NUMERAL.fullmatch(text):
            return text
        before = shown.piece_text(start - 1) if start else ""
        after = shown.piece_text(shown.starts[box.stop])
        return next(filter(is_price, (f"{before} {text}", f"{text} {after}")), text)

    def _has_whole_number(self, box: Box) -> bool:
        """Whether no digits run on from the element's own, as cents that are set apart do."""
        start, end = self._shown.span(box)
        text = self._shown.text
        return not (_RUNS_ON.match(text, max(start - 1, 0)) or _RUNS_ON.match(text, end - 1))

    def _small_boxes(self, box: Box) -> list[Box]:
        return list(takewhile(lambda each: self._shown.length_of(each) <= _LONGEST, islice(box.upward(), 4)))

    def _is_other_amount(self, box: Box) -> bool:
        """A former price, a saving, the cost of shipping or a basket's total."""
        shown = self._shown
        start, end = shown.span(box)
        if any(is_former(each) or has_name(each, "find.other_amount_names") for each in self._wrappers(box)):
            return True
        before = self._words_before(box)
        is_part = _TERM.search(before) or starts_difference(shown.text[end : end + _LONGEST].partition("\n")[0])
        return bool(is_part) or names_other_amount(before + shown.text[start:end])

    def _words_before(self, box: Box) -> str:
        shown = self._shown
        start = shown.span(box)[0]
        line = shown.line_at(start)
        before = shown.text[max(shown.line_starts[line], start - _LONGEST) : start]
        if not before.strip() and line and (shown.lines[line - 1].endswith(":") or self._is_second_of_two(box)):
            before = shown.lines[line - 1][-_LONGEST:]
        # Words before an earlier number are about that one, unless it is a copy for screen readers.
        return _DIGIT.split(before.rstrip().removesuffix(shown.text_of(box)) + " ")[-1]

    def _lesser_features(self, box: Box) -> dict[str, bool]:
        shown = self._shown
        start, end = shown.span(box)
        number = _NUMERAL.search(shown.text, start, end)
        stop = number.end() if number else end
        after = _CURRENCY_AFTER.sub("", shown.text[stop : stop + _LONGEST].partition("\n")[0])
        is_named_regular = any(has_name(each, "find.regular_words") for each in self._wrappers(box))
        words = self._words_before(box) + shown.text[start:stop]
        return {
            "it is the regular price": is_named_regular or names_regular_price(words),
            "it is before tax": starts_before_tax(after),
            "it is a rate": starts_rate(after),
            "it is an option's": any(map(_labels_option, islice(box.upward(), 4))),
        }

    def _wrappers(self, box: Box) -> Iterator[Box]:
        """The element, and those around it that hold no other number."""
        shown = self._shown
        own = set(_NUMERAL.findall(shown.text_of(box)))
        return (each for each in self._small_boxes(box) if own >= set(_NUMERAL.findall(shown.text_of(each))))

    def _is_second_of_two(self, box: Box) -> bool:
        """Whether the line above is its label, as in a table's row."""
        line = self._shown.lines_of(box).start
        lines = next((found for each in box.upward() if len(found := self._shown.lines_of(each)) > 1), None)
        return lines == range(line - 1, line + 1) and line - 1 != self._line

    def _features(self, box: Box, text: str, is_named: bool) -> dict[str, bool]:
        shown = self._shown
        line = shown.lines_of(box).start
        small, heading = self._small_boxes(box), self._heading_over(line)
        is_in_section = heading is not None and heading.parent in set(self._apart_from_heading(box))
        is_subtitle = heading is not None and shown.lines_of(heading).start == self._line + 1
        is_bare = box.parent is box.block
        is_in_sentence = is_bare and shown.piece_text(shown.line_starts[line]).count(" ") > 2
        before, _, after = shown.lines[line][: 10 * _LONGEST].partition(text)
        return {
            "its element is named as a price": is_named or any(has_name(each, "find.price_names") for each in small),
            "its element is named as today's price": any(has_name(each, "find.current_names") for each in small),
            "it fills its element": not _WORDS.search(text) and not is_in_sentence,
            "a sentence runs through it": is_bare and bool(before.strip() and _SENTENCE_END.match(after)),
            "it is set large or bold": any(map(_is_emphasised, (shown.holder(box.first), *small))),
            "it is near the main heading": line - self._line in _NEAR,
            "it is next to the main heading": line - self._line in _NEXT_TO,
            "it lies in a menu, sidebar or footer": shown.is_boilerplate(box),
            "another heading comes between": heading is not None and (is_in_section or not is_subtitle),
            "it lies in another heading's section": is_in_section,
        }

    def _heading_over(self, line: int) -> Box | None:
        """The nearest heading above a line, unless that is the main one, or is itself about a price."""
        shown = self._shown
        for above in range(line - 1, max(line - _NEAR.stop, -1), -1):
            block = shown.box_at(shown.line_starts[above]).block
            if block is self._heading.block:
                break
            if block.tag in HEADINGS and not has_price(shown.lines[above]):
                return None if has_word(shown.lines[above][:_LONGEST], "find.price_names") else block
        return None

    def _is_card(self, box: Box) -> bool:
        if box not in self._cards:
            siblings = box.parent.children if box.parent and self._has_link_and_price(box) else {}
            beside = filter(None, (siblings.get(box.place + step) for step in (-2, -1, 1, 2) if siblings))
            self._cards[box] = any(_is_alike(box, other) and self._has_link_and_price(other) for other in beside)
        return self._cards[box]

    def _has_link_and_price(self, box: Box) -> bool:
        shown = self._shown
        if len(shown.lines_of(box)) > _MOST_LINES_IN_CARD or box.stop - box.first > 4 * _MOST_LINES_IN_CARD:
            return False
        links = (link for piece in range(box.first, box.stop) if (link := shown.holder(piece).link))
        start, end = shown.span(box)
        return any(map(_leads_away, links)) and has_price(shown.text[start : min(end, start + 1000)])


def is_no_price(text: str) -> bool:
    """Whether the words beside a text's one amount make it something else: `Save $20`, `$20 deposit`."""
    around = _NUMERAL.split(text)
    if len(around) != 2:
        return False
    last_words = " ".join(around[0].split()[-3:])
    return names_other_amount(last_words) or starts_difference(_CURRENCY_AFTER.sub("", around[1]))


def _is_emphasised(box: Box) -> bool:
    return box.tag in HEADINGS or box.tag in ("b", "strong", "big") or _LARGE.search(box.attr("style")) is not None


def _labels_option(box: Box) -> bool:
    return box.tag == "label" and bool(box.attr("for") or box.element.select_one("input"))


def _is_alike(one: Box, other: Box) -> bool:
    return (one.tag, one.attr("class").split()[:1]) == (other.tag, other.attr("class").split()[:1])


def _leads_away(box: Box) -> bool:
    return box.tag == "a" and not (box.attr("href") or "#").startswith(("#", "javascript:"))
