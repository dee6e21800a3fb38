"""Pages that still hold template tags: Jinja, Django, Liquid, Handlebars, and also ERB and PHP.

The tags are masked, at their own length, so that the parser sees plain HTML at the right positions.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from ..page.document import Page
from ..page.dom import Element
from ..page.extents import start_tag
from ..support.patterns import pattern

# Each starts with a rare character, which is far quicker to search for than `<`.
_OPENERS = {"{": pattern(r"\{[{%#]"), "%": pattern(r"%(?<=<%)"), "?": pattern(r"\?(?<=<\?)[p=]")}
# Each body stops at the next opener of its kind, which keeps the search linear.
_TAG = pattern(
    r"\A---\n(?:\w[^\n]*+\n(?:(?!---)[^\n]*+\n)*+)?---(?=\n)"
    r"|\{\{~?!--(?:(?!--~?\}\}|\{\{~?!--).)*+--~?\}\}"
    r"|\{\{\{?(?:(?=[\s~+-]|[A-Za-z_$#/>!^&@.(\"'])(?:[^{}<]|<(?!/s[ct])|\{(?!\{)|\}(?!\}))*+)\}\}\}?"
    r"|\{%(?=[\s~+-]*+[a-z#])(?:[^{%]|\{(?!%)|%(?!\}))*+%\}"
    r"|\{#(?!</)(?:[^{#<]|<(?!/s[ct])|\{(?!#)|#(?!\}))*+#\}"
    r"|<%(?:[^<%]|<(?!%)|%(?!>))*+%>"
    r"|<\?(?:php\b|=)(?:[^<?]|<(?!\?)|\?(?!>))*+\?>",
    re.S,
)
_KEYWORD = pattern(r"\{([{%])[\s~+-]*+([#/^!]?)[\s>*]*+(\w*+)")
_FLOW = frozenset("if for unless case ifchanged ifequal ifnotequal".split())
_BRANCHES = frozenset("else elif elsif elseif empty when".split())
_SILENT = frozenset("set assign load with import from do break continue spaceless autoescape raw verbatim".split())
_AS_ONE_WORD = str.maketrans(" \t<>\"'=/&", "\xa0\xa0_______")
_NOT_LINE_END = pattern(r"[^\n]")


@dataclass(slots=True, eq=False, repr=False)
class Tag:
    """`writes` says that it outputs something unknown. The tags of one `if` or `for` share their `block` list."""

    start: int
    end: int
    writes: bool = False
    is_code: bool = False
    block: list["Tag"] = field(default_factory=list)

    @property
    def branches(self) -> bool:
        """Whether it may repeat or drop the markup beside it. In ERB and PHP code, any tag may."""
        return self.is_code or len(self.block) > 1


class Template(Page):
    """Its tree is that of the masked source, while `content` and `text` are the source as written."""

    def __init__(self, plain: Page, tags: list[Tag]) -> None:
        super().__init__(_masked(plain.text, tags, with_output=True), plain.origin, locations=True)
        self.content, self.encoding, self.text = plain.content, plain.encoding, plain.text
        self.tags, self.markdown = tags, plain.markdown
        self.tag_starts = [tag.start for tag in tags]

    def without_tags(self) -> str:
        return _masked(self.text, self.tags, with_output=False)

    def tags_in(self, start: int, end: int) -> list[Tag]:
        return self.tags[bisect_left(self.tag_starts, start) : bisect_left(self.tag_starts, end)]

    def may_differ(self, elements: list[Element]) -> bool:
        """Whether elements that look alike may come out differently, or not all come out."""
        starts = [tag for element in elements if (tag := start_tag(element))]
        first, last = (bisect_left(self.tag_starts, offset) for offset in (min(starts)[0], max(starts)[1]))
        return bisect_left(self.tag_starts, min(starts)[1]) > first or self._branches[last] > self._branches[first]

    @cached_property
    def _branches(self) -> list[int]:
        """How many tags that branch come before each tag."""
        return [0, *accumulate(tag.branches for tag in self.tags)]


def as_template(page: Page) -> Page:
    """The page itself, unless it has template tags."""
    text = page.text
    has_opener = any(sign in text and opener.search(text) for sign, opener in _OPENERS.items())
    tags = list(_tags(text)) if has_opener else []
    return Template(page, tags) if tags else page


def _tags(text: str) -> Iterator[Tag]:
    blocks: list[tuple[str, list[Tag]]] = []
    comment: Tag | None = None
    for match in _TAG.finditer(text):
        tag = Tag(*match.span())
        keyword = _KEYWORD.match(match[0])
        bracket, sign, word = keyword.groups() if keyword else ("", "", "")
        if comment:
            if word == "endcomment":
                comment.end, comment = tag.end, None
            continue
        if not keyword:
            tag.writes = tag.is_code = match[0][0] == "<"
        elif bracket == "%" and word == "comment":
            comment = tag
        elif sign != "!" and (bracket, sign) != ("%", "#"):
            _join_block(tag, bracket == "%", sign, word, blocks)
        yield tag


def _join_block(tag: Tag, is_statement: bool, sign: str, word: str, blocks: list[tuple[str, list[Tag]]]) -> None:
    closed = word[3:] if is_statement and word.startswith("end") else word if sign == "/" else None
    if closed is not None:
        if blocks and blocks[-1][0] == closed:
            tag.block = blocks.pop()[1]
    elif word in _FLOW if is_statement else sign and word:
        blocks.append((word, tag.block))
    elif sign == "^" or word in (_BRANCHES if is_statement else ("else",)):
        tag.block = blocks[-1][1] if blocks else []
    else:
        tag.writes = not (is_statement and word in _SILENT)
    tag.block.append(tag)


def _masked(text: str, tags: list[Tag], *, with_output: bool) -> str:
    """Tags become white space. `with_output`, those that write something stay, as one word with no markup."""
    parts: list[str] = []
    offset = 0
    for tag in tags:
        source = text[tag.start : tag.end]
        mask = source.translate(_AS_ONE_WORD) if with_output and tag.writes else _NOT_LINE_END.sub(" ", source)
        parts += text[offset : tag.start], mask
        offset = tag.end
    return "".join(parts) + text[offset:]
