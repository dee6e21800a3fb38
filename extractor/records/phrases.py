"""Splitting a line of text and inline elements into phrases, each a possible field."""

from collections.abc import Mapping, Sequence

from .nodes import IMAGE, LINE, LINK, TEXT, WORDS, TagNode, first_words
from .prices import is_struck
from .similarity import commonest, signature, text_form
from .tag_tree import line_of

_OWN_FIELDS = frozenset({"ins", "time", "data", "button", "label", "cite"})
# A line shorter than this ended on purpose.
_WRAPPED = 55


def phrased(children: Mapping[int, Sequence[TagNode]]) -> dict[int, Sequence[TagNode]]:
    """Each record's children, with text joined to the emphasis and highlights in it.

    Where some records have blocks and others only text, that text becomes a line, to be matched with theirs.
    """
    if any(nodes[0].is_block for nodes in children.values()):
        return {row: _rejoined(nodes) if nodes[0].is_block else [line_of(nodes)] for row, nodes in children.items()}
    if all(len(nodes) == 1 and not _is_emphasis(nodes[0]) for nodes in children.values()):
        return dict(children)
    highlights = _highlights(children)
    return {row: _phrases(nodes, highlights) for row, nodes in children.items()}


def _rejoined(blocks: Sequence[TagNode]) -> Sequence[TagNode]:
    """The blocks, with running text that `<br>` only wraps made one line again."""
    if sum([node.tag == LINE for node in blocks]) < 2:
        return blocks
    runs: list[list[TagNode]] = []
    is_open = False
    for node in blocks:
        is_text = node.tag == LINE and node.field_count == 1 and not node.link_size and node.size > 0
        if is_text and is_open and _continues(node):
            runs[-1].append(node)
        else:
            runs.append([node])
        is_open = is_text and node.size > _WRAPPED and any(child.tag == TEXT for child in node.children)
    return [run[0] if len(run) == 1 else _paragraph(run) for run in runs]


def _continues(line: TagNode) -> bool:
    """Whether a line may be the rest of the one above: plain text that is no labelled value, date or price."""
    words = first_words([line])
    return not line.gap and len(line.shape) == 2 and ":" not in words[:20] and not text_form(words)


def _paragraph(lines: Sequence[TagNode]) -> TagNode:
    paragraph = line_of(lines)
    paragraph.field_count, paragraph.shape = 1, lines[0].shape
    return paragraph


def _highlights(children: Mapping[int, Sequence[TagNode]]) -> set[tuple[str, str]]:
    """The classed elements that turn up again and again in running text."""
    found: set[tuple[str, str]] = set()
    for nodes in children.values():
        if len(nodes) > 2 and sum([node.size for node in nodes if node.tag == TEXT]) > 20:
            kinds = commonest([signature(node) for node in nodes if node.classes])
            found.update([kind for kind, count in kinds if count > 1])
    return found


def _phrases(nodes: Sequence[TagNode], highlights: set[tuple[str, str]]) -> list[TagNode]:
    if TEXT not in [node.tag for node in nodes]:
        return list(nodes)
    runs: list[list[TagNode]] = []
    is_open = False
    for node in nodes:
        is_label = node.size < 40 and node.text.endswith((":", "："))
        flows = node.tag == TEXT or not (
            node.link_size
            or IMAGE in node.shape
            or node.tag in _OWN_FIELDS
            or is_struck(node)
            or node.attr("itemprop")
            or (node.classes and signature(node) not in highlights)
        )
        if flows and is_open and not is_label:
            runs[-1].append(node)
        else:
            runs.append([node])
        is_open = flows and not is_label
    return [run[0] if len(run) == 1 and not _is_emphasis(run[0]) else phrase_of(run) for run in runs]


def _is_emphasis(node: TagNode) -> bool:
    return node.tag in ("b", "strong", "i", "em", "mark") and not node.link_size and not node.classes


def phrase_of(run: Sequence[TagNode]) -> TagNode:
    """Some nodes as one text, which is never split again."""
    phrase = line_of(run)
    phrase.tag, phrase.is_block, phrase.field_count = TEXT, False, 1
    phrase.shape = WORDS + LINK if phrase.link_size else WORDS if len(run) > 1 else phrase.shape[-1]
    return phrase
