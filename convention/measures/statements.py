"""What a header, a label or a line says that figures are in: `Yield (kg)`, `in millions, except per share data`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...spec.vocabulary import meanings, word_set
from ...support.patterns import pattern
from ...support.phrases import lowered, mentions, phrases
from .digit_scales import ends_in_per, is_counted_in_thousands, is_introduced, may_count_in_thousands
from .letter_scales import may_be_initial_and_scale
from .letters import read_letters
from .periods import YEAR, ends_in_figure
from .quantities import Kind, is_vague, kinds_in
from .symbols import (
    NO_MEASURE,
    Measure,
    Phrase,
    ends_in_unit,
    lone_letter,
    may_name_measure,
    read_phrase,
    scale_words,
    unit_named,
)
from .units import factors, is_common_currency, is_currency


class Statement(NamedTuple):
    """A measure that `text` states.

    It is for the kinds in `subjects`, if there are any, and never for `exceptions` or labels with `excepted_words`.
    `topics` are the kinds that the text around it names.
    """

    text: str
    measure: Measure
    subjects: frozenset[Kind] = frozenset()
    exceptions: frozenset[Kind] = frozenset()
    excepted_words: frozenset[str] = frozenset()
    topics: frozenset[Kind] = frozenset()
    # It speaks of a scale, but not clearly of one.
    is_unclear: bool = False
    # Its letters may as well be an abbreviation: `GB`, `(m)`.
    is_doubtful: bool = False
    # It is the whole text, or in brackets; `unit_before` is the other unit in `Height in feet (m)`.
    is_whole: bool = False
    is_bracketed: bool = False
    unit_before: str | None = None
    # It is for the second number in each cell: `n (%)`.
    is_secondary: bool = False
    # It may as well be a sum of money: `USD 1,000`.
    may_be_amount: bool = False
    # What the text says is in this measure: `revenue` of `revenue in millions`.
    subject: str = ""

    @property
    def is_about_scale(self) -> bool:
        return bool(self.measure.scale or self.is_unclear)

    def is_for_second_number(self, first: str) -> bool:
        """`first` is what stands before the second number of a cell, as in `Printed.second_follows`."""
        unit, scale = self.measure
        is_mirrored = bool(self.unit_before and first) or (unit == "%" and first == "count")
        return self.is_secondary or (self.is_bracketed and is_mirrored and not scale)


BRACKETED = pattern(r"[(\[（【]((?:[^()\[\]（）【】]|\([^()]{0,20}\)){1,200})[)\]）】]")
OPENING = pattern(r"[(\[（【]")
_SEGMENTS = pattern(r"[;；、，]|,(?!\d)| [-–—] | (?=\w\w：)|[/／](?=\s*[^\W\d_a-zA-Zµμа-я%]{2}|\s*％)")
_INTRODUCED = pattern(r"(?:,(?!\d) ?| / |[：、，] ?|: )(?=(.{1,60}))")
_PERCENT_SIGN = pattern(rf"^[%％] ?(?![\d(])|(?<=[^\d( ]) ?[%％]$|(?<={YEAR}) [%％]$")
_WORD = pattern(r"[^\W\d_]{4,}")
_SPACE_IN_UNIT = pattern(r" (?:(?=[²³⁻])|(?<=[$€£] )(?=/ ?[a-z])|(?<=[$€£] / )(?=[a-z]))")  # `m ²`, `€ / m`
_WORD_AFTER_COMMA = pattern(r"(?<=[,:–-] )(?![A-ZА-Я])\w+\.? ")
_LETTER_THEN_LIST = pattern(" [KM],? ")  # `in K, except per share`
_TIMES_POWER = pattern(r"\w ?[×x·] ?10[\^¹²³⁴-⁹]")
# `Height (cm) ≥ 180` counts those who are so tall.
_THRESHOLD = pattern(r"\) ?[<>≤≥]=? ?\d[\d.,]*+(?:,? \w ?\(%\))?$")
_FACTOR = pattern(r"(?:×|\bx|,) ?1[,.]?0")
_SIGN_AND_THOUSAND = pattern(r"[$€£]1[,.]?000(?:[,.]?000)?")
_BROADER_KINDS = {
    Kind.MAYBE_SHARES: Kind.SHARES,
    Kind.COUNT_ALONE: Kind.COUNT,
    Kind.SURE_RATIO: Kind.RATIO,
    Kind.PER_THING: Kind.PER_SHARE,
}
_SUBJECT_KINDS = frozenset({Kind.SHARES, Kind.COUNT, Kind.PHYSICAL})
LONGEST = 400


def stems(text: str) -> frozenset[str]:
    return frozenset(word.rstrip("s") for word in _WORD.findall(lowered(text[:200])))


def broad_kinds(text: str) -> frozenset[Kind]:
    return frozenset(_BROADER_KINDS.get(kind, kind) for kind in kinds_in(text)) if text else frozenset()


def statement_of(text: str, phrase: Phrase, subject: str = "") -> Statement:
    unit = phrase.measure.unit
    words = f"{subject} {phrase.before} {phrase.after}".strip()
    subjects = broad_kinds(words) & _SUBJECT_KINDS
    if unit and not is_currency(unit) and phrase.measure.scale:
        subjects |= broad_kinds(unit) & _SUBJECT_KINDS
    currency = unit if is_currency(unit) else next(filter(is_currency, words.replace(",", " ").split()), None)
    if currency:
        subjects |= {Kind.MONEY}
    measure = Measure(unit or currency, phrase.measure.scale) if not phrase.is_unclear else NO_MEASURE
    statement = Statement(text, measure, subjects, is_unclear=phrase.is_unclear, may_be_amount=phrase.may_be_amount)
    return statement._replace(subject=f"{subject} {phrase.before}".strip()) if subject or phrase.before else statement


def _segments(text: str, language: str | None) -> list[str]:
    """The parts of a list. `and` parts only what has a scale on each side, unlike `dollars and shares in millions`."""
    segments = []
    for segment in _SEGMENTS.split(text):
        scales = scale_words(segment, language)
        joints = phrases("scales.conjunctions").find(segment) if len(scales) > 1 else []
        joint = next((each for each in joints if scales[0].end <= each.start < scales[-1].start), None)
        segments += [segment[: joint.start], segment[joint.end :]] if joint else [segment]
    return [segment.strip() for segment in segments if segment.strip()]


def is_in_scaled_money(phrase: Phrase) -> bool:
    """Whether it has a scale and a currency's sign or code, which no sentence has by chance."""
    unit, scale = phrase.measure
    return bool(scale and unit and is_currency(unit) and not (len(unit) > 3 and unit.isalpha()))


def _is_plain(phrase: Phrase) -> bool:
    """Whether even in prose it can only be a statement."""
    if not phrase.after:
        return phrase.is_introduced or not phrase.before
    return not phrase.before and phrase.after.count(" ") < 2 and is_in_scaled_money(phrase)


def listed_statements(text: str, language: str | None, *, is_prose: bool) -> list[Statement]:
    """The statements in a list such as `dollars in millions, shares in thousands, except per share data`."""
    if (whole := read_phrase(text, language)) and whole.is_exact:
        return [statement_of(text, whole)]
    turn = next(iter(phrases("scales.exceptions").find(text)), None)
    head, tail = (text[: turn.start], text[turn.end :]) if turn else (text, "")
    if turn and not tail.strip(" .。"):  # Japanese and Korean put the word last
        head, _, tail = head.replace("、", ",").replace("，", ",").partition(",")
    found: list[Statement] = []
    waiting = ""
    for segment in (segments := _segments(head, language)):
        phrase = (turn and lone_letter(segment)) or read_phrase(segment, language)
        if phrase is None or (is_prose and not _is_plain(phrase)):
            waiting = segment
            continue
        statement = statement_of(text, phrase, waiting if phrase.is_exact and phrase.measure.scale else "")
        if len(segment) == 2 and segment.isalpha() and segment.isupper() and phrase.measure.scale:
            statement = statement._replace(is_doubtful=True)  # MN is a state too
        last = found[-1].measure if found else NO_MEASURE
        if NO_MEASURE not in (last, statement.measure) and (both := last.completed_by(statement.measure)):
            statement = statement_of(text, Phrase(both))  # `USD, thousands`
            found.pop()
        found.append(statement)
        waiting = ""
    is_one_unit = len(found) == 1 and not found[0].measure.scale and not found[0].is_unclear
    if is_one_unit and (len(segments) > 2 or word_set("numbers.interval").issuperset(map(lowered, segments))):
        return []  # one item of a list of other things, as in `[min, max]`
    return _with_exceptions(found, tail, language) if tail and found else found


def _with_exceptions(found: list[Statement], tail: str, language: str | None) -> list[Statement]:
    """An exception may have a scale of its own: `except shares, which are in thousands, and per share data`."""
    own = []
    if scales := scale_words(tail, language):
        subjects = broad_kinds(tail[: scales[0].start]) & _SUBJECT_KINDS or broad_kinds(tail) & _SUBJECT_KINDS
        is_clear = len(scales) == 1 and bool(subjects)
        measure = Measure(None, scales[0].meaning[0]) if is_clear else NO_MEASURE
        own = [Statement(found[0].text, measure, subjects, is_unclear=not is_clear)]
    exceptions = broad_kinds(tail) - {Kind.MONEY}
    words = stems(tail) - word_set("scales.general_words") if not exceptions else frozenset()
    return [each._replace(exceptions=exceptions, excepted_words=words) for each in found] + own


def bracketed_statements(text: str, language: str | None, *, is_prose: bool) -> Iterator[Statement]:
    for match in BRACKETED.finditer(text):
        inside, before = match[1].strip(), text[: match.start()]
        if inside == "s" and before[-1:].isalpha():  # "Goal(s)" is a plural
            continue
        found = listed_statements(inside, language, is_prose=is_prose)
        if len(inside) < 4 and inside.isalpha() and not (is_prose and found and found[0].measure.scale):
            found = _letters(inside, before, language)
            found = [each for each in found if not (is_prose and each.is_doubtful and each.is_unclear)]
        elif inside[-2:-1] == " " and lowered(inside[:-2]) in word_set("scales.introducers"):
            found = [each for each in _letters(inside[-1], before, language) if each.measure.scale] or found
        elif not found and _SIGN_AND_THOUSAND.fullmatch(inside):
            found = [_round_sum(inside)._replace(is_unclear=is_prose and bool(before))]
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


def _round_sum(text: str) -> Statement:
    """`$1,000` is a scale in `Value ($1,000)`, though not in `Loans over $1,000`."""
    return statement_of(text, Phrase(Measure(text[0], 10 ** text.count("0")), may_be_amount=True))


def _letters(letters: str, before: str, language: str | None) -> list[Statement]:
    if not (read := read_letters(letters, before, language)):
        return []
    text = f"{before}({letters})" if read.measure.scale or read.is_unclear else letters
    return [statement_of(text, Phrase(read.measure))._replace(is_unclear=read.is_unclear, is_doubtful=read.is_doubtful)]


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
    scale, words = text.partition(phrase.after)[0], _SEGMENTS.split(phrase.after)[0].split()
    is_adjective = lowered(phrase.measure.unit or "") in word_set("currencies.adjectives")  # `Million dollar homes`
    if phrase.after[0] == "-" or (is_adjective and not phrases("scales.per").at_start(phrase.after)):
        return True
    if phrase.measure.unit or _SEGMENTS.search(scale) or any(map(is_currency, words)):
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


def _unbracketed(text: str, language: str | None) -> list[Statement]:
    """What a header or label says outside brackets: as its whole text, after a comma, or with `in`."""
    if _may_end_in_scale(text):
        return [Statement(text, NO_MEASURE, is_unclear=True)]
    first_word = lowered(text.partition(" ")[0])
    if not may_name_measure(text, language) and first_word not in word_set("units.percent"):
        return listed_statements(text, language, is_prose=True) if _LETTER_THEN_LIST.search(text) else []
    if _SIGN_AND_THOUSAND.fullmatch(text):
        return [_round_sum(text)._replace(is_whole=True)]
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
        if tail in tails and _SIGN_AND_THOUSAND.fullmatch(tail):
            return [_round_sum(tail)]
        if not (phrase := read_phrase(bare := tail.strip(), language)) or not phrase.is_exact:
            continue
        if bare in meanings("scales.after_currency") and tail in tails:  # `Sales in K` are not in kelvins
            lettered = _letters(bare, text.removesuffix(bare).rstrip(", "), language)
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


@lru_cache(maxsize=8192)
def statements_in(text: str, language: str | None = None) -> tuple[Statement, ...]:
    """What a header, label or caption states."""
    text = _SPACE_IN_UNIT.sub("", text[-LONGEST:].strip())
    found, outside = [], text
    if OPENING.search(text):
        found = list(bracketed_statements(text, language, is_prose=False))
        outside = BRACKETED.sub(
            lambda match: match[0] if match[1][0].isdigit() and text[match.start() - 1] == "$" else " ", text
        ).strip()
    if outside and not any(each.measure.scale for each in found):
        own = [
            each._replace(is_doubtful=True) if each.may_be_amount else each for each in _unbracketed(outside, language)
        ]
        if own and found:  # `% (n)`, `Millions (USD)`
            is_physical = factors(found[0].measure.unit or "?")  # `Mn (mg/kg)` is manganese
            own = [
                each for each in own if each.is_about_scale and not (is_physical and each.is_doubtful and each.is_whole)
            ]
            if own and is_physical and _TIMES_POWER.search(outside):
                # To a physicist `D × 10⁶ (cm²/s)` is in millionths, and to others in millions.
                own, found = [Statement(text, NO_MEASURE, is_unclear=True)], []
            elif own and len(found) == 1 and own[0].measure.unit is None:
                own, found = [own[0]._replace(measure=Measure(found[0].measure.unit, own[0].measure.scale))], []
        found += [each._replace(is_whole=False) for each in own] if outside != text else own
    if found and (mentions(text, "quantities.transforms") or _THRESHOLD.search(text)):
        kept = (each for each in found if each.is_about_scale or each.measure.unit == "%")
        return tuple(each._replace(is_unclear=each.is_about_scale) for each in kept)
    if any(each.measure.scale for each in found):
        topics = broad_kinds(outside)
        return tuple(each._replace(topics=topics, text=text, subject=each.subject or outside) for each in found)
    return tuple(each._replace(subject=outside) if each.is_bracketed else each for each in found)


def stated_measure(text: str, language: str | None = None) -> Measure | None:
    """The measure that a header or caption plainly gives."""
    for statement in reversed(statements_in(text, language)):
        if not (statement.is_unclear or statement.is_secondary or (statement.is_doubtful and statement.is_whole)):
            return statement.measure
    return None


def header_measure(path: Sequence[str]) -> Measure:
    """The unit and the scale that a column's headers state, the lowest header first."""
    unit = scale = None
    for measure in filter(None, map(stated_measure, reversed(path))):
        if unit and measure.unit not in (None, unit):
            break
        unit, scale = unit or measure.unit, scale or (measure.scale if unit != "%" else None)
    return Measure(unit, scale)
