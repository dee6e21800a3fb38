"""A name for every column, from the page where it gives one and otherwise from what the column holds."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from ...convention.datatypes.recognition import is_date_like, is_number
from ...convention.model.table import unique_names
from ...spec.vocabulary import word_set
from .columns import MinedColumn
from .markup_names import address_name

_LENGTH_OF_PROSE = 60
_LONGEST_TITLE = 250
_VAGUE = ("detail", "number", "items")


def named(columns: Sequence[MinedColumn], height: int, most_on_a_page: int = 0) -> dict[str, MinedColumn]:
    """The columns by name. The title comes first and addresses last, unless they are a table's own columns."""
    title = _title(columns, height, most_on_a_page or height)
    links = [column for column in columns if column.kind == "link"]
    # With no link on the title, a lone link that has no words is still the record's own.
    main_link = next((link for link in links if title and link.owner is title), None) or (
        links[0] if len(links) == 1 and not links[0].owner else None
    )
    words = Counter(column.word for column in columns)
    headers = Counter(column.header for column in columns if column.is_text)
    names: dict[MinedColumn, str] = {}
    for column in columns:
        name = column.name or _guessed_name(column, column is title, words[column.word] == 1)
        if column.header and column.is_text and not column.name:
            name = column.header if headers[column.header] == 1 else f"{column.header} {name}"
        names[column] = name
    for column in columns:
        if column is not main_link and (prefix := (column.owner and names.get(column.owner)) or _caption(column)):
            names[column] = f"{prefix} {column.kind}"
    first = (main_link, title if title and not title.field.is_in_cell else None)
    order = sorted(columns, key=lambda column: (column.is_address, column not in first))
    return dict(zip(unique_names(names[column] for column in order), order, strict=True))


def is_vague(name: str) -> bool:
    """Whether a name only says what a column looks like, or where it stands."""
    return name in _VAGUE or name.rpartition(" ")[2].isdecimal() or name.partition(" ")[0] in _VAGUE


def _caption(link: MinedColumn) -> str:
    """A link is named after its icon or its words, such as "Agenda", unless they are a value."""
    words = "" if link.kind != "link" else (link.owner.constant or "") if link.owner else link.word
    return "" if any(map(str.isdigit, words)) else words[:30]


def _title(columns: Sequence[MinedColumn], height: int, most_on_a_page: int) -> MinedColumn | None:
    """The first heading, or else the first link, that most records have and that tells them apart."""
    # Several pages may list the same records.
    possible = [each for each in columns if len(each.texts) * 2 > height and _may_be_title(each, most_on_a_page)]
    titles = word_set("mine.title_words")
    headings = [column for column in possible if not titles.isdisjoint((column.name or column.hint).lower().split())]
    linked = [column for column in possible if len(column.links) * 2 > height]
    short = [column for column in possible[:1] if _length(column) < _LENGTH_OF_PROSE]
    texts = [column for column in columns if column.is_text]
    return next(iter(headings or linked or short), texts[0] if len(texts) == 1 and texts[0].links else None)


def _may_be_title(column: MinedColumn, height: int) -> bool:
    if column.kind != "text" or column.field.kind == "list":
        return False
    # A committee's meetings share their title, but each has its own page.
    distinct = len(set(column.texts.values()))
    if max(distinct, len(set(column.links.values())) * (distinct > 2)) * 2 <= height:
        return False
    if not column.field.path[-1].size:
        return False  # only an attribute states it
    sample = " ".join(islice(column.texts.values(), 5))[:80]
    return sum(map(str.isalpha, sample)) > sum(map(str.isdigit, sample)) and _length(column) < _LONGEST_TITLE


def _length(column: MinedColumn) -> float:
    return sum(map(len, column.texts.values())) / len(column.texts)


def _guessed_name(column: MinedColumn, is_title: bool, has_own_word: bool) -> str:
    if not column.is_text:
        return column.hint or column.kind
    texts = column.texts.values()
    if column.is_struck:
        return "old price" if column.holds_prices else f"old {column.hint or 'value'}"
    if column.holds_prices and word_set("mine.price_words").issuperset(column.hint.split()):
        return "price"
    if sum(map(is_date_like, texts)) * 4 > len(texts) * 3:
        return "date"
    if column.hint and (is_title or column.hint != "title"):
        return column.hint
    if all(text.startswith(("http://", "https://", "www.")) for text in texts):
        return "url"
    if column.word and has_own_word and not (is_title and column.links):
        return column.word
    if is_title:
        return "title"
    if column.kind == "records":
        return "items"
    if column.hint:
        return "heading"
    if name := address_name([links[0] for links in column.links.values()]):
        return name
    if all(is_number(text.strip("#.)")) for text in texts):
        return "number"
    return "description" if _length(column) > _LENGTH_OF_PROSE else "detail"
