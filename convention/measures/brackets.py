"""What a text states in brackets: `Yield (kg)`, `Value ($1,000)`."""

from collections.abc import Iterator

from ...spec.vocabulary import word_set
from ...support.patterns import pattern
from ...support.phrases import lowered
from .digit_scales import may_count_in_thousands
from .letter_scales import may_be_initial_and_scale
from .letters import read_letters
from .lists import listed_statements
from .model import Statement, broad_kinds, statement_of
from .quantities import Kind, kinds_in
from .symbols import NO_MEASURE, Measure, Phrase, ends_in_unit, read_phrase, unit_named

BRACKETED = pattern(r"[(\[（【]((?:[^()\[\]（）【】]|\([^()]{0,20}\)){1,200})[)\]）】]")
OPENING = pattern(r"[(\[（【]")
SIGN_AND_THOUSAND = pattern(r"[$€£]1[,.]?000(?:[,.]?000)?")


def bracketed_statements(text: str, language: str | None, *, is_prose: bool) -> Iterator[Statement]:
    for match in BRACKETED.finditer(text):
        inside, before = match[1].strip(), text[: match.start()]
        if inside == "s" and before[-1:].isalpha():  # "Goal(s)" is a plural
            continue
        found = listed_statements(inside, language, is_prose=is_prose)
        if len(inside) < 4 and inside.isalpha() and not (is_prose and found and found[0].measure.scale):
            found = letter_statements(inside, before, language)
            found = [each for each in found if not (is_prose and each.is_doubtful and each.is_unclear)]
        elif inside[-2:-1] == " " and lowered(inside[:-2]) in word_set("scales.introducers"):
            found = [each for each in letter_statements(inside[-1], before, language) if each.measure.scale] or found
        elif not found and SIGN_AND_THOUSAND.fullmatch(inside):
            found = [round_sum(inside)._replace(is_unclear=is_prose and bool(before))]
        elif may_be_initial_and_scale(inside) or (found and _may_be_name(inside, before, language)):
            found = [Statement(inside, NO_MEASURE, is_unclear=True)]
        elif not (found or is_prose) and may_count_in_thousands(inside):
            found = [Statement(inside, NO_MEASURE, is_unclear=True, is_doubtful=True)]
        last_word = before.rstrip().rpartition(" ")[2].rpartition(",")[2]
        for each in found:
            is_secondary = each.measure == ("%", None) and kinds_in(last_word) == (Kind.COUNT_ALONE,)
            yield each._replace(is_bracketed=True, is_secondary=is_secondary, unit_before=unit_named(last_word))


def _may_be_name(inside: str, before: str, language: str | None) -> bool:
    """`Offices (Thousand Oaks)` cannot be told from `Flock (Thousand Lambs)`."""
    phrase = read_phrase(inside, language) if before and inside.istitle() else None
    if not phrase or phrase.before or phrase.is_introduced or phrase.measure.unit or not phrase.after:
        return False
    is_next = inside.partition(" ")[2] == phrase.after and "," not in inside
    return is_next and not (broad_kinds(phrase.after) or ends_in_unit(phrase.after.split(), language))


def round_sum(text: str) -> Statement:
    """`$1,000` is a scale in `Value ($1,000)`, though not in `Loans over $1,000`."""
    return statement_of(text, Phrase(Measure(text[0], 10 ** text.count("0")), may_be_amount=True))


def letter_statements(letters: str, before: str, language: str | None) -> list[Statement]:
    if not (read := read_letters(letters, before, language)):
        return []
    text = f"{before}({letters})" if read.measure.scale or read.is_unclear else letters
    return [statement_of(text, Phrase(read.measure))._replace(is_unclear=read.is_unclear, is_doubtful=read.is_doubtful)]
