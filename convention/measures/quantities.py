"""What kind of quantity a label names. A table "in millions" is not so in its prices, percentages and years."""

from enum import StrEnum
from functools import cache, lru_cache

from ...spec.vocabulary import word_set, words
from ...support.patterns import pattern
from ...support.phrases import Phrases, lowered, phrases
from .periods import YEAR


class Kind(StrEnum):
    """Each is a key of `[quantities]` in the language files."""

    PER_SHARE = "per_share"
    # Per anything else. It is read as a price if it looks like one; sales per store may well be in thousands.
    PER_THING = "per_thing"
    SHARES = "shares"
    PERCENT = "percent"
    COUNT = "count"
    # Things that were `delivered` or `drilled` are counted, unless the figures are their worth.
    MAYBE_COUNT = "maybe_count"
    RATIO = "ratio"
    # A ratio whatever its figures look like, and one that may be an amount if they look like the amounts.
    SURE_RATIO = "sure_ratio"
    MAYBE_RATIO = "maybe_ratio"
    PERIOD = "period"
    MAYBE_SHARES = "maybe_shares"
    DILUTION = "dilution"
    MONEY = "money"
    PHYSICAL = "physical"
    TALLY = "tally"
    # Phrases that only seem to name one of the others: `months ended`, `share-based`.
    NEUTRAL = "neutral"
    # These two are a label's whole text, or nothing: `n`, `p`.
    COUNT_ALONE = "count_alone"
    STATISTIC = "statistic"


_WHOLE_LABELS = (Kind.COUNT_ALONE, Kind.STATISTIC)
# In "Dividends ($0.10 per share)" and "5% notes", the words describe a figure in the label, not those beside it.
_AFTER_FIGURE = pattern(r"\d ?$|[$€£]\s?[\d.]+[^;()]{0,40}$|\d[\d,.]{2,} (?:\w+ ){0,2}$")
_PRICED_ASIDE = pattern(r"\([^()]*[$€£] ?\.?\d[^()]*\)")
_ASIDE = pattern("[(,（]")
_BASE = pattern(r"(?<![\d.,])10{0,2}(?:[,. ]?000)*(?<=00)(?![.,]?\d)")
_YEAR_BEFORE = pattern(rf"(?<![\d,.$]){YEAR} ?$")


@lru_cache(maxsize=8192)
def kinds_in(label: str) -> tuple[Kind, ...]:
    """The kinds that a label speaks of, in its own order."""
    whole = lowered(label).strip(" :*")
    if kind := _whole_labels().get(whole):
        return (kind,)
    if whole.rpartition(" ")[2] in word_set("quantities.identifiers"):
        return (Kind.STATISTIC,)
    label = _PRICED_ASIDE.sub("", label[:300]) if "(" in label else label[:300]
    kinds = [Kind.SURE_RATIO] if "0" in label and _names_base(label) else []
    for start, end, named in _kind_words().find(label):
        if named is None:
            break
        if _follows_figure(label, start):
            continue
        is_ratio = Kind.RATIO in named or Kind.SURE_RATIO in named
        kinds += _as_placed(named, label, start, end) if is_ratio else named
    return tuple(dict.fromkeys(kinds))


def _as_placed(named: list[Kind], label: str, start: int, end: int) -> list[Kind]:
    """`Participation rate` is a rate, as `Rate lock commitments` and `Tax at the statutory rate` are not."""
    rest = _ASIDE.split(label[end:], 1)[0].strip(" :*")
    prepositions = phrases("quantities.prepositions")
    if not prepositions.find(label[:start]):
        if not rest:
            return [*named, Kind.MAYBE_RATIO]
        if prepositions.at_start(rest) or prepositions.find(label[start:end]):  # `Ratio of debt`, `Return on capital`
            return named
    return [Kind.RATIO if kind == Kind.SURE_RATIO else kind for kind in named]


def _names_base(label: str) -> bool:
    """Whether a label gives the base of a rate or an index: `per 1,000 women`, `2020 = 100`."""
    befores = (label[: match.start()].rstrip() for match in _BASE.finditer(label))
    return any(
        before.endswith("=") or lowered(before).rpartition(" ")[2] in word_set("scales.per") for before in befores
    )


def is_vague(header: str) -> bool:
    """Whether a header, such as `Value`, may stand over anything."""
    return lowered(header) in word_set("headers.names") or lowered(header) in word_set("scales.vague_headers")


@cache
def _whole_labels() -> dict[str, Kind]:
    return {word: kind for kind in reversed(_WHOLE_LABELS) for word in words(f"quantities.{kind}")}


@cache
def _kind_words() -> Phrases[list[Kind] | None]:
    """A word may name several kinds: a price is money, and no amount. None is a word that opens an exception."""
    kinds: dict[str, list[Kind]] = {}
    for kind in Kind:
        for word in words(f"quantities.{kind}") if kind not in _WHOLE_LABELS else ():
            kinds.setdefault(word, []).extend([kind] * (kind != Kind.NEUTRAL))
    return Phrases({**kinds, **dict.fromkeys(words("scales.exceptions"))})


def _follows_figure(label: str, start: int) -> bool:
    before = label[max(start - 50, 0) : start]
    if not before or not label[start].isascii() or not any(map(str.isdigit, before)):
        return False
    return bool(_AFTER_FIGURE.search(before)) and not _YEAR_BEFORE.search(before)
