"""What the lines beside a table say that its figures are in."""

from functools import lru_cache

from ...support.patterns import pattern
from ...support.phrases import mentions, phrases
from .brackets import BRACKETED, OPENING, bracketed_statements
from .digit_scales import ROUND_FIGURE, is_introduced
from .lists import is_in_scaled_money, listed_statements
from .long_measures import long_measures
from .model import Statement, broad_kinds, statement_of
from .quantities import Kind
from .statements import LONGEST, statements_in
from .symbols import NO_MEASURE, Measure, is_lone_scale, read_phrase, scale_words
from .units import is_currency

_CLAUSES = pattern(r"[;:：] |(?:(?<=[\w)]{5})|(?<=0s)|(?<=[A-Z]{3}))\. |\. (?=\w+: )|[;。；\n]| [-–—|/] ")
_ROUND_FIGURE = pattern(rf"(?<![\d.,]){ROUND_FIGURE}")
_ZEROS = pattern(r"(?<![\d.,])(?<!\d )000(?!\d)")
_CLOSING = pattern(r"[(\[（]([^()\[\]（）]{3,60})[)\]）]$|(?:, |[、，：] ?)((?!.*, )(?:\S++ ){0,5}\S++)$")
_LONGEST_REMARK = 160


@lru_cache(maxsize=2048)
def statements_in_prose(text: str, language: str | None = None) -> tuple[Statement, ...]:
    """What a line beside a table states. Prose speaks of millions for other reasons too, so the wording is narrower."""
    text = text[-LONGEST:].strip()
    found = list(bracketed_statements(text, language, is_prose=True)) if OPENING.search(text) else []
    # A unit counts only if it closes the line.
    closes = text.rstrip(" :.：").endswith((")", "）", "]")) and len(found) == 1
    found = [each for each in found if each.is_about_scale or (closes and not each.is_doubtful)]
    if not found and (scale_words(text, language) or "000" in text or "100" in text or len(text) < 30):
        is_one_phrase = (whole := read_phrase(text, language)) and whole.is_exact
        for clause in [text] if is_one_phrase else _CLAUSES.split(BRACKETED.sub(" ", text)):
            found += [
                each for each in listed_statements(clause.strip(" .:"), language, is_prose=True) if each.is_about_scale
            ]
        if not found and phrases("scales.unit_labels").at_start(text) and (phrase := read_phrase(text, language)):
            found = [statement_of(text, phrase)]
    if len(text) < 4 and text.isalpha() and text.isupper() and text.isascii():  # `MN` and `MDR` are names too
        found = [each._replace(is_unclear=True) for each in found]
    found = found or _in_few_words(text, language) or long_measures(text, language)
    if any(each.may_be_amount for each in found) and not BRACKETED.fullmatch(text):
        is_alone = read_phrase(text, language) is not None
        found = [each._replace(is_unclear=True) if each.may_be_amount else each for each in found]
        found = [each for each in found if is_alone or not each.may_be_amount]
    found = found or _unread_scale(text, language) or _closing_scale(text, language) or _opening_scale(text, language)
    return tuple(each._replace(is_secondary=False, unit_before=None) for each in found)


def scales_in_prose(text: str, language: str | None) -> list[Statement]:
    """Only what it says of a scale, from a text with its white space as written."""
    return [each for each in statements_in_prose(" ".join(text.split()), language) if each.is_about_scale]


def _in_few_words(line: str, language: str | None) -> list[Statement]:
    """A scale with words that we do not know: `Billions of chained 2017 dollars`, `thousand lambs`, `RM'000`."""
    words = BRACKETED.sub("", line).split() if len(line) < 60 else []
    phrase = read_phrase(" ".join(words), language) if 0 < len(words) < 7 else None
    if not phrase or not phrase.measure.scale:
        return []
    rest = f"{phrase.before} {phrase.after}".split()
    if not phrase.before and is_currency(words[-1]):
        return [statement_of(line, phrase._replace(measure=Measure(words[-1], phrase.measure.scale)))]
    if is_in_scaled_money(phrase):  # `Group results £m`
        return [statement_of(line, phrase)._replace(is_unclear=bool(phrase.after))]
    if len(rest) != 1 or (phrase.after[:1].isupper() and not line[0].islower()):  # a sentence, or a name
        return []
    is_sure = "000" in line or (line[0].islower() and not phrase.before) or Kind.COUNT in broad_kinds(phrase.after)
    return [statement_of(line, phrase)._replace(is_unclear=not is_sure)]


def _unread_scale(line: str, language: str | None) -> list[Statement]:
    """A line that seems to scale the figures, in words that we cannot follow: `Multiply by 1,000`, `in K`."""
    if len(line) > _LONGEST_REMARK:
        return []
    scales = scale_words(line, language)
    is_told = (
        any(_follows_introducer(line[: each.start]) for each in scales)
        or ((scales or _ROUND_FIGURE.search(line)) and mentions(line, "scales.multiplying", "scales.rounding"))
        or (mentions(line, "scales.omitting") and _names_zeros(line))
        or (len(line) < 40 and is_lone_scale(line))
    )
    return [Statement(line, NO_MEASURE, is_unclear=True)] if is_told else []


def _names_zeros(line: str) -> bool:
    return mentions(line, "scales.zeros") or bool(_ZEROS.search(line))


def _follows_introducer(before: str) -> bool:
    """Whether `in`, `in USD` or `in constant 2015 USD` stands before a scale word."""
    words = before.split()
    has_currency = bool(words) and is_currency(words[-1])
    return any(map(is_introduced, words[-4:-1])) if has_currency else is_introduced(before)


def _closing_scale(line: str, language: str | None) -> list[Statement]:
    """A few words that close a line, in brackets or after a comma, and that a header would take for a scale.

    They are sure only if the brackets are the whole line.
    """
    is_sentence = line.endswith("。") or (line.endswith(".") and not is_currency(line.rpartition(" ")[2]))
    if is_sentence or not (closing := _CLOSING.search(line[-80:])):
        return []
    words, is_whole = closing[1] or closing[2], closing[1] is not None and closing[0] == line
    if words.istitle() and words[0].isalpha() and not is_whole:  # a name
        return []
    found = [each for each in statements_in(f"({words})", language) if each.is_about_scale and not each.is_doubtful]
    return [each._replace(is_unclear=each.is_unclear or each.may_be_amount or not is_whole) for each in found]


def _opening_scale(line: str, language: str | None) -> list[Statement]:
    """A short line that opens with a scale and its unit, and goes on in words that we do not know."""
    phrase = read_phrase(line, language) if len(line) < 80 and not line.endswith((".", "?", "!")) else None
    is_opened = phrase and all(phrase.measure) and not phrase.before
    return [Statement(line, NO_MEASURE, is_unclear=True)] if is_opened else []
