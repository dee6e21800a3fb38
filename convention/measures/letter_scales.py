"""A scale's letter beside a currency: `$m`, `k€`, `MSEK`, `USD in M`."""

import re

from ...spec.vocabulary import language_of, meanings, word_set, words
from ...support.patterns import pattern
from ...support.phrases import Found, lowered
from .digit_scales import is_introduced
from .local_scales import unless_disputed
from .quantities import Kind, kinds_in
from .units import is_common_currency, is_currency, is_wordlike_currency

_AFTER, _BEFORE = "scales.after_currency", "scales.before_currency"
_END = r"(?![\w&]|[-.]\w)"
_SIGN = "[$¢-¥₠-₿]"


def _currency() -> str:
    """Amid other words only a sign, a code or a listed short form will do."""
    return "|".join([f"[A-Z]{{0,2}}{_SIGN}", "[A-Z]{3}", *map(re.escape, words("currencies.short"))])


# Each pair is a lookahead, since one that is no measure may overlap one that is.
_LETTER_AFTER = pattern(
    lambda: (
        rf"(?<!\w)(?=(?P<pair>(?P<currency>{_currency()})(?P<gap>[ '’]?|[,;] (?=\w\w?(?:[,;)]|$)))"
        rf"(?P<letter>[A-Za-z]{{1,4}})){_END})"
    )
)
_LETTER_BEFORE = pattern(
    lambda: (
        rf"(?<![\w.'’&-])(?=(?P<pair>(?P<letter>[A-Za-z]{{1,3}}?)(?P<gap> ?)(?P<currency>{_currency()}))(?!\w| ?\d))"
    )
)
_LONE_CAPITAL = pattern(rf"(?<= )(?:K|MM?|B){_END}")
_MAY_HAVE_LETTER = pattern(lambda: "|".join([_SIGN, "[A-Z]{3}", *map(re.escape, words("currencies.short"))]))


def currency_and_scale(text: str, language: str | None) -> tuple[str, int] | None:
    """Those that the whole of `text` names. The scale is 0 if it is unclear."""
    if text.lower() in word_set("scales.lookalikes") or (_is_like_acronym(text) and text[0] in "GB"):
        return None
    for length in (1, 2, 3, 4):
        scale = meanings(_AFTER).get(text[-length:])
        if scale and is_currency(currency := text[:-length].strip(" '’")):
            return currency, unless_disputed(text[-length:], int(scale), language)
        scale = meanings(_BEFORE).get(text[:length])
        currency = text[length:].strip()
        if scale and is_currency(currency) and (text[0] not in "TB" or currency != "$"):
            return currency, unless_disputed(text[:length], int(scale), language)
    return None


def _is_like_acronym(text: str) -> bool:
    """Many an acronym happens to be a letter and the code of a rarer currency."""
    is_word = len(text) == 4 and text.isalpha() and text.isupper()
    return is_word and not (is_common_currency(text[1:]) or is_common_currency(text[:3]))


def may_be_initial_and_scale(text: str) -> bool:
    """`Rm` and `N bn` are millions of rand and billions of naira, or else other abbreviations."""
    initial, letters = text[:1], text[1:].lstrip(" '’")
    return initial in word_set("currencies.initials") and letters in ("m", "bn")


def scales_in_letters(text: str, language: str | None) -> list[Found[tuple[int, bool]]]:
    """Those anywhere in a text, in the form of scale words. One that may be a name has the scale 0: `Bonds USD B`."""
    if not _MAY_HAVE_LETTER.search(text):
        return []
    pairs = (match for each in (_LETTER_BEFORE, _LETTER_AFTER) for match in each.finditer(text))
    found = {match.span("letter"): scale for match in pairs if (scale := _scale_of(match, language)) is not None}
    for match in _LONE_CAPITAL.finditer(text):
        if match.span() not in found and is_introduced(text[: match.start()]) and _is_beside_currency(match):
            found[match.span()] = unless_disputed(match[0], int(meanings(_AFTER)[match[0]]), language)
    return [Found(*span, (scale, True)) for span, scale in found.items()]


def _scale_of(match: re.Match[str], language: str | None) -> int | None:
    pair, letter, gap, currency = match.group("pair", "letter", "gap", "currency")
    read = currency_and_scale(pair.replace(",", "").replace(";", ""), language)
    if not read or read[0] != currency or is_currency(pair) or is_wordlike_currency(currency):
        return None
    if _is_like_acronym(pair) and not is_introduced(match.string[: match.start()]):
        return None
    if (own := language_of(language)) and pair in word_set("scales.unclear", own):
        return 0
    if not gap or len(letter) > 1 or pair == match.string:
        return read[1]
    lead = match.string[: match.start()].rstrip()
    if lowered(lead).rpartition(" ")[2] in word_set("codes.names"):
        return None  # `Class M USD`
    if pair.startswith(currency):
        return read[1] if letter in "kKmM" or not currency.isalpha() else 0
    # The letter may be the last word of a name: `Plan B €`.
    return read[1] if not lead[-1:].isalpha() or is_introduced(lead) or Kind.MONEY in kinds_in(lead) else 0


def _is_beside_currency(match: re.Match[str]) -> bool:
    """`USD in M` and `in MM of USD`."""
    before, after = match.string[: match.start()].split(), match.string[match.end() :].split()
    return any(is_currency(word.strip("(),")) for word in (*before[-2:], *after[:2]))
