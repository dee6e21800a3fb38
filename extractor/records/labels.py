"""Words that every record repeats are a column's name, not its values."""

from collections.abc import Sequence

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.datatypes.recognition import NUMERAL
from ...page.rich import printed
from ...spec.vocabulary import any_word, meanings, word_set
from ...support.patterns import pattern
from ..words import stems
from .columns import MinedColumn
from .markup_names import has_word

_PREFIX = pattern(r"([^\W\d][^:：\n]{0,30}?) ?(?::\s|：\s?)")
_COUNT = pattern(
    lambda: rf"(?i:{any_word('mine.before_count')} )?\(?({NUMERAL}) ([^\W\d_]{{2,20}}(?: \w{{1,20}}){{0,3}})\)?"
)
_SET_OFF = pattern(rf"\({NUMERAL}\)|#\d++|\d++\.")
_MAX_LABEL = 32
_SEPARATORS = ("|", "·", "•")
LABEL_EDGES = " \n:：-–—|·•,;()[]"


def labelled(columns: Sequence[MinedColumn]) -> list[MinedColumn]:
    """The columns without those that only label the next, and with such labels as names."""
    kept: list[MinedColumn] = []
    for column in columns:
        if column.is_text:
            if kept and _labels(kept[-1], column):
                label = printed(next(iter(kept.pop().texts.values()))).strip(LABEL_EDGES)
                column.name = column.name or meanings("mine.label_names").get(label.lower(), label)
                column.label = label
            elif column.kind == "text":
                _strip_prefix(column)
            if column.kind == "text":
                _strip_separators(column)
                _strip_count(column)
        if column.texts:
            kept.append(column)
    return kept


def _labels(label: MinedColumn, value: MinedColumn) -> bool:
    texts = set(label.texts.values())
    if label.kind != "text" or label.name or label.links or len(texts) != 1:
        return False
    text, path = texts.pop(), label.field.path
    if len(text) > _MAX_LABEL or not any(map(str.isalpha, text)) or not value.texts.keys() <= label.texts.keys():
        return False
    if any(node.tag in ("dt", "th", "label") for node in path[-2:]):
        return True
    if len(label.texts) < 2:
        return False
    if text.endswith((":", "：")):
        return True
    # Without a colon, the two must stand alone together: "by <a>", or a pair of spans. "In stock" labels nothing.
    siblings = label.field.siblings
    if siblings is not value.field.siblings or label.texts.keys() != value.texts.keys() or text.count(" ") > 2:
        return False
    # Nor does a value that this page's records happen to share, as their month, or one button beside another.
    words = text.lower().strip(".,")
    if any(map(str.isdigit, text)) or value.constant or words in meanings("dates.months"):
        return False
    classes = " ".join(node.classes for node in path[-2:])
    # A class such as `city` says what the text is, while a label's class says at most what it labels.
    is_classed_apart = label.hint not in ("", "title", "name", value.hint) and label.hint not in words
    if words in word_set("mine.value_words") or (is_classed_apart and not has_word(classes, "mine.label_words")):
        return False
    is_pair = len(siblings or ()) == 2 and len(path) > 2 and path[-1].tag != "li"
    return is_pair or (path[-1].element is None and not path[-1].is_block)


def _strip_prefix(column: MinedColumn) -> None:
    match = _PREFIX.match(next(iter(column.texts.values()), ""))
    if match and len(column.texts) > 1 and all(text.startswith(match[0]) for text in column.texts.values()):
        column.label = printed(match[1])
        column.name = column.name or column.label
        column.texts = {row: text[match.end() :] for row, text in column.texts.items()}


def _strip_separators(column: MinedColumn) -> None:
    """Take off the signs that stand between fields on one line."""
    first = next(iter(column.texts.values()), "")
    if first.startswith(_SEPARATORS) or first.endswith(_SEPARATORS):
        signs = "".join(_SEPARATORS) + " "
        column.texts = {row: words for row, text in column.texts.items() if (words := text.strip(signs))}


def _strip_count(column: MinedColumn) -> None:
    """Make "12 reviews" the number 12 under "reviews". Units and "million" are left to the number's reader."""
    first = next(iter(column.texts.values()), "")
    if _SET_OFF.fullmatch(first) and all(map(_SET_OFF.fullmatch, column.texts.values())):
        # In a list, brackets around every value set off a count; they do not mean a loss, as in accounts.
        column.texts = {row: text.strip("()#.") for row, text in column.texts.items()}
    if not _COUNT.fullmatch(first):
        return
    matches = {row: match for row, text in column.texts.items() if (match := _COUNT.fullmatch(text))}
    words = {match[2] for match in matches.values()}
    plural = max(words, key=len)
    if len(matches) < max(len(column.texts), 2) or not all(stems(word) & stems(plural) for word in words):
        return
    (typed,), _ = read_columns([RawColumn([], [first.strip("()")])], Context())
    if typed.type == "string":
        name = column.name or column.hint
        is_implied = " " not in plural and any(stem in name.lower() for stem in stems(plural.lower()))
        column.name = plural if not name else name if is_implied else f"{name} ({plural})"
        column.texts = {row: match[1] for row, match in matches.items()}
