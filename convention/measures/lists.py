"""The statements in a list of phrases: `dollars in millions, shares in thousands, except per share data`."""

from ...spec.vocabulary import word_set
from ...support.patterns import pattern
from ...support.phrases import lowered, phrases
from .model import SUBJECT_KINDS, Statement, broad_kinds, statement_of, stems
from .quantities import Kind
from .symbols import NO_MEASURE, Measure, Phrase, lone_letter, read_phrase, scale_words
from .units import is_currency

SEGMENTS = pattern(r"[;；、，]|,(?!\d)| [-–—] | (?=\w\w：)|[/／](?=\s*[^\W\d_a-zA-Zµμа-я%]{2}|\s*％)")


def _segments(text: str, language: str | None) -> list[str]:
    """The parts of a list. `and` parts only what has a scale on each side, unlike `dollars and shares in millions`."""
    segments = []
    for segment in SEGMENTS.split(text):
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
        subjects = broad_kinds(tail[: scales[0].start]) & SUBJECT_KINDS or broad_kinds(tail) & SUBJECT_KINDS
        is_clear = len(scales) == 1 and bool(subjects)
        measure = Measure(None, scales[0].meaning[0]) if is_clear else NO_MEASURE
        own = [Statement(found[0].text, measure, subjects, is_unclear=not is_clear)]
    exceptions = broad_kinds(tail) - {Kind.MONEY}
    words = stems(tail) - word_set("scales.general_words") if not exceptions else frozenset()
    return [each._replace(exceptions=exceptions, excepted_words=words) for each in found] + own
