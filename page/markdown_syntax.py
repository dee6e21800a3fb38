"""GitHub's Markdown, by markdown-it-py, and the additions of site builders that decide where a table is."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_inline import StateInline

from ..support.patterns import pattern

MAX_NESTING = 60
_INTERRUPTS = ["paragraph", "reference", "blockquote"]  # what ends a quotation ends a table too
# MkDocs indents what follows `!!! note`, `??? note` or `=== "Tab"`, which would otherwise be code.
_INDENTING = pattern(r"""(?:!!!|\?\?\?\+?) *+\w|===[+!]* ++["']""")
# MyST fences whose content is Markdown, not code.
_DIRECTIVE = pattern(
    r"(`{3,}+|~{3,}+|:{3,}+) *+\{(table|admonition|attention|caution|danger|error|hint|important|note|seealso|tip"
    r"|warning|container|div|dropdown|card|margin|sidebar|topic|only|tab-set|tab-item|grid|grid-item|grid-item-card)\}"
)
_ITEM = pattern(r"(?:[-+*]|\d{1,9}[.)])[ \t]")
_OPTION = pattern(r":[\w-]++:(?: |$)")
# A container's fence, an attribute list or a template tag, alone on its line.
_BUILDER_LINE = pattern(r"(?::::|///)[^|]*+$|\{[:.#][^|]*\}\s*+$|\{[{%][<% -][^|]*[%}]\}\s*+$")
_FOOTNOTE = pattern(r"\[\^([^\s\[\]]{1,80}+)\]")


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING, "xhtmlOut": False})
    markdown.enable(["table", "strikethrough"])
    blocks = markdown.block.ruler
    blocks.at("table", _table, {"alt": ["paragraph", "reference"]})
    for rule in (_indenting_block, _directive, _builder_line, _footnote):
        blocks.before("fence", rule.__name__, rule, {"alt": _INTERRUPTS})
    markdown.inline.ruler.before("link", "footnote_mark", _footnote_mark)
    return markdown


def _line(state: StateBlock, line: int) -> str:
    """Without its indentation, and without the signs of the lists and quotations that it is in."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The library's rule keeps neither the place of a cell nor the cells beyond the header's. So it reads the header
    alone, and the table's token gets the `rows` as they are written, by line, in place of the tokens inside it.
    """
    first = len(state.tokens)
    if not table(state, start, min(start + 2, end), True):
        return False
    if state.sCount[start + 1] > state.sCount[start] and _ITEM.match(_line(state, start)):
        return False  # the table is inside this list item
    if silent:
        return True
    table(state, start, start + 2, False)
    styles = [token.attrs.get("style") for token in state.tokens[first:] if token.type == "th_open"]
    del state.tokens[first + 1 :]
    rows, line = {start: _line(state, start)}, start + 2
    parent, state.parentType = state.parentType, "table"
    while line < end and _is_row(state, line, end):
        rows[line] = _line(state, line)
        line += 1
    state.tokens[first].meta = {"rows": rows, "styles": styles}
    state.parentType, state.line = parent, line
    return True


def _is_row(state: StateBlock, line: int, end: int) -> bool:
    text = _line(state, line)
    if state.sCount[line] < state.blkIndent or state.is_code_block(line) or not text.strip():
        return False
    return text[0] == "|" or not any(
        rule(state, line, end, True) for rule in state.md.block.ruler.getRules("blockquote")
    )


def _indenting_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.is_code_block(start) or not _INDENTING.match(_line(state, start)):
        return False
    if not silent:
        state.push("div_open", "div", 1).map = [start, start + 1]
        _indented_content(state, start, end)
        state.push("div_close", "div", -1)
    return True


def _indented_content(state: StateBlock, start: int, end: int) -> None:
    outer, state.blkIndent, state.line = state.blkIndent, state.sCount[start] + 4, start + 1
    state.md.block.tokenize(state, start + 1, end)
    state.blkIndent = outer


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opening = None if state.is_code_block(start) else _DIRECTIVE.match(_line(state, start))
    if not opening or silent:
        return bool(opening)
    fence, first, last = opening[1], start + 1, start + 1
    while last < end and not ((text := _line(state, last).rstrip()).startswith(fence) and not text.strip(fence[0])):
        last += 1
    while first < last and _OPTION.match(_line(state, first)):
        first += 1
    title = opening.string[opening.end() :].strip()
    outer, inner = ("figure", "figcaption") if opening[2] == "table" and title else ("div", "p")
    state.push("directive_open", outer, 1).map = [start, first]
    if title:
        _push_text(state, inner, title, start)
    line_max, state.lineMax = state.lineMax, last
    state.md.block.tokenize(state, first, last)
    state.lineMax, state.line = line_max, min(last + 1, end)
    state.push("directive_close", outer, -1)
    return True


def _push_text(state: StateBlock, tag: str, text: str, line: int) -> None:
    state.push("text_open", tag, 1).map = [line, line + 1]
    state.push("inline", "", 0).content = text
    state.push("text_close", tag, -1)


def _builder_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.is_code_block(start) or not _BUILDER_LINE.match(_line(state, start)):
        return False
    if silent:
        # Between two rows it must not cut off the rest of the table.
        return state.parentType != "table" or start + 1 >= end or "|" not in _line(state, start + 1)
    state.line = start + 1
    return True


def _footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = _line(state, start)
    label = None if state.is_code_block(start) else _FOOTNOTE.match(text)
    if not label or not text.startswith(":", label.end()):
        return False
    if not silent:
        state.env.setdefault("footnotes", set()).add(label[1])
        opening = state.push("footnote_open", "aside", 1)
        opening.map, opening.attrs = [start, start + 1], {"id": f"fn:{label[1]}"}
        _push_text(state, "p", text[label.end() + 1 :].strip(), start)
        _indented_content(state, start, end)
        state.push("footnote_close", "aside", -1)
    return True


def _footnote_mark(state: StateInline, silent: bool) -> bool:
    """Notes are numbered in the order of their first marks, as every builder does."""
    label = _FOOTNOTE.match(state.src, state.pos, state.posMax)
    if not label or label[1] not in state.env.get("footnotes", ()):
        return False
    if not silent:
        numbers = state.env.setdefault("footnote_numbers", {})
        state.push("sup_open", "sup", 1)
        state.push("link_open", "a", 1).attrs = {"href": f"#fn:{label[1]}"}
        state.push("text", "", 0).content = str(numbers.setdefault(label[1], len(numbers) + 1))
        state.push("link_close", "a", -1)
        state.push("sup_close", "sup", -1)
    state.pos = label.end()
    return True
