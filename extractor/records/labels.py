"""Words that every record repeats are a column's name, not its values."""

from collections.abc import Sequence

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.raw import Context, RawColumn
from ...page.text import printed
from ...support.patterns import pattern
from .lanes import Lane

_PREFIX = pattern(r"([^\W\d][^:：\n]{0,30}?) ?(?::\s|：\s?)")
_COUNT = pattern(r"(?:Rated )?\(?(\d[\d,.]*+) ([^\W\d_]{2,20}(?: \w{1,20}){0,3})\)?")
_SET_OFF = pattern(r"\(\d[\d,.]*+\)|#\d++|\d++\.")
_MAX_LABEL = 32
_ROLES = {"by": "author"}
_SEPARATORS = ("|", "·", "•")
_EDGES = " \n:：-–—|·•,;()[]"


def labelled(lanes: Sequence[Lane]) -> list[Lane]:
    """The lanes without those that only label the next, and with such labels as names."""
    kept: list[Lane] = []
    for lane in lanes:
        if lane.kind in ("text", "records"):
            if kept and _labels(kept[-1], lane):
                label = printed(next(iter(kept.pop().texts.values()))).strip(_EDGES)
                lane.name = lane.name or _ROLES.get(label.lower(), label)
            elif lane.kind == "text":
                _peel_prefix(lane)
            if lane.kind == "text":
                _peel_separators(lane)
                _peel_count(lane)
        if lane.texts:
            kept.append(lane)
    return kept


def _labels(label: Lane, value: Lane) -> bool:
    texts = set(label.texts.values())
    if label.kind != "text" or label.name or label.links or len(texts) != 1:
        return False
    text, trail = texts.pop(), label.field.trail
    if len(text) > _MAX_LABEL or not any(map(str.isalpha, text)) or not value.texts.keys() <= label.texts.keys():
        return False
    if any(twig.tag in ("dt", "th", "label") for twig in trail[-2:]):
        return True
    if len(label.texts) < 2:
        return False
    if text.endswith((":", "：")):
        return True
    # Without a colon, the two must stand alone together: "by <a>", or a pair of spans. "In stock" labels nothing.
    line = label.field.line
    is_pair = line is value.field.line and isinstance(line, list) and len(line) == 2 and len(trail) > 2
    leads_in = line is value.field.line and trail[-1].element is None and not trail[-1].is_block
    return (is_pair or leads_in) and label.texts.keys() == value.texts.keys() and text.count(" ") < 3


def _peel_prefix(lane: Lane) -> None:
    match = _PREFIX.match(next(iter(lane.texts.values()), ""))
    if match and len(lane.texts) > 1 and all(text.startswith(match[0]) for text in lane.texts.values()):
        lane.name = lane.name or printed(match[1])
        lane.texts = {row: text[match.end() :] for row, text in lane.texts.items()}


def _peel_separators(lane: Lane) -> None:
    """Take off the signs that stand between fields on one line."""
    first = next(iter(lane.texts.values()), "")
    if first.startswith(_SEPARATORS) or first.endswith(_SEPARATORS):
        signs = "".join(_SEPARATORS) + " "
        lane.texts = {row: words for row, text in lane.texts.items() if (words := text.strip(signs))}


def _peel_count(lane: Lane) -> None:
    """Make "12 reviews" the number 12 under "reviews". Units and "million" are left to the number's reader."""
    first = next(iter(lane.texts.values()), "")
    if _SET_OFF.fullmatch(first) and all(map(_SET_OFF.fullmatch, lane.texts.values())):
        # In a list, brackets around every value set off a count; they do not mean a loss, as in accounts.
        lane.texts = {row: text.strip("()#.") for row, text in lane.texts.items()}
    if not _COUNT.fullmatch(first):
        return
    matches = {row: match for row, text in lane.texts.items() if (match := _COUNT.fullmatch(text))}
    words = {match[2] for match in matches.values()}
    plural = max(words, key=len)
    if len(matches) < max(len(lane.texts), 2) or not words <= {plural, plural.removesuffix("s")}:
        return
    (column,), _ = read_columns([RawColumn([], [first.strip("()")])], Context())
    if column.type == "string":
        name = lane.name or lane.hint
        is_implied = " " not in plural and plural.lower().removesuffix("s") in name.lower()
        lane.name = plural if not name else name if is_implied else f"{name} ({plural})"
        lane.texts = {row: match[1] for row, match in matches.items()}
