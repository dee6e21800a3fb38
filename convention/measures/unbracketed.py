"""What a header or label states outside brackets: `Sales £m`, `Area, km²`, `Revenue in millions`."""

from ...spec.vocabulary import meanings, word_set
from ...support.patterns import pattern
from ...support.phrases import lowered, mentions, phrases
from .brackets import SIGN_AND_THOUSAND, letter_statements, round_sum
from .digit_scales import ends_in_per, is_counted_in_thousands, is_introduced
from .letter_scales import may_be_initial_and_scale
from .lists import SEGMENTS, listed_statements
from .model import Statement, broad_kinds, statement_of
from .periods import YEAR, ends_in_figure
from .quantities import Kind, is_vague, kinds_in
from .symbols import NO_MEASURE, Measure, Phrase, may_name_measure, read_phrase, scale_words
from .units import factors, is_common_currency, is_currency

_INTRODUCED = pattern(r"(?:,(?!\d) ?| / |[：、，] ?|: )(?=(.{1,60}))")
_PERCENT_SIGN = pattern(rf"^[%％] ?(?![\d(])|(?<=[^\d( ]) ?[%％]$|(?<={YEAR}) [%％]$")
_WORD_AFTER_COMMA = pattern(r"(?<=[,:–-] )(?![A-ZА-Я])\w+\.? ")
_LETTER_THEN_LIST = pattern(" [KM],? ")  # `in K, except per share`
_FACTOR = pattern(r"(?:×|\bx|,) ?1[,.]?0")


def _is_abbreviation(text: str) -> bool:
    """Alone in a header, `GB`, `Min` and `days` are names sooner than units."""
    is_short = len(text) < 4 and text.isalnum() and (text.isupper() or text.istitle() or text.islower())
    is_sure = text in word_set("units.sure_alone") or is_common_currency(text) or (len(text) == 3 and text[0].islower())
    return (is_short and not is_sure) or lowered(text) in word_set("units.names_alone")


def _with_scale_word(text: str, whole: Phrase | None, language: str | None) -> list[Statement]:
    """`whole` is the text read as one phrase, which has other words beside its measure."""
    found = listed_statements(text, language, is_prose=False)
    if whole is None:
        return found
    is_amid_words = whole.before and whole.after and not (whole.is_unclear or whole.is_introduced or whole.measure.unit)
    follows_comma = any(
        _WORD_AFTER_COMMA.match(text, each.start)
        or (text.endswith(", ", 0, each.start) and is_counted_in_thousands(text[each.end :].strip(" .")))
        for each in scale_words(text, language)
    )
    if (is_amid_words and not (follows_comma or _FACTOR.search(text))) or not found:
        return [Statement(text, NO_MEASURE, is_unclear=True, is_doubtful=True)]
    # Without `in` or a unit, a scale word at the start may be part of a name: Thousand Oaks.
    starts_name = whole.after[:1].isupper() and not (whole.is_introduced or whole.before)
    is_name = starts_name and not broad_kinds(whole.after) and not mentions(text, "scales.exceptions")
    # `Trusted by thousands`
    is_boast = (
        lowered(whole.before).rpartition(" ")[2] in word_set("quantities.prepositions") and not whole.measure.unit
    )
    return [each._replace(is_doubtful=is_name or is_boast or _starts_sentence(text, whole)) for each in found]


def _starts_sentence(text: str, phrase: Phrase) -> bool:
    """`Thousands flee floods` and `Billion-dollar storms`, but not `Thousands of lambs` or `Thousands, adjusted`."""
    if phrase.before or phrase.is_introduced or not phrase.after or mentions(text, "scales.exceptions"):
        return False
    scale, words = text.partition(phrase.after)[0], SEGMENTS.split(phrase.after)[0].split()
    is_adjective = lowered(phrase.measure.unit or "") in word_set("currencies.adjectives")  # `Million dollar homes`
    if phrase.after[0] == "-" or (is_adjective and not phrases("scales.per").at_start(phrase.after)):
        return True
    if phrase.measure.unit or SEGMENTS.search(scale) or any(map(is_currency, words)):
        return False
    is_joined = lowered(scale.rstrip().rpartition(" ")[2]) in word_set("scales.fillers")  # by `of`
    return len(words) > 3 or not (is_joined or broad_kinds(phrase.after) or text[0].islower())


def _is_measure_of(name: str, word: str, measure: Measure) -> bool:
    """Whether a header's last word is the measure of the rest: `Revenue $`, `Sales Mkr`, `Area km²`, `Height m`."""
    if ends_in_figure(name) or word == "%" or ends_in_per(name):
        return False
    if all(measure) or "/" in word or not word[0].isalnum():
        return True
    last = name.rpartition(" ")[2]
    if is_currency(last) or Kind.MONEY in kinds_in(name) or lowered(word) in word_set("units.names_alone"):
        return False
    if name[-1:].isdigit():
        return not _is_abbreviation(word)
    if not factors(word) or word in meanings("units.spellings"):
        return False
    is_word = word.isalpha() and (word.islower() or word.istitle() or word.isupper())
    return not is_word or word in word_set("units.sure_alone") or kinds_in(last) == (Kind.PHYSICAL,)


def _may_end_in_scale(text: str) -> bool:
    """`Revenue M` and `2025 Rm` may be millions, or may not."""
    name, _, letters = text.rpartition(" ")
    if letters in ("k", "K", "m", "M", "MM"):
        return name[-1:].isalpha() and kinds_in(name.rpartition(" ")[2]) == (Kind.MONEY,) and not is_vague(name)
    is_dated = name[-1:].isdigit() and not ends_in_figure(name)
    return may_be_initial_and_scale(letters) and (is_dated or name.endswith(",") or Kind.MONEY in kinds_in(name))


def unbracketed_statements(text: str, language: str | None) -> list[Statement]:
    """As its whole text, after a comma, or with `in`."""
    if _may_end_in_scale(text):
        return [Statement(text, NO_MEASURE, is_unclear=True)]
    first_word = lowered(text.partition(" ")[0])
    if not may_name_measure(text, language) and first_word not in word_set("units.percent"):
        return listed_statements(text, language, is_prose=True) if _LETTER_THEN_LIST.search(text) else []
    if SIGN_AND_THOUSAND.fullmatch(text):
        return [round_sum(text)._replace(is_whole=True)]
    whole = read_phrase(text, language)
    if whole and whole.is_exact:
        is_doubtful = _is_abbreviation(text) and not (all(whole.measure) and text.istitle())  # `Mkr`
        return [statement_of(text, whole)._replace(is_whole=True, is_doubtful=is_doubtful)]
    if whole or scale_words(text, language):
        return _with_scale_word(text, whole, language)
    if " " not in text and text.isascii() and "," not in text:
        return [Statement(text, Measure("%"))] if "%" in text and _PERCENT_SIGN.search(text) else []
    tails = _INTRODUCED.findall(text.rstrip("."))
    tails += [text[each.end :] for each in phrases("scales.introducers").find(text)]
    for tail in [*tails, text.rpartition(" ")[2]]:
        if tail in tails and SIGN_AND_THOUSAND.fullmatch(tail):
            return [round_sum(tail)]
        if not (phrase := read_phrase(bare := tail.strip(), language)) or not phrase.is_exact:
            continue
        if bare in meanings("scales.after_currency") and tail in tails:  # `Sales in K` are not in kelvins
            lettered = letter_statements(bare, text.removesuffix(bare).rstrip(", "), language)
            if lettered and lettered[0].is_about_scale:
                return [lettered[0]._replace(text=text)]
        if tail in tails:
            if is_introduced(lead := text.removesuffix(tail)) and not mentions(lead, "scales.per"):
                phrase = phrase._replace(may_be_amount=False)
            return [statement_of(text, phrase)._replace(is_doubtful=len(bare) < 4 and _is_abbreviation(bare))]
        if _is_measure_of(text.removesuffix(tail).rstrip(), tail, phrase.measure):
            return [statement_of(text, phrase)]
    is_share = _PERCENT_SIGN.search(text) or (first_word in word_set("units.percent") and " point" not in text)
    return [Statement(text, Measure("%"))] if is_share else []
