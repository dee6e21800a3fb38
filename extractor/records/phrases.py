"""Splitting a line of text and inline elements into phrases, each a possible field."""

from collections.abc import Mapping, Sequence

from .likeness import commonest, template
from .prices import is_struck
from .tree import line_of
from .twigs import IMAGE, LINE, LINK, TEXT, WORDS, Twig, first_words

_OWN_FIELDS = frozenset({"ins", "time", "data", "button", "label", "cite"})
# A line shorter than this ended on purpose.
_WRAPPED = 55


def phrased(children: Mapping[int, Sequence[Twig]]) -> dict[int, Sequence[Twig]]:
    """Each record's children, with text joined to the emphasis and highlights in it.

    Where some records have blocks and others only text, that text becomes a line, to be matched with theirs.
    """
    if any(twigs[0].is_block for twigs in children.values()):
        return {row: _rejoined(twigs) if twigs[0].is_block else [line_of(twigs)] for row, twigs in children.items()}
    if all(len(twigs) == 1 and not _is_emphasis(twigs[0]) for twigs in children.values()):
        return dict(children)
    highlights = _highlights(children)
    return {row: _phrases(twigs, highlights) for row, twigs in children.items()}


def _rejoined(blocks: Sequence[Twig]) -> Sequence[Twig]:
    """The blocks, with running text that `<br>` only wraps made one line again."""
    if sum([twig.tag == LINE for twig in blocks]) < 2:
        return blocks
    runs: list[list[Twig]] = []
    is_open = False
    for twig in blocks:
        is_text = twig.tag == LINE and twig.fields == 1 and not twig.linked and twig.size > 0
        if is_text and is_open and not twig.gap and len(twig.shape) == 2 and ":" not in first_words([twig])[:20]:
            runs[-1].append(twig)
        else:
            runs.append([twig])
        is_open = is_text and twig.size > _WRAPPED
    return [run[0] if len(run) == 1 else _paragraph(run) for run in runs]


def _paragraph(lines: Sequence[Twig]) -> Twig:
    paragraph = line_of(lines)
    paragraph.fields, paragraph.shape = 1, lines[0].shape
    return paragraph


def _highlights(children: Mapping[int, Sequence[Twig]]) -> set[tuple[str, str]]:
    """The classed elements that turn up again and again in running text."""
    found: set[tuple[str, str]] = set()
    for twigs in children.values():
        if len(twigs) > 2 and sum([twig.size for twig in twigs if twig.tag == TEXT]) > 20:
            kinds = commonest([template(twig) for twig in twigs if twig.classes])
            found.update([kind for kind, count in kinds if count > 1])
    return found


def _phrases(twigs: Sequence[Twig], highlights: set[tuple[str, str]]) -> list[Twig]:
    if TEXT not in [twig.tag for twig in twigs]:
        return list(twigs)
    runs: list[list[Twig]] = []
    is_open = False
    for twig in twigs:
        is_label = twig.size < 40 and twig.node.text.rstrip().endswith((":", "："))
        flows = twig.tag == TEXT or not (
            twig.linked
            or IMAGE in twig.shape
            or twig.tag in _OWN_FIELDS
            or is_struck(twig)
            or twig.attr("itemprop")
            or (twig.classes and template(twig) not in highlights)
        )
        if flows and is_open and not is_label:
            runs[-1].append(twig)
        else:
            runs.append([twig])
        is_open = flows and not is_label
    return [run[0] if len(run) == 1 and not _is_emphasis(run[0]) else phrase_of(run) for run in runs]


def _is_emphasis(twig: Twig) -> bool:
    return twig.tag in ("b", "strong", "i", "em", "mark") and not twig.linked and not twig.classes


def phrase_of(run: Sequence[Twig]) -> Twig:
    """Some twigs as one text, which is never split again."""
    phrase = line_of(run)
    phrase.tag, phrase.is_block, phrase.fields = TEXT, False, 1
    phrase.shape = WORDS + LINK if phrase.linked else WORDS if len(run) > 1 else phrase.shape[-1]
    return phrase
