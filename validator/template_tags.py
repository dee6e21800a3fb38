"""Finding the tags of template languages in a page's source, and pairing those that form blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from ..support.patterns import pattern

# Each starts with a rare character, which is far quicker to search for than `<`.
_OPENERS = {"{": pattern(r"\{[{%#]"), "%": pattern(r"%(?<=<%)"), "?": pattern(r"\?(?<=<\?)[p=]")}
_SVELTE_BLOCK = pattern(r"\{/(?<!\{\{/)(?:each|if|await|key|snippet|foreach|section)\}")
# Each body stops at the next opener of its kind, which keeps the search linear.
_TAG = pattern(
    r"\A---\n(?:\w[^\n]*+\n(?:(?!---)[^\n]*+\n)*+)?---(?=\n)"
    r"|\{\{~?!?--(?:(?!--~?\}\}|\{\{~?!?--).)*+--~?\}\}"
    r"|\{\{\{?(?:(?=[\s~+-]|[A-Za-z_$#/>!^&@.(\"'])(?:[^{}<]|<(?!/s[ct])|\{(?!\{)|\}(?!\}))*+)\}\}\}?"
    r"|\{%(?=[\s~+-]*+[a-z#])(?:[^{%]|\{(?!%)|%(?!\}))*+%\}"
    r"|\{#(?!</)(?:[^{#<]|<(?!/s[ct])|\{(?!#)|#(?!\}))*+#\}"
    r"|<%(?:[^<%]|<(?!%)|%(?!>))*+%>"
    r"|<\?(?:php\b|=)(?:[^<?]|<(?!\?)|\?(?!>))*+\?>",
    re.S,
)
_KEYWORD = pattern(r"\{([{%])[\s~+-]*+([#/^!]?)[\s>*]*+(\w*+)")
_ECHO = pattern(r"<[%?][=#]|<%--|<\?php\s++(?:echo|print)\b[^;{}]*+;?\s*+\?>")
_FLOW = frozenset("if for unless case ifchanged ifequal ifnotequal tablerow".split())
_GO_FLOW = frozenset("if range with define block".split())
_GO_END = pattern(r"\{\{[\s-]*+end[\s-]*+\}\}")
_BRANCHES = frozenset("else elif elsif elseif empty when".split())
_SILENT = frozenset("set assign load with import from do break continue spaceless autoescape raw verbatim".split())


def _nested(opening: str, closing: str, depth: int = 4) -> str:
    inner = f"|{_nested(opening, closing, depth - 1)}" if depth else ""
    return rf"\{opening}(?:[^\{opening}\{closing}]++{inner})*+\{closing}"


_ARGUMENTS = _nested("(", ")")
_RAW_TEXT = r"<(?P<raw>script|style)\b(?:[^<]++|<(?!/?(?P=raw)))*+"
_SVELTE = pattern(rf"{_RAW_TEXT}|(?=\{{(?P<sign>[#/:@]?)(?P<word>\w*+)){_nested('{', '}')}")
_BLADE_END = pattern(r"@end(?:foreach|forelse|for|if|unless|section|while|php|isset|empty|switch|auth|guest|can)\b")
_BLADE = pattern(
    r"@php(?!\s*+\()(?:[^@]++|@(?!endphp|php))*+@endphp|\{!!(?:[^!{]++|!(?!!\})|\{(?!!!))*+!!\}"
    rf"|@(?<![\w@.]@)(?P<word>[a-zA-Z]++)(?![=.:-])(?:[ \t]*+{_ARGUMENTS})?"
)
_BLADE_SILENT = frozenset("break continue default case csrf method props extends use".split())
# Angular's and Razor's blocks.
_AT_BLOCK = (
    rf"@(?:(?:if|for|foreach|switch|case|while|defer|else if|placeholder|loading)\s*+{_ARGUMENTS}"
    r"|else|empty|default|defer|placeholder|loading|error)\s*+\{(?!\{)"
)
_AT_BLOCK_START = pattern(_AT_BLOCK)
_BRACES = pattern(
    rf"(?P<block>{_AT_BLOCK})|(?P<branch>\}}\s*+@?(?:else(?: if\s*+{_ARGUMENTS})?|empty)\s*+\{{(?!\{{))"
    rf"|(?P<silent>@let\s[^;<@]*+;|@{_nested('{', '}')})"
    rf"|(?P<value>@(?<!\w@)(?:[A-Za-z]\w*+(?:\.\w++|{_ARGUMENTS})++|{_ARGUMENTS}))|[{{}}]"
)
# Knockout's blocks, and server-side includes.
_COMMENT = pattern(
    r"<!--(?:\s*+(/?ko)\b|\s*+#\s*+(include|echo|exec|if|elif|else|endif)\b)(?:(?!-->|<!--).)*+-->", re.S
)
_COMMENT_SIGN = pattern(r"!--\s*+(?:#|/ko)")
# Thymeleaf's inlined expressions; and JSP's and others', which a page that is no template may well have in its text.
_INLINED = pattern(r"\[[\[(][$#*@]\{[^{}<\n]*+\}[\])]\]")
_DOLLAR = pattern(r"\$(?<=>\$)\{[^{}<\n]*+\}")
_ATTRIBUTES = r"""(?:[^<>"']++|"[^"]*+"|'[^']*+')*+"""
# Elements that only steer the output. In a component, any element may stand for markup that we cannot see.
_WRAPPERS = ("<ng-container", "<ng-template", "<th:block", "<c:", "<svelte:")
_WRAPPER = r"ng-container|ng-template|ng-content|th:block|(?:c|esi|jsp):\w++|svelte:(?!head)\w++|template"
_ELEMENT = pattern(rf"<(/?)({_WRAPPER})(?![\w-])({_ATTRIBUTES})>")
_COMPONENT = pattern(
    rf"<(/?)({_WRAPPER}|slot|component|[a-z]\w*+[:-][\w.:-]++|[A-Z][a-z][\w.]*+)(?![\w-])({_ATTRIBUTES})>"
)
_DIRECTIVE = pattern(r"\s(?:[vx]-|#)")
_COMPONENT_FILES = (".vue", ".svelte", ".blade.php", ".component.html")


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
        """Whether it may repeat or drop the markup beside it. In ERB and PHP code, any statement may."""
        return self.is_code or len(self.block) > 1


class _Blocks:
    """The blocks that are open, innermost last."""

    def __init__(self) -> None:
        self._open: list[tuple[str, list[Tag]]] = []

    def open(self, tag: Tag, name: str) -> None:
        self._open.append((name, tag.block))
        tag.block.append(tag)

    def branch(self, tag: Tag) -> None:
        tag.block = self._open[-1][1] if self._open else []
        tag.block.append(tag)

    def close(self, tag: Tag, name: str | None = None) -> None:
        if self._open and name in (None, self._open[-1][0]):
            tag.block = self._open.pop()[1]
        tag.block.append(tag)


def find_tags(text: str, name: str, *, is_component: bool, has_wrappers: bool, has_bindings: bool) -> list[Tag]:
    """In source order. `name` is the file's, in lower case; the rest is what the page's tree suggests."""
    tags: list[Tag] = []
    is_component = is_component or name.endswith(_COMPONENT_FILES)
    if name.endswith(".svelte") or ("{" in text and _SVELTE_BLOCK.search(text)):
        tags += _svelte_tags(text)
        is_component = True
    elif any(sign in text and opener.search(text) for sign, opener in _OPENERS.items()):
        tags += _bracketed_tags(text)
    if name.endswith(".blade.php") or ("@" in text and _BLADE_END.search(text)):
        tags += _blade_tags(text)
        is_component = True
    elif "@" in text and _AT_BLOCK_START.search(text):
        tags += _brace_tags(text)
        is_component = True
    if _COMMENT_SIGN.search(text):
        tags += _comment_tags(text)
    if is_component or has_wrappers:
        tags += _element_tags(text, is_component, is_vue=name.endswith(".vue") or text.startswith("<template>"))
    if "{" in text:
        tags += (Tag(*match.span(), writes=True) for match in _INLINED.finditer(text))
    if tags or has_bindings:
        tags += (Tag(*match.span(), writes=True) for match in _DOLLAR.finditer(text))
    return _outermost(tags)


def _outermost(tags: list[Tag]) -> list[Tag]:
    kept: list[Tag] = []
    for tag in sorted(tags, key=attrgetter("start")):
        if not kept or kept[-1].end <= tag.start:
            kept.append(tag)
    return kept


def _bracketed_tags(text: str) -> Iterator[Tag]:
    """Jinja, Django, Twig, Liquid, Handlebars and Go, and the code of ERB, JSP and PHP."""
    blocks, is_go = _Blocks(), _GO_END.search(text) is not None
    comment: Tag | None = None
    for match in _TAG.finditer(text):
        tag = Tag(*match.span())
        keyword = None if match[0].startswith("{{--") else _KEYWORD.match(match[0])
        bracket, sign, word = keyword.groups() if keyword else ("", "", "")
        if comment:
            if word == "endcomment":
                comment.end, comment = tag.end, None
            continue
        if match[0][0] == "<":
            tag.is_code = not _ECHO.match(match[0])
            # A statement that opens or closes a block prints nothing itself.
            tag.writes = not (tag.is_code and _is_flow_code(match[0]))
        elif bracket == "%" and word == "comment":
            comment = tag
        elif bracket == "%" and sign != "#":
            _join_statement(tag, word, blocks)
        elif bracket == "{" and sign != "!":
            _join_expression(tag, sign, word, blocks, is_go)
        yield tag


_FLOW_CODE = pattern(
    r"<(?:%-?|\?php)\s*+(?:\}\)?;?|[\w.]++\((?:function\s*+\([^()]*+\)|[^=;<]*+=>)\s*+\{|end\w*+;?"
    r"|(?:\}\s*+)?(?:(?:else ?|els)?if|else|unless|for|foreach|while)\b[^;<]*"
    r"|[^;<]*?\bdo(?:\s*+\|[^|]*+\|)?)\s*+-?[%?]>$"
)


def _is_flow_code(code: str) -> bool:
    return len(code) < 300 and _FLOW_CODE.match(code) is not None


def _join_statement(tag: Tag, word: str, blocks: _Blocks) -> None:
    if word.startswith("end"):
        blocks.close(tag, word[3:])
    elif word in _FLOW:
        blocks.open(tag, word)
    elif word in _BRANCHES:
        blocks.branch(tag)
    else:
        tag.writes = word not in _SILENT


def _join_expression(tag: Tag, sign: str, word: str, blocks: _Blocks, is_go: bool) -> None:
    if sign == "/" or (is_go and word == "end"):
        blocks.close(tag, word if sign else None)
    elif (sign and word) or (is_go and word in _GO_FLOW):
        blocks.open(tag, word)
    elif sign == "^" or word == "else":
        blocks.branch(tag)
    else:
        tag.writes = True


def _svelte_tags(text: str) -> Iterator[Tag]:
    """Smarty's too, whose blocks open with no sign."""
    blocks = _Blocks()
    for match in _SVELTE.finditer(text):
        if not match["raw"]:
            tag, sign, word = Tag(*match.span()), match["sign"], match["word"]
            if sign == "#" or (not sign and word in ("if", "foreach", "section")):
                blocks.open(tag, word)
            elif sign == "/":
                blocks.close(tag, word)
            elif sign == ":":
                blocks.branch(tag)
            else:
                tag.writes = (sign, word) not in (("@", "const"), ("@", "debug"))
            yield tag


def _blade_tags(text: str) -> Iterator[Tag]:
    blocks, matches = _Blocks(), list(_BLADE.finditer(text))
    closed = {word[3:] for match in matches if (word := match["word"] or "").startswith("end")} - {"section"}
    for match in matches:
        tag, word = Tag(*match.span()), match["word"] or ""
        if word.startswith("end"):
            blocks.close(tag, word[3:])
        elif word.startswith("else") or match[0] == "@empty":
            blocks.branch(tag)
        elif word in closed:
            blocks.open(tag, word)
        else:
            tag.writes = word not in _BLADE_SILENT and not match[0].startswith("@php")
        yield tag


def _brace_tags(text: str) -> Iterator[Tag]:
    """A block ends at the `}` that balances its `{`."""
    blocks = _Blocks()
    are_blocks: list[bool] = []
    for match in _BRACES.finditer(text):
        tag = Tag(*match.span(), writes=bool(match["value"]))
        if match["block"] or match[0] == "{":
            are_blocks.append(bool(match["block"]))
            if not match["block"]:
                continue
            blocks.open(tag, "")
        elif match["branch"]:
            if are_blocks[-1:] != [True]:
                continue
            blocks.branch(tag)
        elif match[0] == "}":
            if not (are_blocks and are_blocks.pop()):
                continue
            blocks.close(tag)
        yield tag


def _comment_tags(text: str) -> Iterator[Tag]:
    blocks = _Blocks()
    for match in _COMMENT.finditer(text):
        tag, word = Tag(*match.span()), match[1] or match[2]
        if word in ("ko", "if"):
            blocks.open(tag, word)
            tag.writes = "text:" in match[0] or "template:" in match[0]
        elif word in ("/ko", "endif"):
            blocks.close(tag)
        elif word in _BRANCHES:
            blocks.branch(tag)
        else:
            tag.writes = True
        yield tag


def _element_tags(text: str, is_component: bool, *, is_vue: bool) -> Iterator[Tag]:
    blocks = _Blocks()
    # For each `template` that is open, whether it is a framework's and not HTML's own.
    templates: list[bool] = []
    for match in (_COMPONENT if is_component else _ELEMENT).finditer(text):
        tag, (slash, name, attributes) = Tag(*match.span()), match.groups()
        is_empty = attributes.endswith("/") or text.startswith(f"</{name}", tag.end)
        if name == "template":
            if not slash:
                templates.append(is_vue or _DIRECTIVE.search(attributes) is not None)
            if not (templates and (templates.pop() if slash else templates[-1])):
                continue
        if slash:
            blocks.close(tag, name)
        else:
            is_wrapper = name == "template" or match[0].startswith(_WRAPPERS)
            tag.writes = is_empty or not is_wrapper
            if not attributes.endswith("/"):
                blocks.open(tag, name)
        yield tag
