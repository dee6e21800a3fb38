"""A name for every column, from the page where it gives one and otherwise from what the column holds."""

from collections import Counter
from collections.abc import Sequence

from ...convention.model.table import unique_names
from ...support.patterns import pattern
from .lanes import Lane

_TITLES = frozenset({"title", "name", "headline"})
_DATE = pattern(
    r"(?:\w{3,9}\.?,? ){0,2}(?:\d\d?\W{1,2}(?:\w{1,9}\W{1,2})?\d{4}|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d)(?!\d).{0,20}"
)
_PLAIN_PRICE = frozenset({"price", "amount", "new", "now", "current", "color"})
_LENGTH_OF_PROSE = 60


def named(lanes: Sequence[Lane], height: int) -> dict[str, Lane]:
    """The lanes by name. The title comes first and addresses last, unless the lanes are a table's own columns."""
    title = _title(lanes, height)
    links = [lane for lane in lanes if lane.kind == "link"]
    main_link = next((lane for lane in links if lane.owner is title), None)
    words = Counter(lane.word for lane in lanes)
    names = {lane: lane.name or _guessed_name(lane, lane is title, words[lane.word] == 1) for lane in lanes}
    for lane in lanes:
        if lane.kind in ("link", "alt") and lane is not main_link and lane.owner:
            owner = names.get(lane.owner) or (lane.owner.constant or "")[:30]
            names[lane] = (
                f"{owner} {lane.kind}" if owner and (lane.owner in names or lane.kind == "link") else names[lane]
            )
    is_moved = title is not None and not title.field.is_in_cell
    order = sorted(lanes, key=lambda lane: (lane.is_address, not (lane is main_link or (lane is title and is_moved))))
    return dict(zip(unique_names(names[lane] for lane in order), order, strict=True))


def _title(lanes: Sequence[Lane], height: int) -> Lane | None:
    """The first heading, or else the first link, that most records have and that tells them apart."""
    texts = [lane for lane in lanes if lane.kind == "text" and len(set(lane.texts.values())) * 2 > height]
    worded = [lane for lane in texts if _is_wordy(" ".join(list(lane.texts.values())[:5])[:80]) and _length(lane) < 250]
    headings = [lane for lane in worded if not _TITLES.isdisjoint((lane.name or lane.hint).lower().split())]
    linked = [lane for lane in worded if len(lane.links) * 2 > height]
    return next(iter(headings or linked or [lane for lane in worded[:1] if _length(lane) < _LENGTH_OF_PROSE]), None)


def _is_wordy(text: str) -> bool:
    return sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))


def _length(lane: Lane) -> float:
    return sum(map(len, lane.texts.values())) / len(lane.texts)


def _guessed_name(lane: Lane, is_title: bool, has_own_word: bool) -> str:
    if lane.kind in ("link", "image", "alt"):
        return lane.hint or lane.kind
    texts = lane.texts.values()
    if lane.is_struck:
        return "old price" if lane.holds_prices else f"old {lane.hint or 'value'}"
    if lane.holds_prices and _PLAIN_PRICE.issuperset(lane.hint.split()):
        return "price"
    if all(map(_DATE.fullmatch, texts)):
        return "date"
    if lane.hint and (is_title or lane.hint != "title"):
        return lane.hint
    if all(text.startswith(("http://", "https://", "www.")) for text in texts):
        return "url"
    if is_title:
        return "title"
    if lane.word and has_own_word:
        return lane.word
    if lane.kind == "records":
        return "items"
    if all(text.strip("#.)").replace(",", "").isdecimal() for text in texts):
        return "number"
    return "description" if _length(lane) > _LENGTH_OF_PROSE else "detail"
